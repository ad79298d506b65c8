package bind

import (
	"slices"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// group is the grouping of a SELECT, which gains aggregates as the later clauses are bound.
type group struct {
	node   *plan.Group
	keys   []*groupKey
	rollup bool
	// placed has the aggregates of node, by their hashes.
	placed map[uint64][]plan.Named
	// sortsOneRow is set from the ORDER BY of a query with no GROUP BY, which may name any column, to no effect.
	sortsOneRow bool
	// determined are the columns that have one value in each group. It is worked out when first needed.
	determined map[*plan.Column]bool
}

// groupKey is one thing that is grouped by: a field, or else an expression as it was written.
type groupKey struct {
	field          *Field
	written        syntax.Expr
	column, absent *plan.Column
}

func newGroup(rows *Scope, input plan.Node) *group {
	blk, s := rows.block, rows.in("group statement")
	g := &group{node: &plan.Group{Input: input}, rollup: blk.syntax.Rollup, placed: map[uint64][]plan.Named{}}
	blk.group, s.aliases = g, aliasesLast
	positions := make([]int, len(blk.syntax.GroupBy))
	for i, written := range blk.syntax.GroupBy {
		if positions[i] = g.addKey(s, written); len(g.keys) > syntax.MaxGroupKeys {
			fail(sqlerr.NestedTooDeep, "GROUP BY has more than %d items", syntax.MaxGroupKeys)
		}
	}
	for _, set := range blk.syntax.Sets {
		var members []int
		for _, member := range set {
			members = append(members, positions[member])
		}
		slices.Sort(members)
		g.node.Sets = append(g.node.Sets, slices.Compact(members))
	}
	return g
}

func (g *group) addKey(s *Scope, written syntax.Expr) int {
	it := &item{written: written}
	if position, ok := s.position(written, len(s.block.items)); ok {
		it = s.block.items[position]
	} else if name, ok := written.(*syntax.Name); ok {
		it = s.groupedName(name)
	}
	if it.label != "" && (syntax.Contains(it.written, isAggregateCall) || syntax.Contains(it.written, isWindowCall)) {
		fail(sqlerr.CannotGroupOn, "Can't group on '%s'", it.label)
	}
	if position := slices.IndexFunc(g.keys, func(key *groupKey) bool {
		return key.field == it.field && (it.field != nil || s.same(key.written, it.written))
	}); position >= 0 {
		return position
	}
	var named plan.Named
	if it.label == "" && it.field == nil {
		named = plan.Name("key", s.expr(written))
	} else {
		named = plan.Name(it.label, s.itemValue(it))
	}
	key := &groupKey{field: it.field, written: it.written, column: named.Column}
	if s.block.syntax.Sets != nil {
		key.column.NotNull = false
		key.absent = &plan.Column{Typing: plan.Typing{Result: value.BigInt, NotNull: true}, Name: "grouping"}
		g.node.Absent = append(g.node.Absent, key.absent)
	}
	g.keys, g.node.Keys = append(g.keys, key), append(g.node.Keys, named)
	return len(g.keys) - 1
}

// groupedName resolves a name in GROUP BY. A column comes before an alias, but a selected one is never ambiguous.
func (s *Scope) groupedName(name *syntax.Name) *item {
	it := s.block.labelled(s, name)
	if it != nil && it.field != nil && folded(it.field.Name) == folded(name.Column) {
		return it
	}
	if field := s.find(name); field != nil {
		return &item{label: field.Name, field: field}
	}
	if it == nil {
		return &item{written: name}
	}
	return it
}

// keyLike returns the key that e spells, or nil.
func (g *group) keyLike(s *Scope, e syntax.Expr) *groupKey {
	if name, ok := e.(*syntax.Name); ok {
		owner, field, aliased := s.resolve(name)
		if aliased != nil {
			field, e = aliased.field, aliased.written
		}
		if field != nil && owner == s {
			return g.keyOf(field)
		}
	}
	for _, key := range g.keys {
		_, isConstant := e.(*syntax.Literal)
		if key.field == nil && (key.written == e || !isConstant && s.same(key.written, e)) {
			return key
		}
	}
	return nil
}

func (g *group) keyOf(field *Field) *groupKey {
	if position := slices.IndexFunc(g.keys, func(key *groupKey) bool { return key.field == field }); position >= 0 {
		return g.keys[position]
	}
	return nil
}

// read returns a field's value for a whole group.
func (g *group) read(s *Scope, field *Field) plan.Expr {
	if key := g.keyOf(field); key != nil {
		return key.column
	}
	b := s.binder
	if b.Builtins.Mode.Has(builtin.OnlyFullGroupBy) && !g.sortsOneRow && !g.determines(b, field.Value) {
		if len(g.keys) == 0 {
			fail(sqlerr.MixedAggregate, "In aggregated query without GROUP BY, the %s contains nonaggregated column '%s'; "+
				"this is incompatible with sql_mode=only_full_group_by", s.clause, field.Name)
		}
		fail(sqlerr.NotGrouped, "The %s contains nonaggregated column '%s', which is not functionally dependent on columns in "+
			"GROUP BY clause; this is incompatible with sql_mode=only_full_group_by", s.clause, field.Name)
	}
	return g.place(must(b.Builtins.Aggregate("any_value", builtin.AggregateOptions{}, field.Value)), field.Name)
}

// place moves the aggregates in e into the group.
func (g *group) place(e plan.Expr, name string) plan.Expr {
	return plan.Rewrite(e, func(e plan.Expr) plan.Expr {
		if _, ok := e.(*plan.Aggregate); !ok {
			return nil
		}
		hash := plan.Hash(e)
		for _, placed := range g.placed[hash] {
			if plan.Equal(placed.Expr, e) {
				return placed.Column
			}
		}
		named := plan.Name(name, e)
		g.node.Aggregates, g.placed[hash] = append(g.node.Aggregates, named), append(g.placed[hash], named)
		return named.Column
	})
}

func (g *group) finish(b *Binder) plan.Node {
	if !g.rollup {
		return g.node
	}
	// MySQL gives no grand total of no rows.
	count := g.place(must(b.Builtins.Aggregate("count", builtin.AggregateOptions{})), "count")
	return filter(g.node, b.call(plan.OpGreater, count, plan.Integer(0)))
}

// subtotalOrder puts each subtotal after its rows, as MySQL's ROLLUP does.
func (g *group) subtotalOrder() []plan.SortKey {
	var order []plan.SortKey
	for _, key := range g.keys {
		if key.absent != nil {
			order = append(order, plan.SortKey{Expr: key.absent}, plan.SortKey{Expr: key.column})
		}
	}
	return order
}

// grouping binds GROUPING(a, b), which has a bit for each key that the row's set leaves out.
func (s *Scope) grouping(call *syntax.Call) plan.Expr {
	const mostKeys = 62
	if !s.grouped || s.block.syntax.Sets == nil {
		fail(sqlerr.InvalidGroupFunction, "Invalid use of group function")
	}
	if len(call.Args) == 0 || len(call.Args) > mostKeys {
		fail(sqlerr.ArgumentCount, "GROUPING() takes from 1 to %d arguments", mostKeys)
	}
	withAliases := *s
	withAliases.aliases = aliasesLast
	var bits plan.Expr
	for i, arg := range call.Args {
		key := s.block.group.keyLike(&withAliases, arg)
		switch {
		case key == nil:
			fail(sqlerr.GroupingArgument, "Argument #%d of GROUPING function is not in GROUP BY", i+1)
		case i == 0:
			bits = key.absent
		default:
			bits = s.binder.call("+", s.binder.call("*", bits, plan.Integer(2)), key.absent)
		}
	}
	return bits
}
