package bind

import (
	"slices"
	"strings"

	"bourse/plan"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// block is a SELECT while its clauses are bound.
type block struct {
	syntax *syntax.Select
	items  []*item
	// rows is its FROM clause.
	rows plan.Node
	// group is nil unless the query aggregates.
	group   *group
	windows []plan.WindowCall
	// once are the items that give a new value each time, so that every clause must read the same column.
	once []plan.Named
}

// item is a column of a select list.
type item struct {
	label string
	// written is nil for a column that a star stands for. Field is set for it, and for a plain name.
	written syntax.Expr
	field   *Field
	assigns string
	// binding is set while the item is bound, which fills in bound.
	binding bool
	bound   plan.Expr
}

func (b *Binder) selectBlock(s *syntax.Select, order []syntax.Order, outer *Scope) *Relation {
	node, rows := b.from(s.From, outer)
	blk := &block{syntax: s, rows: node}
	rows.block = blk
	blk.listItems(rows, outer.outermost)
	node = rows.in("where clause").filtered(node, s.Where)

	results := rows.in("field list")
	if len(s.GroupBy) > 0 || s.Sets != nil || blk.aggregates(rows, order) {
		blk.group = newGroup(rows, node)
		results.grouped = true
	}
	results.windowed = true
	for _, it := range blk.items {
		results.aliased(it)
	}
	having := results.in("having clause")
	having.aliases, having.windowed = aliasesFirst, false
	late := results.in("qualify clause")
	late.aliases = aliasesLast
	havingPredicate, qualifyPredicate := having.condition(s.Having), late.condition(s.Qualify)
	keys := blk.sortKeys(late.in("order clause"), order)

	if blk.group != nil {
		node = blk.group.finish(b)
		if len(order) == 0 && !s.Distinct {
			keys = blk.group.subtotalOrder()
		}
	}
	if len(blk.once) > 0 {
		node = plan.Extend(node, blk.once...)
	}
	node = filter(node, havingPredicate)
	if len(blk.windows) > 0 {
		node = &plan.Window{Input: node, Calls: blk.windows}
	}
	return blk.project(filter(node, qualifyPredicate), keys)
}

func (s *Scope) condition(e syntax.Expr) plan.Expr {
	if e == nil {
		return nil
	}
	return s.predicate(e)
}

func (s *Scope) filtered(node plan.Node, e syntax.Expr) plan.Node {
	return filter(node, s.condition(e))
}

func filter(node plan.Node, predicate plan.Expr) plan.Node {
	if predicate == nil {
		return node
	}
	return &plan.Filter{Input: node, Predicate: predicate}
}

func (blk *block) listItems(rows *Scope, outermost bool) {
	for _, written := range blk.syntax.Items {
		if written.Expr == nil {
			for _, field := range rows.star(&written.Star) {
				blk.items = append(blk.items, &item{label: field.Name, field: field})
			}
			if len(blk.items) > syntax.MaxItems {
				fail(sqlerr.NestedTooDeep, "The select list has more than %d items", syntax.MaxItems)
			}
			continue
		}
		it := &item{label: written.Label, written: written.Expr}
		switch e := written.Expr.(type) {
		case *syntax.Name:
			if it.field = rows.find(e); it.field != nil && !written.Aliased && it.field.keepsItsSpelling() {
				it.label = it.field.Name
			}
		case *syntax.Assign:
			if outermost {
				it.assigns, it.written = e.Name, e.Value
			}
		}
		blk.items = append(blk.items, it)
	}
	blk.refuseRunningVariables()
}

// refuseRunningVariables refuses @n := @n + 1, whose value would depend on the order in which rows are computed.
func (blk *block) refuseRunningVariables() {
	for position, assigned := range blk.items {
		if assigned.assigns == "" {
			continue
		}
		reads := func(e syntax.Expr) bool {
			return syntax.Contains(e, func(e syntax.Expr) bool {
				v, ok := e.(*syntax.Variable)
				return ok && !v.System && v.Name == assigned.assigns
			})
		}
		readers := blk.items[position+1:]
		if blk.syntax.From != nil {
			readers = blk.items
		}
		if reads(blk.syntax.Where) || slices.ContainsFunc(readers, func(it *item) bool { return reads(it.written) }) {
			refuse("reading @%s in the statement that assigns it; use a window function", assigned.assigns)
		}
	}
}

// aliased returns an item's value, as the clause of s sees it.
func (s *Scope) aliased(it *item) plan.Expr {
	if it.binding {
		fail(sqlerr.IllegalReference, "Reference '%s' not supported (forward reference in item list)", it.label)
	}
	if s.block.group != nil && !s.grouped {
		return s.itemValue(it) // inside an aggregate, or GROUP BY
	}
	if it.bound == nil {
		it.bound = s.itemValue(it)
		if plan.IsVolatile(it.bound) && !syntax.Contains(it.written, isWindowCall) {
			named := plan.Name(it.label, it.bound)
			s.block.once, it.bound = append(s.block.once, named), named.Column
		}
	}
	if !s.windowed && syntax.Contains(it.written, isWindowCall) {
		fail(sqlerr.InvalidWindowUse, "You cannot use the alias '%s' of an expression containing a window function in this context", it.label)
	}
	return it.bound
}

func (s *Scope) itemValue(it *item) plan.Expr {
	if it.field != nil {
		return s.read(it.field)
	}
	plain := *s
	plain.aliases, it.binding = noAliases, true
	bound := plain.expr(it.written)
	it.binding = false
	return bound
}

// labelled returns the item that a bare name is the label of, or nil. The first expression wins over any column.
func (blk *block) labelled(s *Scope, name *syntax.Name) (found *item) {
	for _, it := range blk.items {
		if name.Table != "" || !strings.EqualFold(it.label, name.Column) {
			continue
		}
		switch {
		case it.field == nil:
			return it
		case found == nil:
			found = it
		case found.field != it.field:
			fail(sqlerr.AmbiguousColumn, "Column '%s' in %s is ambiguous", name, s.clause)
		}
	}
	return found
}

// selected resolves a name in HAVING: a column that is grouped by, an alias, or a column that is selected.
func (blk *block) selected(s *Scope, name *syntax.Name) (*Field, *item) {
	fits := func(field *Field) bool {
		return field != nil && strings.EqualFold(field.Name, name.Column) && (name.Table == "" || s.find(name) == field)
	}
	if blk.group != nil {
		for _, key := range blk.group.keys {
			if fits(key.field) {
				return key.field, nil
			}
		}
	}
	if it := blk.labelled(s, name); it != nil {
		return nil, it
	}
	for _, it := range blk.items {
		if fits(it.field) {
			return it.field, nil
		}
	}
	return nil, nil
}

func (blk *block) sortKeys(s *Scope, order []syntax.Order) []plan.SortKey {
	if blk.group != nil && len(blk.group.keys) == 0 && blk.syntax.Sets == nil {
		blk.group.sortsOneRow = true
	}
	keys := make([]plan.SortKey, len(order))
	for i, term := range order {
		var it *item
		if position, ok := s.position(term.Expr, len(blk.items)); ok {
			it = blk.items[position]
		} else if name, ok := term.Expr.(*syntax.Name); ok {
			it = blk.labelled(s, name)
		}
		keys[i].Descending = term.Descending
		if it != nil {
			keys[i].Expr = it.bound
		} else {
			keys[i].Expr = s.expr(term.Expr)
		}
	}
	if blk.group != nil && blk.group.sortsOneRow {
		return nil
	}
	return keys
}
