package rewrite

import (
	"math"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/calendar"
	"bourse/plan/value"
)

// bounds are the moments from one up to, but not with, another.
type bounds struct{ from, to int64 }

var unbounded = bounds{math.MinInt64, math.MaxInt64}

// interval says that a date or a time lies within bounds.
type interval struct {
	subject plan.Expr
	bounds
}

// intervalOf reads the comparison of a date or a time with a constant.
func intervalOf(e plan.Expr) (interval, bool) {
	call := callNamed(e, plan.OpEqual, plan.OpLess, plan.OpLessEqual, plan.OpGreater, plan.OpGreaterEqual)
	if call == nil || !call.Args[0].Type().HasDate() {
		return interval{}, false
	}
	operator, moment, limit := call.Name, call.Args[0], call.Args[1]
	if _, isConstant, _ := builtin.Fold(moment); isConstant {
		operator, moment, limit = mirrored[operator], limit, moment
	}
	v, isConstant, err := builtin.Fold(limit)
	if limit.Type().Kind == value.Date {
		v.Int *= calendar.Day
	}
	if !isConstant || err != nil || v.Null || v.Int < calendar.Earliest {
		return interval{}, false
	}
	subject, steps := subjectOf(moment)
	atLeast, above := ceiling(steps, v.Int), ceiling(steps, v.Int+1)
	return interval{subject, map[string]bounds{
		plan.OpEqual: {atLeast, above}, plan.OpGreaterEqual: {atLeast, unbounded.to}, plan.OpGreater: {above, unbounded.to},
		plan.OpLess: {unbounded.from, atLeast}, plan.OpLessEqual: {unbounded.from, above},
	}[operator]}, true
}

// ceiling returns the first start of a bucket that is not before a moment, or else the end of the calendar.
func ceiling(buckets calendar.Buckets, moment int64) int64 {
	start := buckets.Start(moment)
	if start == moment {
		return moment
	}
	if next, ok := buckets.Width.AddTo(start); ok {
		return next
	}
	return calendar.Latest + 1
}

// whole returns the bounds of the buckets that lie wholly within b.
func (b bounds) whole(buckets calendar.Buckets) bounds {
	if b.from != unbounded.from {
		b.from = ceiling(buckets, b.from)
	}
	if b.to != unbounded.to {
		b.to = buckets.Start(b.to)
	}
	return b
}

// span is a range that cuts buckets. The cells give the whole buckets in it, and the base rows the rest.
type span struct {
	interval
	grain *grain
}

// takeEdges reports whether the base rows can make up for a predicate that the cells cannot decide.
func (m *match) takeEdges(predicate plan.Expr) bool {
	cut, ok := intervalOf(predicate)
	if !ok {
		return false
	}
	var finest *grain
	for _, g := range m.grains {
		if g.subject == m.ours.sign(cut.subject) && (finest == nil || lengthOf(g.buckets) < lengthOf(finest.buckets)) {
			finest = g
		}
	}
	if m.span != nil {
		cut.bounds = bounds{max(cut.from, m.span.from), min(cut.to, m.span.to)}
	}
	if finest == nil || m.span != nil && m.span.grain != finest {
		return false
	}
	m.span = &span{cut, finest}
	return true
}

func lengthOf(buckets calendar.Buckets) int64 {
	_, longest := buckets.Width.Lengths()
	return longest
}

// keepWholeBuckets leaves out the cells that the range cuts or misses.
func (m *match) keepWholeBuckets() {
	whole := m.span.whole(m.span.grain.buckets)
	if whole.from >= whole.to || whole.from > calendar.Latest || whole.to <= calendar.Earliest || m.span.to == calendar.Latest+1 {
		m.refuse("the range of %s holds none of its buckets whole", m.rewriter.Describe(m.span.subject))
		return
	}
	m.conditions = append(m.conditions, m.within(m.startOf(m.span.grain, m.span.subject), whole)...)
}

func (m *match) within(moment plan.Expr, b bounds) (conditions []plan.Expr) {
	if b.from != unbounded.from {
		conditions = append(conditions, m.compared(moment, plan.OpGreaterEqual, b.from))
	}
	if b.to != unbounded.to {
		conditions = append(conditions, m.compared(moment, plan.OpLess, b.to))
	}
	return conditions
}

// compared keeps to the moment's own type, so that a scan can skip blocks.
func (m *match) compared(moment plan.Expr, operator string, micros int64) plan.Expr {
	if moment.Type().Kind == value.Date {
		micros /= calendar.Day
	}
	return m.Call(operator, moment, plan.NewLiteral(value.OfInt(micros), moment.Type()))
}

// edgeConditions choose the base rows that are in the range, but in none of its whole buckets.
func (m *match) edgeConditions() []plan.Expr {
	s, whole := m.span, m.span.whole(m.span.grain.buckets)
	var edges []plan.Expr
	if s.from < whole.from {
		edges = append(edges, m.compared(s.subject, plan.OpLess, whole.from))
	}
	if whole.to < s.to {
		edges = append(edges, m.compared(s.subject, plan.OpGreaterEqual, whole.to))
	}
	return append(m.within(s.subject, s.bounds), m.Call(plan.OpOr, edges...))
}

// edgeShare returns how many buckets' worth of time the edges take.
func (s *span) edgeShare() float64 {
	whole := s.whole(s.grain.buckets)
	return float64(whole.from-s.from+(s.to-whole.to)) / float64(lengthOf(s.grain.buckets))
}
