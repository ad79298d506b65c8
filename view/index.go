package view

import (
	"context"
	"fmt"
	"slices"

	"bourse/plan"
	"bourse/plan/calendar"
	"bourse/storage"
	"bourse/txn"
	"bourse/udf"
)

// Index is the strategy that computes a stock index again from the earliest instant that changed.
const Index Strategy = "index"

// IndexSource is the source of a table function's rows.
type IndexSource interface {
	// LiveIndex returns nil unless the function is stock_index(). The first of its inputs is the ticks.
	LiveIndex() (_ *udf.LiveIndex, inputs []plan.Node)
}

// liveIndex stores the rows of stock_index(), and remembers checkpoints to go on from.
type liveIndex struct {
	*algebra
	*udf.LiveIndex
	memory
	fields []storage.Field
}

func (f *flattener) indexed(scan *plan.Scan, live *udf.LiveIndex, inputs []plan.Node) plan.Node {
	x := &liveIndex{algebra: f.algebra, LiveIndex: live, fields: storage.FieldsOf(scan.Columns)}
	rows := f.operate(x, inputs...)
	if rows != nil {
		x.table = f.stages[len(f.stages)-1].source
	}
	return rows
}

func (*liveIndex) strategy() Strategy { return Index }

func (x *liveIndex) listName() string { return x.name("checkpoints") }

func (x *liveIndex) stateName(c udf.Checkpoint) string {
	return x.name(fmt.Sprint("checkpoint/", c.Time))
}

func (x *liveIndex) whole(inputs []plan.Node) plan.Node {
	return postponed(func(ctx context.Context, statement *txn.Statement) (plan.Node, error) {
		built, err := recall(ctx, statement, x.listName(), new([]udf.Checkpoint))
		if err != nil {
			return nil, err
		}
		run, err := x.define(ctx, statement, inputs[1:])
		if err != nil {
			return nil, err
		}
		rows, taken, err := x.compute(ctx, statement, run, nil, inputs[0])
		if err != nil || built {
			return rows, err
		}
		return rows, x.save(ctx, statement, nil, taken)
	}).orderedBy(x.ResultTime(), x.fields)
}

func (x *liveIndex) revise(ctx context.Context, r revision) (stale, fresh plan.Node, err error) {
	var others []plan.Node
	for i := range r.inputs[1:] {
		others = append(others, r.whole(i+1))
	}
	changed, err := x.earliestChange(ctx, r)
	if err != nil || changed == noChange && !slices.ContainsFunc(r.inputs[1:], r.changes.touches) {
		return nil, nil, err
	}
	run, err := x.define(ctx, r.statement, others)
	if err != nil {
		return nil, nil, err
	}
	var saved []udf.Checkpoint
	if _, err := recall(ctx, r.statement, x.listName(), &saved); err != nil {
		return nil, nil, err
	}
	valid, before := slices.Clone(saved), unmarked
	for ; len(valid) > 0; valid = valid[:len(valid)-1] {
		if last := &valid[len(valid)-1]; last.Time <= changed && run.Agrees(*last) {
			if last.State, err = r.statement.State(ctx, x.stateName(*last)); err != nil {
				return nil, nil, err
			}
			before = last.Time - 1
			break
		}
	}
	ticks, stored := r.whole(0), r.stored()
	fresh, kept, err := x.compute(ctx, r.statement, run, valid, x.later(ticks, ticks.Output()[x.TimeColumn()], before))
	if err != nil {
		return nil, nil, err
	}
	for i := range kept {
		if kept[i].Time <= before+1 {
			kept[i].State = nil // It is stored already.
		}
	}
	return x.later(stored, stored.Output()[x.ResultTime()], before), fresh, x.save(ctx, r.statement, saved, kept)
}

// noChange is after every time.
const noChange = calendar.Latest + 1

// earliestChange returns the time of the first tick that came or went.
func (x *liveIndex) earliestChange(ctx context.Context, r revision) (int64, error) {
	ticks := unionAll(r.added(0), r.removed(0))
	if ticks == nil {
		return noChange, nil
	}
	time := ticks.Output()[x.TimeColumn()]
	found, err := r.totals(ctx, r.statement, ticks, x.aggregate("min", time), x.aggregate("count", time), x.aggregate("count"))
	switch {
	case err != nil || found[2].Int == 0:
		return noChange, err
	case found[1].Int < found[2].Int:
		return unmarked, nil
	default:
		return found[0].Int, nil
	}
}

func (x *liveIndex) define(ctx context.Context, statement *txn.Statement, inputs []plan.Node) (_ *udf.IndexRun, err error) {
	sources := make([]storage.Source, len(inputs))
	for i, input := range inputs {
		if sources[i], err = statement.Evaluate(ctx, input); err != nil {
			return nil, err
		}
	}
	return x.Define(ctx, sources)
}

// compute returns the rows from the last of some checkpoints on, given the ticks from there, and the checkpoints to keep.
func (x *liveIndex) compute(ctx context.Context, statement *txn.Statement, run *udf.IndexRun, from []udf.Checkpoint, ticks plan.Node) (
	plan.Node, []udf.Checkpoint, error,
) {
	sorted := &plan.Sort{Input: ticks}
	for _, key := range pick(outputs(ticks), x.Order()) {
		sorted.Keys = append(sorted.Keys, plan.SortKey{Expr: key})
	}
	source, err := statement.Evaluate(ctx, sorted)
	if err != nil {
		return nil, nil, err
	}
	rows := statement.NewSpool(x.fields)
	kept, err := run.Stream(ctx, from, source, rows.Append)
	return rows.Source().Scan(), kept, err
}

// save replaces some checkpoints by others, of which the new ones have a State.
func (x *liveIndex) save(ctx context.Context, statement *txn.Statement, old, kept []udf.Checkpoint) error {
	for _, c := range old {
		if slices.ContainsFunc(kept, func(other udf.Checkpoint) bool { return other.Time == c.Time }) {
			continue
		}
		if err := statement.RemoveState(ctx, x.stateName(c)); err != nil {
			return err
		}
	}
	for _, c := range kept {
		if c.State == nil {
			continue
		}
		if err := statement.SetState(ctx, x.stateName(c), c.State); err != nil {
			return err
		}
	}
	return remember(ctx, statement, x.listName(), kept)
}
