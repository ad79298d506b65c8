package builtin

import (
	"math"

	"bourse/plan"
	"bourse/plan/calendar"
	"bourse/plan/value"
)

const (
	shiftName       = "shift"
	shiftMonthsName = "shift_months"
)

// Shift moves a DATETIME by count steps, where count is a BIGINT from least to most. It stops at the ends of the calendar.
func (c *Context) Shift(moment plan.Expr, step calendar.Interval, count plan.Expr, least, most int64) (plan.Expr, error) {
	b := c.builder(shiftName)
	result := value.DateTimeType(max(moment.Type().Scale, calendar.Buckets{Width: step}.Scale()))
	last := calendar.Latest - calendar.Latest%int64(math.Pow10(value.MaxTimeScale-result.Scale))
	moved := form("to_microseconds($2 * %d)", step.Micros)
	if step.Months != 0 {
		b.name, moved = shiftMonthsName, form("to_months(CAST($2 * %d AS INTEGER))", step.Months)
	}
	shortest, longest := step.Lengths()
	bound := func(micros int64) plan.Expr { return plan.Integer(micros) }
	return b.finish(b.scalar(spec{
		result: result,
		form: form("CASE WHEN $1 + %[1]s > make_timestamp(%[2]d) THEN make_timestamp(%[2]d) "+
			"WHEN $1 + %[1]s < make_timestamp(%[3]d) THEN make_timestamp(%[3]d) ELSE $1 + %[1]s END", moved, last, calendar.Earliest),
		kernel: givesInt(func(args []value.Value) int64 {
			distance, _ := step.Times(args[1].Int)
			reached, _ := distance.AddTo(args[0].Int)
			return min(max(reached, calendar.Earliest), last)
		}),
	}, moment, count, bound(min(least*shortest, least*longest)), bound(max(most*shortest, most*longest))))
}

// ShiftOf returns what a call of Shift moves, and the least and most microseconds by which it does.
func ShiftOf(call *plan.Call) (moment plan.Expr, least, most int64, ok bool) {
	if call.Name != shiftName && call.Name != shiftMonthsName {
		return nil, 0, 0, false
	}
	return call.Args[0], call.Args[2].(*plan.Literal).Value.Int, call.Args[3].(*plan.Literal).Value.Int, true
}
