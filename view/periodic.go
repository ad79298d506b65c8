package view

import (
	"context"
	"slices"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/txn"
)

// Periodic is the strategy of a view that is computed whole, at intervals.
const Periodic = "periodic"

// Compute runs a periodic view's query, and returns its rows as the view stores them.
func (m *Maintainer) Compute(ctx context.Context, query Query) (storage.Source, error) {
	a := &algebra{builtin.Builder{Builtins: query.Builtins}}
	values := outputs(query.Node)
	for i, column := range query.Columns {
		values[i] = a.Convert(a.Keep(a.Builtins.ToUTC(values[i])), column.Type)
	}
	if a.Err != nil {
		return storage.Source{}, a.Err
	}
	return m.Statement.Evaluate(ctx, project(query.Node, values...))
}

func (m *Maintainer) difference(ctx context.Context, view *catalog.Table, fresh storage.Source) (change txn.Change, err error) {
	a, width := newAlgebra(), len(view.Columns)
	gone, added := a.surplus(view.Scan(), fresh.Scan(), width), a.surplus(fresh.Scan(), view.Scan(), width)
	if change.Table = view; a.Err != nil {
		return change, a.Err
	}
	if change.Deleted, err = m.Statement.Evaluate(ctx, gone); err != nil {
		return change, err
	}
	change.Inserted, err = m.Statement.NewRows(ctx, view, added)
	return change, err
}

// Drift returns how many rows a periodic view lacks, or has too many. Doubles are compared to nine digits.
func (m *Maintainer) Drift(ctx context.Context, view *catalog.Table, fresh storage.Source) (int64, error) {
	a, width := newAlgebra(), len(view.Columns)
	rough := func(rows plan.Node) plan.Node {
		values := outputs(rows)[:width]
		for i, e := range values {
			if e.Type().Kind == value.Double {
				digits := a.Call("floor", a.Call("log10", a.Call("greatest", a.Call("abs", e), plan.Integer(1))))
				values[i] = a.Call("round", e, a.Call("-", plan.Integer(8), digits))
			}
		}
		return project(rows, values...)
	}
	return m.count(ctx, a, a.surplus(rough(view.Scan()), rough(fresh.Scan()), width), a.surplus(rough(fresh.Scan()), rough(view.Scan()), width))
}

// Store gives a periodic view new storage, with the columns and rows that its query has now. It is DDL.
func (m *Maintainer) Store(ctx context.Context, view *catalog.Table, columns []catalog.Column, rows storage.Source, readBefore int64) (err error) {
	change := txn.Change{Table: new(*view)}
	change.Table.Columns = columns
	if err := m.Statement.CreateStorage(ctx, change.Table); err != nil {
		return err
	}
	if change.Inserted, err = m.Statement.NewRows(ctx, change.Table, rows.Scan()); err != nil {
		return err
	}
	if err := m.Statement.Apply(ctx, change); err != nil {
		return err
	}
	m.record(change, Periodic, readBefore)
	if err := m.replace(ctx, view, change.Table); err != nil {
		return err
	}
	return m.RefreshDependents(ctx, change.Table)
}

// Renew leaves a periodic view with the rows that Compute gave, by the least change, and carries that downstream.
func (m *Maintainer) Renew(ctx context.Context, view *catalog.Table, fresh storage.Source, readBefore int64) error {
	change, err := m.difference(ctx, view, fresh)
	if err != nil {
		return err
	}
	if err := m.Statement.Apply(ctx, change); err != nil {
		return err
	}
	m.record(change, Periodic, readBefore)
	return m.Maintain(ctx, change)
}

// surplus returns the rows that have no partner among others, each of which partners one row with the very same
// bytes in its first columns.
func (a *algebra) surplus(rows, others plan.Node, width int) plan.Node {
	left, leftKeys := a.withOccurrence(rows, width)
	right, rightKeys := a.withOccurrence(others, width)
	return project(&plan.Join{Kind: plan.AntiJoin, Left: left, Right: right, On: a.sameKeys(leftKeys, rightKeys)}, outputs(rows)...)
}

// withOccurrence numbers the rows that are alike, and returns keys that tell each row from all others.
func (a *algebra) withOccurrence(rows plan.Node, width int) (plan.Node, []plan.Expr) {
	keys := outputs(rows)[:width]
	for i, key := range keys {
		if key.Type().IsText() || key.Type().Kind == value.JSON {
			keys[i] = a.BytesOf(key)
		}
	}
	call := a.windowCall("row_number")
	call.Partition = keys
	return &plan.Window{Input: rows, Calls: []plan.WindowCall{call}}, append(slices.Clip(keys), call.Column)
}
