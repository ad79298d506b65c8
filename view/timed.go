package view

import (
	"context"
	"encoding/json"
	"slices"

	"bourse/currency"
	"bourse/plan"
	"bourse/plan/calendar"
	"bourse/plan/timewindow"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/txn"
)

// timed makes a stage of a node that follows time, and returns false for any other.
func (f *flattener) timed(node plan.Node) (plan.Node, bool) {
	if i := slices.IndexFunc(f.windows, func(w *timewindow.Window) bool { return w.Node == node && w.IsSession() }); i >= 0 {
		return f.sessioned(f.windows[i]), true
	}
	scan, ok := node.(*plan.Scan)
	if !ok {
		return nil, false
	}
	switch source := scan.Source.(type) {
	case *closing:
		return f.emitted(source), true
	case *currency.Sheets:
		return f.operate(rateSheets{source}, source.Rates), true
	case IndexSource:
		if live, inputs := source.LiveIndex(); live != nil {
			return f.indexed(scan, live, inputs), true
		}
	}
	return nil, false
}

var instantType = value.DateTimeType(value.MaxTimeScale)

// unmarked is before every time.
const unmarked = calendar.Earliest - 1

func instant(micros int64) plan.Expr { return plan.NewLiteral(value.OfInt(micros), instantType) }

// later keeps the rows of a flat plan in which a time is after a mark, and skips blocks by it.
func (a *algebra) later(rows plan.Node, time plan.Expr, mark int64) plan.Node {
	if mark == unmarked {
		return rows
	}
	time = a.Convert(time, instantType)
	rows = a.bounded(rows, time, span{value.OfInt(mark), value.NullValue})
	return &plan.Filter{Input: rows, Predicate: a.Call(plan.OpGreater, time, instant(mark))}
}

func (a *algebra) inWindows(w *timewindow.Window, rows plan.Node) plan.Node {
	windowed, err := w.Over(rows)
	if err != nil {
		a.Keep(nil, err)
		return rows
	}
	return windowed
}

// memory is the values that a stage keeps beside its rows. They go when its table does.
type memory struct{ table *plan.Stored }

func (m memory) name(key string) string { return txn.StatePrefix(m.table) + key }

// recall returns false if the value was never stored.
func recall[T any](ctx context.Context, statement *txn.Statement, name string, into *T) (bool, error) {
	body, err := statement.State(ctx, name)
	if body == nil {
		return false, err
	}
	return true, json.Unmarshal(body, into)
}

func remember[T any](ctx context.Context, statement *txn.Statement, name string, v T) error {
	body, err := json.Marshal(v)
	if err != nil {
		return err
	}
	return statement.SetState(ctx, name, body)
}

// postponed is a plan that is chosen when the statement runs.
type postponed func(ctx context.Context, statement *txn.Statement) (plan.Node, error)

// Describe implements plan.Source.
func (postponed) Describe(*plan.Scan) string { return "a stage of a materialized view" }

// Expand implements txn.Expander.
func (p postponed) Expand(ctx context.Context, scan *plan.Scan, statement *txn.Statement) (plan.Node, error) {
	node, err := p(ctx, statement)
	if err != nil {
		return nil, err
	}
	return project(node, pick(outputs(node), scan.Fields)...), nil
}

// orderedBy reads the plan's rows in the order of one of its columns.
func (p postponed) orderedBy(position int, fields []storage.Field) plan.Node {
	scan := storage.NewScan(&p, fields)
	return &plan.Sort{Input: scan, Keys: []plan.SortKey{{Expr: scan.Columns[position]}}}
}

// totals aggregates all of some rows.
func (a *algebra) totals(ctx context.Context, statement *txn.Statement, rows plan.Node, aggregates ...plan.Expr) ([]value.Value, error) {
	if a.Err != nil {
		return nil, a.Err
	}
	found, err := statement.Rows(ctx, &plan.Group{Input: rows, Aggregates: nullable(aggregates...)})
	if err != nil {
		return nil, err
	}
	return found[0], nil
}

// unshifted returns a span that holds the times that are in this one once they move by some microseconds. Near the ends of
// the calendar, where a shift stops short, it is open.
func (s span) unshifted(least, most int64) span {
	back := func(end value.Value, by int64) value.Value {
		moved := end.Int - by
		return value.Value{Int: moved, Null: end.Null || min(end.Int, moved) <= calendar.Earliest || max(end.Int, moved) > calendar.Latest-calendar.Second}
	}
	if s = (span{back(s.least, most), back(s.greatest, least)}); s.least.Null && s.greatest.Null {
		return unbounded
	}
	return s
}
