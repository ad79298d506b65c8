package view

import (
	"context"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/timewindow"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/txn"
)

// Closing is the strategy that adds a window's rows once, when the watermark passes its end.
const Closing Strategy = "close"

const watermarkName = "watermark"

// Watermark is how far a view with EMIT ON WINDOW CLOSE has come. Its fields are part of the stored format.
type Watermark struct {
	// Latest is the greatest time seen. The windows that end at Closed or before are final.
	Latest int64 `json:"latest"`
	Closed int64 `json:"closed"`
	// Lap is what Latest was at the last write that was not Behind.
	Lap int64 `json:"lap"`
	// Late counts the rows that came, went or changed after a window of theirs had closed.
	Late int64 `json:"late"`
}

// Time is NULL before the first row.
func (w Watermark) Time() value.Value { return value.Value{Int: w.Closed, Null: w.Closed == unmarked} }

// WatermarkOf returns false for a view that has none.
func WatermarkOf(ctx context.Context, statement *txn.Statement, view *catalog.Table) (mark Watermark, known bool, err error) {
	if len(view.Stages) > 0 {
		known, err = recall(ctx, statement, memory{view.Stages[len(view.Stages)-1].Stored()}.name(watermarkName), &mark)
	}
	return mark, known, err
}

// Progress is how far the source that writes has come. While it is behind, the rows of a partition that has not had its turn
// would be late if windows closed.
type Progress uint8

// The kinds of progress.
const (
	CaughtUp Progress = iota
	Behind
	// Lapped is behind, but past all that was waiting when the source was last CaughtUp or Lapped.
	Lapped
)

type progressKey struct{}

// WithProgress tells the views that a source's write reaches.
func WithProgress(ctx context.Context, p Progress) context.Context {
	return context.WithValue(ctx, progressKey{}, p)
}

// closing stores the rows that a query had for each window when it closed, with their lineage. Its first input is the query,
// whose own stages take in late rows, and its second is the window's input.
type closing struct {
	*algebra
	memory
	query  plan.Node
	window *timewindow.Window
	// bound is the position of the window's start among the query's columns, or of its end.
	bound int
	isEnd bool
	delay int64
	warn  func(lateRows int64)
}

// Describe implements plan.Source.
func (*closing) Describe(*plan.Scan) string { return "the windows that have closed" }

func (f *flattener) emitted(c *closing) plan.Node {
	c.algebra, f.closing = f.algebra, c
	rows := f.traced(c.query)
	f.closing = nil
	input := f.traced(c.window.Input)
	if f.Err != nil {
		return nil
	}
	stage := f.addOperator(c, rows, input)
	c.table = stage.source
	return leading(stage.scan(), len(c.query.Output()))
}

func (*closing) strategy() Strategy { return Closing }

func (c *closing) load(ctx context.Context, statement *txn.Statement) (mark Watermark, built bool, err error) {
	mark = Watermark{Latest: unmarked, Closed: unmarked, Lap: unmarked}
	built, err = recall(ctx, statement, c.name(watermarkName), &mark)
	return mark, built, err
}

// timesOf returns nil for no rows of the window's input.
func (c *closing) timesOf(rows plan.Node) plan.Node {
	if rows == nil {
		return nil
	}
	return project(rows, rows.Output()[c.window.Time])
}

// advanced takes in some times, which may be nil.
func (c *closing) advanced(ctx context.Context, statement *txn.Statement, mark Watermark, times plan.Node) (Watermark, error) {
	if times != nil {
		latest, err := c.totals(ctx, statement, times, c.aggregate("max", c.Convert(times.Output()[0], instantType)))
		if err != nil {
			return mark, err
		}
		if !latest[0].Null {
			mark.Latest = max(mark.Latest, latest[0].Int)
		}
	}
	switch progress, _ := ctx.Value(progressKey{}).(Progress); progress {
	case CaughtUp:
		mark.Closed, mark.Lap = max(mark.Closed, mark.Latest-c.delay), mark.Latest
	case Lapped:
		mark.Closed, mark.Lap = max(mark.Closed, mark.Lap-c.delay), mark.Latest
	case Behind:
	}
	return mark, nil
}

// between keeps the query's rows for the windows that end after one mark, and at or before another.
func (c *closing) between(rows plan.Node, from, to int64) plan.Node {
	var end plan.Expr = rows.Output()[c.bound]
	if !c.isEnd {
		end = c.Keep(c.window.EndOf(end))
	}
	return c.closedBy(c.later(rows, end, from), end, to)
}

func (c *closing) closedBy(rows plan.Node, end plan.Expr, mark int64) plan.Node {
	return &plan.Filter{Input: rows, Predicate: c.Call(plan.OpLessEqual, end, instant(max(mark, unmarked+1)))}
}

func (c *closing) whole(inputs []plan.Node) plan.Node {
	return postponed(func(ctx context.Context, statement *txn.Statement) (plan.Node, error) {
		mark, built, err := c.load(ctx, statement)
		if err == nil && !built {
			if mark, err = c.advanced(ctx, statement, mark, c.timesOf(inputs[1])); err == nil {
				err = remember(ctx, statement, c.name(watermarkName), mark)
			}
		}
		return c.between(inputs[0], unmarked, mark.Closed), err
	}).orderedBy(c.bound, storage.FieldsOf(inputs[0].Output()))
}

func (c *closing) revise(ctx context.Context, r revision) (stale, fresh plan.Node, err error) {
	old, _, err := c.load(ctx, r.statement)
	if err != nil {
		return nil, nil, err
	}
	mark, err := c.advanced(ctx, r.statement, old, c.timesOf(r.added(1)))
	if err != nil {
		return nil, nil, err
	}
	var late [2]int64
	for i, rows := range []plan.Node{r.added(1), r.removed(1)} {
		if late[i], err = c.countLate(ctx, r.statement, c.timesOf(rows), old.Closed); err != nil {
			return nil, nil, err
		}
	}
	if rows := max(late[0], late[1]); rows > 0 { // An update is in both.
		mark.Late += rows
		c.warn(rows)
	}
	if mark.Closed > old.Closed {
		fresh = c.between(r.whole(0), old.Closed, mark.Closed)
	}
	// A row that leaves an open session may split off a part that is already over.
	if parts := r.added(0); c.window.IsSession() && parts != nil && r.removed(1) != nil {
		fresh = unionAll(fresh, c.between(parts, unmarked, old.Closed))
	}
	return nil, fresh, remember(ctx, r.statement, c.name(watermarkName), mark)
}

// countLate counts the times, which may be nil, that are in a closed window.
func (c *closing) countLate(ctx context.Context, statement *txn.Statement, times plan.Node, closed int64) (int64, error) {
	if times == nil || closed == unmarked {
		return 0, nil
	}
	early := c.closedBy(times, times.Output()[0], closed)
	var late plan.Node = &plan.Group{Input: early, Keys: nullable(outputs(times)...), Aggregates: nullable(c.aggregate("count"))}
	if c.window.IsSession() {
		late = c.closedBy(late, c.Keep(c.window.EndOf(late.Output()[0])), closed)
	} else {
		window := *c.window
		window.Time = 0
		late = c.inWindows(&window, late)
		late = &plan.Distinct{Input: leading(c.closedBy(late, late.Output()[len(late.Output())-1], closed), 2)}
	}
	total, err := c.totals(ctx, statement, late, c.aggregate("sum", late.Output()[1]))
	if err != nil || total[0].Null {
		return 0, err
	}
	return int64(total[0].Decimal.LowBits()), nil
}
