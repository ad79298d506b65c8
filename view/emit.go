package view

import (
	"slices"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/calendar"
	"bourse/plan/timewindow"
	"bourse/sqlerr"
	"bourse/storage"
)

var errNoWindow = sqlerr.New(sqlerr.WrongArguments, "EMIT ON WINDOW CLOSE needs each row to belong to one window: select and group by "+
	"window_start or window_end of tumble() or hop(), window_end of session(), or a time_bucket() without a time zone")

// emitted returns the query's rows that the view shows: with a watermark, only those of the windows that have closed.
func (q Query) emitted() (plan.Node, error) {
	if q.Watermark == nil {
		return q.Node, nil
	}
	for position, column := range q.Node.Output() {
		if window, isEnd := (windowFinder{q.Windows, q.Builtins}).boundIn(q.Node, column); window != nil {
			source := &closing{query: q.Node, window: window, bound: position, isEnd: isEnd, delay: *q.Watermark, warn: q.Late}
			return storage.NewScan(source, storage.FieldsOf(q.Node.Output())), nil
		}
	}
	return nil, errNoWindow
}

type windowFinder struct {
	windows  []*timewindow.Window
	builtins *builtin.Context
}

// boundIn returns the window whose start or end a column of a node is. It is nil too if the node mixes the rows of several.
func (f windowFinder) boundIn(node plan.Node, column *plan.Column) (_ *timewindow.Window, isEnd bool) {
	position := slices.Index(node.Output(), column)
	if i := slices.IndexFunc(f.windows, func(w *timewindow.Window) bool { return w.Node == node }); i >= 0 {
		window, fromLast := f.windows[i], len(node.Output())-1-position
		if fromLast == 0 || fromLast == 1 && !window.IsSession() {
			return window, fromLast == 0
		}
		return nil, false
	}
	switch n := node.(type) {
	case *plan.Project:
		return f.boundOf(n.Input, n.Items[position].Expr)
	case *plan.Group:
		if position < len(n.Keys) {
			return f.boundOf(n.Input, n.Keys[position].Expr)
		}
	case *plan.Reference:
		return f.boundIn(n.Target.Query, n.Target.Query.Output()[position])
	case *plan.Filter, *plan.Sort, *plan.Distinct, *plan.With, *plan.Window, *plan.Join:
		for _, input := range plan.Inputs(n) {
			if slices.Contains(input.Output(), column) {
				return f.boundIn(input, column)
			}
		}
	}
	return nil, false
}

func (f windowFinder) boundOf(input plan.Node, e plan.Expr) (_ *timewindow.Window, isEnd bool) {
	if column, ok := e.(*plan.Column); ok {
		return f.boundIn(input, column)
	}
	bucket, ok := e.(*plan.Call)
	if !ok || bucket.Name != "time_bucket" {
		return nil, false
	}
	width, _, _ := builtin.Fold(bucket.Args[0])
	buckets, _ := calendar.ParseBuckets(width.Text)
	return &timewindow.Window{
		Builtins: f.builtins, Input: plan.Extend(input, nullable(bucket.Args[1])...), Time: len(input.Output()),
		Size: buckets.Width, Step: buckets.Width, Slide: slices.Delete(slices.Clone(bucket.Args), 1, 2),
	}, false
}
