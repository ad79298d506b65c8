// Package timewindow builds the plans that put rows into tumbling, hopping and session windows.
package timewindow

import (
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/calendar"
	"bourse/plan/value"
)

// The columns that a window adds.
const (
	StartName = "window_start"
	EndName   = "window_end"
)

// Window is one call of tumble(), hop() or session(). A window holds its start and not its end.
type Window struct {
	Builtins *builtin.Context
	Input    plan.Node
	// Time, and a session's Keys, are positions among the columns of Input.
	Time int
	Keys []int
	// Size is how long a window lasts, or a session does after its last row.
	Size calendar.Interval
	// Slide has the arguments of time_bucket, but for the time, that give the starts of windows. A session has none.
	Slide []plan.Expr
	Step  calendar.Interval
	// Node has the columns of Input, and then the start and end of each row's window.
	Node plan.Node
}

// IsSession reports whether the rows themselves decide where windows lie.
func (w *Window) IsSession() bool { return w.Slide == nil }

// Overlap returns the most windows that hold one row.
func (w *Window) Overlap() int64 {
	switch {
	case w.IsSession():
		return 1
	case w.Size.Months != 0 && w.Step.Months != 0:
		return (w.Size.Months-1)/w.Step.Months + 1
	}
	_, size := w.Size.Lengths()
	step, _ := w.Step.Lengths()
	return (size-1)/step + 1
}

// Over puts in their windows some rows that start with the columns of Input. A row without a time is in none.
func (w *Window) Over(rows plan.Node) (plan.Node, error) {
	b := w.builder()
	time := rows.Output()[w.Time]
	if time.Nullable() {
		rows = &plan.Filter{Input: rows, Predicate: b.Call(plan.OpNot, b.Call(plan.OpIsNull, time))}
	}
	if w.IsSession() {
		rows = b.sessions(rows, time)
	} else {
		rows = b.hops(rows, time)
	}
	return rows, b.Err
}

// EndOf returns the end of the window that starts at a time, or of a session whose last row has it.
func (w *Window) EndOf(start plan.Expr) (plan.Expr, error) {
	b := w.builder()
	return b.end(start), b.Err
}

// builder keeps the first error.
type builder struct {
	*Window
	builtin.Builder
}

func (w *Window) builder() *builder { return &builder{w, builtin.Builder{Builtins: w.Builtins}} }

// shift keeps a DATE one, if it moves by whole days.
func (b *builder) shift(time plan.Expr, step calendar.Interval, count plan.Expr, least, most int64) plan.Expr {
	moment := b.Convert(time, value.DateTimeType(time.Type().Scale))
	moved := b.Keep(b.Window.Builtins.Shift(moment, step, count, least, most))
	if time.Type().Kind == value.Date && step.Micros%calendar.Day == 0 {
		return b.Convert(moved, value.DateType)
	}
	return moved
}

func (b *builder) end(start plan.Expr) plan.Expr {
	return b.shift(start, b.Size, plan.Integer(1), 1, 1)
}

// bounded gives some columns of rows the start and end of their window, both of one type.
func (b *builder) bounded(rows plan.Node, columns []*plan.Column, start, end plan.Expr) plan.Node {
	bounds := []plan.Named{plan.Name(StartName, b.Convert(start, end.Type())), plan.Name(EndName, end)}
	for _, bound := range bounds {
		bound.Column.NotNull = true
	}
	return &plan.Project{Input: rows, Items: append(plan.Keep(columns...), bounds...)}
}

// hops pairs each row with the number of slides by which each of its windows starts before its last.
func (b *builder) hops(rows plan.Node, time *plan.Column) plan.Node {
	columns := rows.Output()
	start := b.Call("time_bucket", append([]plan.Expr{b.Slide[0], time}, b.Slide[1:]...)...)
	if b.Size == b.Step {
		return b.bounded(rows, columns, start, b.end(start))
	}
	slides := &plan.Values{Columns: []*plan.Column{plan.Name("slides", plan.Integer(0)).Column}}
	for back := range b.Overlap() {
		slides.Rows = append(slides.Rows, []plan.Expr{plan.Integer(-back)})
	}
	start = b.shift(start, b.Step, slides.Columns[0], 1-b.Overlap(), 0)
	rows = &plan.Join{Kind: plan.InnerJoin, Left: rows, Right: slides}
	if whole, _ := b.Step.Times(b.Overlap()); whole != b.Size {
		rows = &plan.Filter{Input: rows, Predicate: b.Call(plan.OpLess, time, b.end(start))}
	}
	return b.bounded(rows, columns, start, b.end(start))
}
