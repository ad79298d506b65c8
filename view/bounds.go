package view

import (
	"context"
	"slices"
	"sort"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/calendar"
	"bourse/plan/value"
	"bourse/storage"
)

// span is a range that holds some values. An end that is NULL is open.
type span struct{ least, greatest value.Value }

var unbounded = span{value.NullValue, value.NullValue}

// isBoundable reports whether DuckDB's zone maps order a type as MySQL does.
func isBoundable(t value.Type) bool {
	return t.HasDate() || slices.Contains([]value.Kind{value.Int, value.Decimal, value.Time, value.Year}, t.Kind)
}

// spansOf returns the span of each field. One that has a NULL is unbounded.
func spansOf(ctx context.Context, rows storage.Source) ([]span, error) {
	spans, open := slices.Repeat([]span{unbounded}, len(rows.Fields)), make([]bool, len(rows.Fields))
	err := rows.Each(ctx, func(batch arrow.RecordBatch) error {
		for i, column := range batch.Columns() {
			t, s := rows.Fields[i].Type, &spans[i]
			if open[i] = open[i] || !isBoundable(t) || column.NullN() > 0; open[i] {
				*s = unbounded
				continue
			}
			for row := range column.Len() {
				v := storage.ValueAt(column, row)
				if s.least.Null || value.Compare(v, s.least, t) < 0 {
					s.least = v
				}
				if s.greatest.Null || value.Compare(v, s.greatest, t) > 0 {
					s.greatest = v
				}
			}
		}
		return nil
	})
	return spans, err
}

// bounded filters the scans behind e, so that they skip blocks. The result has the same columns as the flat plan, and the
// same rows in which e is within the span. Of the others it may have any.
func (a *algebra) bounded(node plan.Node, e plan.Expr, within span) plan.Node {
	if within == unbounded {
		return node
	}
	if call, ok := e.(*plan.Call); ok {
		subject, within := preimage(call, within)
		return a.bounded(node, subject, within)
	}
	column, _ := e.(*plan.Column)
	position := slices.Index(node.Output(), column)
	if position < 0 {
		return node
	}
	switch n := node.(type) {
	case *plan.Filter:
		return &plan.Filter{Input: a.bounded(n.Input, e, within), Predicate: n.Predicate}
	case *plan.Project:
		return &plan.Project{Input: a.bounded(n.Input, n.Items[position].Expr, within), Items: n.Items}
	case *plan.Join:
		// If this makes a left join pad a row, e is NULL in it, which no span holds.
		return &plan.Join{Kind: n.Kind, Left: a.bounded(n.Left, e, within), Right: a.bounded(n.Right, e, within), On: n.On}
	case *plan.Union:
		union := &plan.Union{Columns: n.Columns}
		for _, input := range n.Inputs {
			union.Inputs = append(union.Inputs, a.bounded(input, input.Output()[position], within))
		}
		return union
	}
	var limits []plan.Expr
	if !within.least.Null {
		limits = append(limits, a.Call(plan.OpGreaterEqual, e, plan.NewLiteral(within.least, e.Type())))
	}
	if !within.greatest.Null {
		limits = append(limits, a.Call(plan.OpLessEqual, e, plan.NewLiteral(within.greatest, e.Type())))
	}
	return &plan.Filter{Input: node, Predicate: a.Call(plan.OpAnd, limits...)}
}

// risingArgument returns the position of the date or time that a call rises with, or -1. When a zone's clocks go back
// it may fall, by at most slack.
func risingArgument(call *plan.Call) (position int, slack int64) {
	switch name := call.Name; {
	case name == "time_bucket":
		position = 1
	case strings.HasPrefix(name, "time_bucket in "):
		position, slack = 1, calendar.Day
	case name == "from_utc" && call.Form == "":
		slack = calendar.Day
	case name == "from_utc", name == "date", name == "year":
	case (name == plan.OpCast || name == "cast_value") && call.Result.HasDate():
	default:
		return -1, 0
	}
	if !call.Args[position].Type().HasDate() {
		return -1, 0
	}
	return position, slack
}

// preimage returns an argument of a call, and a span that holds it whenever the call's value is within another.
// It searches with the call's own kernel, so it knows nothing of buckets or calendars.
func preimage(call *plan.Call, within span) (plan.Expr, span) {
	if isBlock(call) {
		return idsIn(call, within)
	}
	if moment, least, most, ok := builtin.ShiftOf(call); ok {
		return moment, within.unshifted(least, most)
	}
	position, slack := risingArgument(call)
	if position < 0 {
		return call, unbounded
	}
	subject, first, last := call.Args[position], calendar.Earliest, calendar.Latest
	if subject.Type().Kind == value.Date {
		first, last = first/calendar.Day, last/calendar.Day
	}
	probe, known := *call, true
	probe.Args = slices.Clone(call.Args)
	firstAbove := func(limit int64) int64 {
		return first + int64(sort.Search(int(last-first), func(offset int) bool {
			probe.Args[position] = plan.NewLiteral(value.OfInt(first+int64(offset)), subject.Type())
			v, ok, err := builtin.Evaluate(&probe, nil)
			known = known && ok && err == nil && !v.Null
			return v.Int > limit
		}))
	}
	found := unbounded
	if !within.least.Null {
		found.least = value.OfInt(firstAbove(within.least.Int - slack - 1))
	}
	if !within.greatest.Null {
		found.greatest = value.OfInt(firstAbove(within.greatest.Int + slack))
	}
	// An end of the calendar bounds nothing.
	found.least.Null = found.least.Null || found.least.Int == first || found.least.Int == last
	found.greatest.Null = found.greatest.Null || found.greatest.Int == last
	if !known || found.least.Null && found.greatest.Null {
		return call, unbounded
	}
	return subject, found
}
