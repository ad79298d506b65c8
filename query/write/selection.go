package write

import (
	"context"
	"slices"

	"bourse/catalog"
	"bourse/plan"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/storage"
)

// selection is the bound rows of an UPDATE or a DELETE.
type selection struct {
	*run
	node   plan.Node
	scope  *bind.Scope
	finish func(plan.Node) plan.Node
	// joined is set for the form with several tables, where a row may be found many times, or be padding.
	joined  bool
	limited bool
	// written are the sources that the statement changes.
	written []*bind.Source
}

func (r *run) bindSelection(s syntax.Selection, privilege system.Privilege) (*selection, error) {
	chosen := &selection{run: r, limited: s.Limit != nil}
	_, chosen.joined = s.From.(*syntax.Join)
	var err error
	// Which tables of a join are written is known only once it is bound, so either right will do until settle.
	chosen.node, chosen.scope, chosen.finish, err = r.binder.Selection(s, func(name *syntax.TableName) system.Privilege {
		if chosen.joined {
			if _, err := r.binder.Find(name.ObjectName, privilege); err != nil {
				return system.Select
			}
		}
		return privilege
	})
	return chosen, err
}

// lockSelection locks the table of a plain UPDATE or DELETE, or else those that binding shows to be written.
func (w *Writer) lockSelection(ctx context.Context, s syntax.Selection, privilege system.Privilege, verb string,
	bindAll func(*run) (*selection, error),
) error {
	if name, ok := s.From.(*syntax.TableName); ok && s.With == nil {
		return w.lockNamed(ctx, name.ObjectName, privilege, verb)
	}
	return w.lock(ctx, func(r *run) (tables []*catalog.Table, err error) {
		chosen, err := bindAll(r)
		if err != nil {
			return nil, err
		}
		for _, source := range chosen.written {
			tables = append(tables, source.Table)
		}
		return tables, nil
	})
}

// settle checks that the written sources may be written, and the others read.
func (s *selection) settle(privilege system.Privilege, verb string) error {
	for _, source := range s.scope.Sources {
		needed := system.Select
		if slices.Contains(s.written, source) {
			if err := checkWritable(source.Table, source.Alias, verb); err != nil {
				return err
			}
			needed = privilege
		}
		if table := source.Table; table != nil && !table.Temporary {
			if err := s.binder.Require(needed, table.Database, table.Name); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkSafety applies sql_safe_updates.
func (s *selection) checkSafety() error {
	if s.SafeUpdates && !s.limited && slices.ContainsFunc(s.written, func(source *bind.Source) bool { return !findsByKey(s.node, source) }) {
		return sqlerr.New(sqlerr.UpdateWithoutKey,
			"You are using safe update mode and you tried to update a table without a WHERE that uses a KEY column.")
	}
	return nil
}

// findsByKey reports whether a condition of node compares the first column of one of source's keys.
func findsByKey(node plan.Node, source *bind.Source) bool {
	isKey := func(e plan.Expr) bool {
		return slices.ContainsFunc(source.Table.Keys, func(k catalog.Key) bool { return e == source.Fields[k.Parts[0].Column].Value })
	}
	var narrows func(e plan.Expr) bool
	narrows = func(e plan.Expr) bool {
		call, ok := e.(*plan.Call)
		switch {
		case ok && call.Name == plan.OpAnd:
			return slices.ContainsFunc(call.Args, narrows)
		case ok && call.Name == plan.OpOr:
			return !slices.ContainsFunc(call.Args, func(arg plan.Expr) bool { return !narrows(arg) })
		default:
			return plan.Contains(e, isKey)
		}
	}
	switch node.(type) {
	case *plan.Filter, *plan.Join:
		if slices.ContainsFunc(plan.Expressions(node), narrows) {
			return true
		}
	}
	return slices.ContainsFunc(plan.Inputs(node), func(input plan.Node) bool { return findsByKey(input, source) })
}

// fix finds the rows once, if several sources are written, so that all see the same ones.
func (s *selection) fix(ctx context.Context) error {
	if len(s.written) == 1 {
		return nil
	}
	rows, err := s.Statement.Evaluate(ctx, s.finish(s.node))
	s.node = scanAs(rows, s.node.Output())
	return err
}

// storedRow returns the RowFields of a source. Those of an HBase table have a RowID that means nothing.
func storedRow(source *bind.Source) []plan.Expr {
	row := plan.Exprs(source.Scan.Columns)
	if !source.Table.IsStored() {
		return append(row[:len(source.Table.Columns)], one())
	}
	return row
}

// once keeps one row of node for each of the table's rows that it has: the first in the given order.
func (t *target) once(node plan.Node, row []plan.Expr, order []plan.SortKey) plan.Node {
	identity, number := t.identityOf(row), t.counting("row_number", true)
	// A join's padding is NULL throughout, and a key of Phoenix's only in part.
	isRow := t.isKnown(identity[0])
	for _, part := range identity[1:] {
		isRow = t.Call(plan.OpOr, isRow, t.isKnown(part))
	}
	call := plan.WindowCall{Column: plan.Name("match", number).Column, Function: number, Partition: identity, Order: order}
	window := &plan.Window{Input: &plan.Filter{Input: node, Predicate: isRow}, Calls: []plan.WindowCall{call}}
	return &plan.Filter{Input: window, Predicate: t.Call(plan.OpEqual, call.Column, one())}
}

// asRows gives a source the table's own RowFields, whatever a join made of them.
func (t *target) asRows(rows storage.Source) storage.Source {
	rows.Fields = t.table.RowFields()
	return rows
}

// storedFirst orders writes so that those to HBase, which cannot be undone, come last.
func storedFirst(a, b *bind.Source) int {
	rank := map[bool]int{true: 0, false: 1}
	return rank[a.Table.IsStored()] - rank[b.Table.IsStored()]
}
