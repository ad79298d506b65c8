package view

import (
	"context"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/storage"
	"bourse/txn"
)

// update brings one view up to date.
type update struct {
	*Shape
	statement *txn.Statement
	table     *catalog.Table
	// used is the strategy that it came to.
	used Strategy
	// spools has the groups that got each verdict, as the table's RowFields.
	spools [verdicts]*storage.Spool
}

// verdict is what becomes of a touched group.
type verdict int64

const (
	created verdict = iota
	revised
	emptied
	doubted
	verdicts
)

func (v verdict) literal() plan.Expr { return plan.Integer(int64(v)) }

// change works out what a delta of the view's tables does to the view's own. For a group it holds the new values in place
// of the old: see withOldRows.
func (u *update) change(ctx context.Context, d delta) (txn.Change, error) {
	d.matched = u.witnessing(ctx, d)
	if u.used == Rows {
		return u.changeRows(ctx, d.only(u.input, after), d.only(u.input, before))
	}
	for i := range u.spools {
		u.spools[i] = u.statement.NewSpool(u.table.RowFields())
	}
	var err error
	if u.operator != nil {
		err = u.revise(ctx, d)
	} else {
		err = u.regroup(ctx, d.only(u.input, after), d.only(u.input, before))
	}
	return txn.Change{
		Table: u.table, Inserted: u.spools[created].Source(), Deleted: u.spools[emptied].Source(),
		After: u.spools[revised].Source(), Updated: u.revisable(),
	}, err
}

func (u *update) regroup(ctx context.Context, added, removed plan.Node) error {
	switch {
	case added == nil && removed == nil:
		return nil
	case u.used == Merge && (removed == nil || u.survivesRemoval()):
		return u.merge(ctx, added, removed)
	default:
		return u.recomputeGroupsOf(ctx, unionAll(added, removed))
	}
}

// revisable returns the columns that may change while a group lives. A collated key may come to be spelled another way.
func (s *Shape) revisable() (columns []int) {
	for column := range s.columns {
		if key := slices.Index(s.keyColumns(), column); key < 0 || builtin.IsCollated(s.keys[key]) {
			columns = append(columns, column)
		}
	}
	return columns
}

func (u *update) changeRows(ctx context.Context, added, removed plan.Node) (change txn.Change, err error) {
	change.Table = u.table
	if added != nil {
		if change.Inserted, err = u.newRows(ctx, u.tableRows(added)); err != nil {
			return change, err
		}
	}
	if removed == nil {
		return change, nil
	}
	gone, err := u.touched(ctx, project(removed, u.keysOver(removed)...), len(u.keys))
	if err != nil || gone.rows.Rows == 0 {
		return change, err
	}
	change.Deleted, err = u.evaluate(ctx, u.storedRows(gone))
	return change, err
}

// withOldRows gives a change that is not yet applied the rows that it replaces, which only the views downstream need.
func (u *update) withOldRows(ctx context.Context, change txn.Change) (_ txn.Change, err error) {
	if u.states == nil {
		return change, nil
	}
	if change.Before, err = u.oldRows(ctx, change.After); err != nil {
		return change, err
	}
	change.Deleted, err = u.oldRows(ctx, change.Deleted)
	return change, err
}

func (u *update) oldRows(ctx context.Context, rows storage.Source) (storage.Source, error) {
	if rows.Rows == 0 {
		return rows, nil
	}
	old, wanted := u.table.Scan(), rows.Scan()
	return u.evaluate(ctx, &plan.Join{Kind: plan.SemiJoin, Left: old, Right: wanted, On: u.Call(plan.OpEqual, rowID(old), rowID(wanted))})
}

func (u *update) evaluate(ctx context.Context, node plan.Node) (storage.Source, error) {
	if u.Err != nil {
		return storage.Source{}, u.Err
	}
	return u.statement.Evaluate(ctx, node)
}

func (u *update) newRows(ctx context.Context, node plan.Node) (storage.Source, error) {
	if u.Err != nil {
		return storage.Source{}, u.Err
	}
	return u.statement.NewRows(ctx, u.table, node)
}

// settle finishes the cores among node's columns, and files each under its verdict.
func (u *update) settle(ctx context.Context, node plan.Node, core []*plan.Column, id, decided plan.Expr) error {
	judged := plan.Name("verdict", decided)
	rows := u.finish(plan.Extend(node, judged), core, u.Call(plan.OpLessEqual, judged.Column, revised.literal()), id, judged.Column)
	return u.file(ctx, rows, u.clustering(rows))
}

// file spools rows that have the table's RowFields and then a verdict.
func (u *update) file(ctx context.Context, rows plan.Node, order []plan.SortKey) error {
	sorted := &plan.Sort{Input: rows, Keys: append([]plan.SortKey{{Expr: rowID(rows)}}, order...)}
	if u.Err != nil {
		return u.Err
	}
	number, err := u.statement.Numberer(ctx, u.table)
	if err != nil {
		return err
	}
	schema := storage.Schema(u.table.RowFields())
	return u.statement.Each(ctx, sorted, func(batch arrow.RecordBatch) error {
		fields := array.NewRecordBatch(schema, batch.Columns()[:schema.NumFields()], batch.NumRows())
		defer fields.Release()
		all := batch.Column(schema.NumFields()).(*array.Int64).Int64Values()
		for start := 0; start < len(all); {
			end, _ := slices.BinarySearch(all, all[start]+1)
			run := fields.NewSlice(int64(start), int64(end))
			if verdict(all[start]) == created {
				run = number(run)
			}
			if err := u.spools[all[start]].Append(run); err != nil {
				return err
			}
			start = end
		}
		return nil
	})
}

// verdictOn decides on a group from whether it has rows left, whether its states may be wrong, and its ID if it is stored.
func (s *Shape) verdictOn(count, doubt, id plan.Expr) plan.Expr {
	var cases []plan.Expr
	// An aggregate without keys has its one row even over none.
	if len(s.keys) > 0 {
		cases = append(cases, s.not(s.isPositive(s.Call("coalesce", count, plan.Integer(0)))), emptied.literal())
	}
	if doubt != nil {
		cases = append(cases, doubt, doubted.literal())
	}
	return s.Convert(s.Call("case", append(cases, s.isNull(id), created.literal(), revised.literal())...), marker.Type())
}
