package outlet

import (
	"context"
	"slices"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/txn"
)

// A statement's deletes come before its inserts, so a front may end between the two halves of an update. A table that
// got the delete alone would lose the row's other columns.

// wholeUpdates returns the changes that a table is to get now, and how many of the front they settle.
func (f front) wholeUpdates(ctx context.Context, statement *txn.Statement, m *Mapping) (_ []change, settled int, _ error) {
	if !f.isFull || !m.keyed || m.Logs {
		return f.changes, len(f.changes), nil
	}
	for i := len(f.changes) - 1; i > 0; i-- {
		if f.changes[i].op == opDelete && f.changes[i-1].op == opInsert {
			return f.changes[:i], i, nil
		}
	}
	// The first statement may be longer than the front, so its deletes give way to the inserts behind.
	returning, err := f.returning(ctx, statement, m)
	var kept []change
	for i, c := range f.changes {
		if !returning[int64(i)] {
			kept = append(kept, c)
		}
	}
	return kept, len(f.changes), err
}

// returning finds the positions of the deletes whose key an insert behind the front has, to the byte.
func (f front) returning(ctx context.Context, statement *txn.Statement, m *Mapping) (map[int64]bool, error) {
	width, rowID := len(followedColumns(f.sink)), len(f.sink.Columns)
	var deletes [][]value.Value
	for i, c := range f.changes {
		if c.op == opDelete {
			deletes = append(deletes, append(slices.Clip(c.row), value.OfInt(int64(i))))
		}
	}
	if deletes == nil {
		return nil, nil
	}
	e := newExprs()
	keysOf := func(rows plan.Node, more ...plan.Expr) plan.Node {
		var keys []plan.Expr
		for _, position := range m.key {
			keys = append(keys, e.Exactly(rows.Output()[m.from[position]]))
		}
		return leading(rows, 0, append(keys, more...)...)
	}
	gone, queue := storage.FromRows(append(f.sink.Fields()[:width:width], storage.Field{Name: "position", Type: value.BigInt}), deletes).Scan(), f.sink.Scan()
	behind := &plan.Filter{Input: queue, Predicate: e.Call(plan.OpAnd,
		e.Call(plan.OpGreater, queue.Columns[rowID], plan.Integer(f.stored[len(f.stored)-1][rowID].Int)),
		e.Call(plan.OpEqual, queue.Columns[width], plan.NewLiteral(value.OfText(opInsert), opType)))}
	matched := e.join(plan.SemiJoin, keysOf(gone, gone.Columns[width]), keysOf(behind), len(m.key))
	if e.Err != nil {
		return nil, e.Err
	}
	rows, err := statement.Rows(ctx, matched)
	positions := map[int64]bool{}
	for _, row := range rows {
		positions[row[len(m.key)].Int] = true
	}
	return positions, err
}
