package view

import (
	"context"
	"slices"

	"bourse/plan"
	"bourse/plan/timewindow"
	"bourse/plan/value"
)

// Sessions is the strategy that computes again the sessions next to a changed row.
const Sessions Strategy = "session"

// sessions stores each row of its input, with its lineage and then the start and end of its session.
type sessions struct {
	*algebra
	*timewindow.Window
	// closing is set if the view emits these sessions once they close.
	closing *closing
}

func (f *flattener) sessioned(w *timewindow.Window) plan.Node {
	input := f.traced(w.Input)
	if input == nil {
		return nil
	}
	s := sessions{algebra: f.algebra, Window: w}
	if f.closing != nil && f.closing.window == w {
		s.closing = f.closing
	}
	rows := f.addOperator(s, input).scan()
	start, end := sessionOf(rows)
	return project(rows, append(outputs(rows)[:len(w.Input.Output())], start, end)...)
}

// traced flattens a plan, and follows its columns with their lineage.
func (f *flattener) traced(node plan.Node) plan.Node {
	f.mention(node)
	flat := f.node(node)
	if f.Err != nil {
		return nil
	}
	traced, columns, lineage := withLineage(flat)
	return project(traced, plan.Exprs(slices.Concat(columns, lineage))...)
}

// sessionOf returns the bounds among a stage's rows.
func sessionOf(stored plan.Node) (start, end plan.Expr) {
	columns := outputs(stored)
	return columns[len(columns)-3], columns[len(columns)-2]
}

func (sessions) strategy() Strategy { return Sessions }

func (s sessions) whole(inputs []plan.Node) plan.Node {
	rows := s.inWindows(s.Window, inputs[0])
	return &plan.Sort{Input: rows, Keys: []plan.SortKey{{Expr: rows.Output()[s.Time]}}}
}

// revise reads no table but its own: the touched sessions already hold all their rows.
func (s sessions) revise(ctx context.Context, r revision) (stale, fresh plan.Node, err error) {
	closed := unmarked
	if s.closing != nil {
		mark, _, err := s.closing.load(ctx, r.statement)
		if err != nil {
			return nil, nil, err
		}
		closed = mark.Closed
	}
	timely := func(rows plan.Node) plan.Node {
		if rows == nil {
			return nil
		}
		return s.later(rows, s.Keep(s.EndOf(rows.Output()[s.Time])), closed)
	}
	changed := unionAll(timely(r.added(0)), timely(r.removed(0)))
	if changed == nil {
		return nil, nil, nil
	}
	stored, err := s.touchedBy(ctx, r, changed)
	if stored == nil {
		return nil, nil, err
	}
	_, end := sessionOf(stored)
	open, err := r.evaluate(ctx, s.later(stored, end, closed))
	if err != nil {
		return nil, nil, err
	}
	kept := leading(open.Scan(), len(changed.Output()))
	if removed := timely(r.removed(0)); removed != nil {
		kept = &plan.Join{Kind: plan.AntiJoin, Left: kept, Right: removed, On: s.sameKeys(s.identity(kept), s.identity(removed))}
	}
	return open.Scan(), s.inWindows(s.Window, unionAll(kept, timely(r.added(0)))), nil
}

// identity has the time, as a late update leaves a row's old version in its session.
func (s sessions) identity(rows plan.Node) []plan.Expr {
	return append(outputs(rows)[len(s.Input.Output()):], rows.Output()[s.Time])
}

// touchedBy returns the stored rows of the sessions that reach into the time that some rows span in each partition, or nil
// if there are no such rows.
func (s sessions) touchedBy(ctx context.Context, r revision, changed plan.Node) (plan.Node, error) {
	time := changed.Output()[s.Time]
	until := s.Keep(s.EndOf(time))
	hulls := &plan.Group{
		Input: changed, Keys: nullable(pick(outputs(changed), s.Keys)...),
		Aggregates: nullable(s.aggregate("min", s.Convert(time, until.Type())), s.aggregate("max", until)),
	}
	keys := len(s.Keys)
	touched, err := r.evaluate(ctx, &plan.Filter{Input: hulls, Predicate: s.not(s.isNull(hulls.Output()[keys]))})
	if err != nil || touched.Rows == 0 {
		return nil, err
	}
	spans, err := spansOf(ctx, touched.Select([]int{keys, keys + 1}))
	if err != nil {
		return nil, err
	}
	stored, hull := r.stored(), touched.Scan()
	start, end := sessionOf(stored)
	stored = s.bounded(s.bounded(stored, end, span{spans[0].least, value.NullValue}), start, span{value.NullValue, spans[1].greatest})
	on := []plan.Expr{s.Call(plan.OpLess, hull.Columns[keys], end), s.Call(plan.OpLess, start, hull.Columns[keys+1])}
	if keys > 0 {
		on = append(on, s.sameKeys(pick(outputs(stored), s.Keys), outputs(hull)))
	}
	return &plan.Join{Kind: plan.SemiJoin, Left: stored, Right: hull, On: s.Call(plan.OpAnd, on...)}, nil
}
