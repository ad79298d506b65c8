package view

import (
	"context"

	"bourse/catalog"
	"bourse/plan"
	"bourse/txn"
)

// A passing view stores no rows, and only tells its observers of them. Its last column is the RowID of the row that each
// comes from, and its own RowIDs order what it tells.

// CanPass reports whether each row follows from one row of one table alone.
func (s *Shape) CanPass() bool {
	scans := 0
	readsAny(s.input, func(*plan.Scan) bool { scans++; return false })
	return scans == 1 && len(s.keys) == 1 && s.states == nil && len(s.stages) == 0
}

func (u *update) pass(ctx context.Context, d delta) (change txn.Change, err error) {
	change.Table = u.table
	if removed := d.only(u.input, before); removed != nil {
		change.Deleted, err = u.newRows(ctx, u.tableRows(removed))
	}
	if added := d.only(u.input, after); added != nil && err == nil {
		change.Inserted, err = u.newRows(ctx, u.tableRows(added))
	}
	return change, err
}

// Scan returns a plan of the RowFields of a view, which may be a passing one.
func (m *Maintainer) Scan(view *catalog.Table) (plan.Node, error) {
	if !view.Passing {
		return view.Scan(), nil
	}
	shape, err := m.Shape(view)
	if err != nil {
		return nil, err
	}
	rows := shape.tableRows(shape.input)
	return plan.Extend(rows, nullable(rowID(rows))...), shape.Err
}
