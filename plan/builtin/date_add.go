package builtin

import (
	"strconv"
	"strings"

	"bourse/plan"
	"bourse/plan/calendar"
	"bourse/plan/ducksql"
	"bourse/plan/value"
	"bourse/sqlerr"
)

func init() {
	for names, sign := range map[string]int64{"date_add adddate": 1, "date_sub subdate": -1} {
		define(names, 2, 3, func(b *builder) plan.Expr {
			unit := textLiteral("day")
			if len(b.args) == 3 {
				unit = b.args[2]
			}
			return b.addInterval(b.args[0], b.args[1], b.intervalUnit(unit), sign)
		})
	}
	define("timestampadd", 3, 3, func(b *builder) plan.Expr {
		return b.addInterval(b.args[2], b.args[1], b.intervalUnit(b.args[0]), 1)
	})
	define("addtime", 2, 2, func(b *builder) plan.Expr { return b.addTime(b.args[0], 1) })
	define("subtime", 2, 2, func(b *builder) plan.Expr { return b.addTime(b.args[0], -1) })
	define("timestamp", 1, 2, func(b *builder) plan.Expr {
		start := asDateTime(b, b.args[0])
		if len(b.args) == 1 {
			return start
		}
		return b.addTime(start, 1)
	})
}

// stride is a move in time: count steps, forwards or backwards by sign.
type stride struct {
	count plan.Expr
	step  calendar.Interval
	sign  int64
	// scale is how many digits of a second it has.
	scale int
}

const stridePrefix = "add_"

// isMovedText reports whether e is a text that was moved by an interval. Where a number is wanted it is a date.
func isMovedText(e plan.Expr) bool {
	call, ok := e.(*plan.Call)
	return ok && call.Result.Kind == value.Text && strings.HasPrefix(call.Name, stridePrefix)
}

// asNumeral leaves only the digits of a moved text, and leaves anything else alone.
func asNumeral(b *builder, e plan.Expr) plan.Expr {
	if !isMovedText(e) {
		return e
	}
	return b.scalar(spec{name: "date_digits", result: e.Type(), kernel: changesText(strings.NewReplacer("-", "", " ", "", ":", "").Replace)}, e)
}

// name tells apart the calls whose arguments are the same.
func (s stride) name() string {
	return form(stridePrefix+"%d_months_%d_microseconds", s.sign*s.step.Months, s.sign*s.step.Micros)
}

func (s stride) times(count int64) (calendar.Interval, bool) { return s.step.Times(s.sign * count) }

func (b *builder) strideOf(amount plan.Expr, unit calendar.Unit, sign int64) stride {
	s := stride{step: unit.Smallest(), sign: sign}
	switch {
	case len(unit) > 1:
		s.step = calendar.Interval{Months: min(s.step.Months, 1), Micros: min(s.step.Micros, 1)}
		s.count = b.scalar(spec{
			name: "interval_" + unit[0].Name + "_" + unit[len(unit)-1].Name, result: value.BigInt, nulls: mayBeNull,
			kernel: func(args []value.Value) (value.Value, error) {
				if length, valid := unit.Parse(args[0].Text); valid {
					return value.OfInt(length.Months + length.Micros), nil
				}
				return b.dateOverflow()
			},
		}, asString(b, amount))
	case s.step.Micros == calendar.Second && secondsScale(amount) > 0:
		s.step.Micros, s.scale, s.count = 1, secondsScale(amount), b.wholeMicros(asNumber(b, amount))
	default:
		s.count = asInt(b, amount)
	}
	if unit.Smallest().Micros == 1 {
		s.scale = value.MaxTimeScale
	}
	return s
}

// wholeMicros is asMicros, but drops the digits that asMicros would round.
func (b *builder) wholeMicros(seconds plan.Expr) plan.Expr {
	t := seconds.Type()
	return b.scalar(spec{name: "whole_microseconds", result: value.BigInt, kernel: givesInt(func(args []value.Value) int64 {
		digits := value.Format(args[0], t)
		if t.IsFloat() {
			digits = strconv.FormatFloat(args[0].Float, 'f', -1, 64)
		}
		whole, fraction, _ := strings.Cut(digits, ".")
		micros, _ := strconv.ParseInt(whole+(fraction + "000000")[:value.MaxTimeScale], 10, 64) // It clamps what is too large.
		return micros
	})}, seconds)
}

func (b *builder) addInterval(start, amount plan.Expr, unit calendar.Unit, sign int64) plan.Expr {
	s, t := b.strideOf(amount, unit, sign), start.Type()
	switch {
	case t.Kind == value.Date && !unit.HasTime():
		return b.moveDate(start, s, t)
	case t.Kind == value.Time && (!unit.HasDate() || unit.Smallest().Micros == 1):
		return b.scalar(spec{name: s.name(), result: clockType(max(t.Scale, s.scale)), nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
			length, fits := s.times(args[1].Int)
			if moved := args[0].Int + length.Micros; fits && max(moved, -moved) <= calendar.MaxTime {
				return value.OfInt(moved), nil
			}
			return b.dateOverflow()
		}}, start, s.count)
	case t.IsTemporal():
		return b.moveDate(asDated(b, start), s, value.DateTimeType(max(t.Scale, s.scale)))
	}
	start = asReadable(b, start)
	t, name := start.Type(), s.name()
	if unit.HasTime() {
		name += "_with_time"
	}
	return b.scalar(spec{name: name, result: temporalTextType, nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
		read, err := b.readTemporal(args[0], t, true)
		if read.kind == value.Null || err != nil {
			return value.NullValue, err
		}
		if unit.HasTime() {
			read.kind = value.DateTime
		}
		return b.movedText(read, s, args[1].Int)
	}}, start, s.count)
}

func (b *builder) movedText(start temporal, s stride, count int64) (value.Value, error) {
	length, fits := s.times(count)
	if moved, inside := length.AddTo(start.micros); fits && inside {
		return temporal{start.kind, moved}.text(), nil
	}
	return b.dateOverflow()
}

// moveDate moves a DATE by whole days or months, or a DATETIME by anything.
func (b *builder) moveDate(start plan.Expr, s stride, result value.Type) plan.Expr {
	unit := int64(1)
	if result.Kind == value.Date {
		unit = calendar.Day
	}
	return b.scalar(spec{name: s.name(), result: result, nulls: mayBeNull, form: b.moveForm(s, result), kernel: func(args []value.Value) (value.Value, error) {
		length, fits := s.times(args[1].Int)
		if moved, inside := length.AddTo(args[0].Int * unit); fits && inside {
			return value.OfInt(moved / unit), nil
		}
		return b.dateOverflow()
	}}, start, s.count)
}

func (b *builder) moveForm(s stride, result value.Type) string {
	moved, first := form("$1 + to_microseconds($2 * %d)", s.sign*s.step.Micros), calendar.FirstOfYearOne
	switch {
	case s.step.Months != 0:
		moved, first = castForm(form("$1 + to_months(CAST($2 * %d AS INTEGER))", s.sign*s.step.Months), result), calendar.Earliest
	case result.Kind == value.Date:
		moved = form("$1 + CAST($2 * %d AS INTEGER)", s.sign*s.step.Micros/calendar.Day)
	}
	last := calendar.Latest
	if result.Kind == value.Date {
		first, last = first/calendar.Day, value.MaxDate
	}
	overflow := "NULL"
	if b.Strict {
		overflow = form("CASE WHEN $1 IS NOT NULL THEN %s END", ducksql.Fail(sqlerr.DateOverflow, ducksql.Text(dateOverflowMessage)))
	}
	return form("CASE WHEN $2 NOT BETWEEN -%[1]d AND %[1]d THEN %[2]s WHEN %[3]s NOT BETWEEN %[4]s AND %[5]s THEN %[2]s ELSE %[3]s END",
		s.step.MostSteps(), overflow, moved, ducksql.Literal(value.OfInt(first), result), ducksql.Literal(value.OfInt(last), result))
}

// asDuration reads a TIME as microseconds. What has a date is NULL.
func asDuration(b *builder, e plan.Expr) plan.Expr {
	e = asReadable(b, e)
	t := e.Type()
	s := spec{name: "signed_duration", result: value.BigInt, nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
		read, err := b.readTemporal(args[0], t, false)
		if read.kind != value.Time {
			return value.NullValue, err
		}
		return value.OfInt(read.micros), err
	}}
	if t.Kind == value.Time {
		s.form = "$1"
	}
	return b.scalar(s, e)
}

// addTime adds the second argument to start.
func (b *builder) addTime(start plan.Expr, sign int64) plan.Expr {
	s := stride{count: asDuration(b, b.args[1]), step: calendar.Interval{Micros: 1}, sign: sign, scale: clockScaleOf(b.args[1])}
	start = asReadable(b, start)
	t, result := start.Type(), temporalTextType
	switch {
	case t.HasDate():
		return b.moveDate(asDated(b, start), s, value.DateTimeType(max(t.Scale, s.scale)))
	case t.Kind == value.Time:
		result = clockType(max(t.Scale, s.scale))
	}
	return b.scalar(spec{result: result, nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
		read, err := b.readTemporal(args[0], t, false)
		switch {
		case read.kind == value.Null || err != nil:
			return value.NullValue, err
		case read.kind != value.Time:
			return b.movedText(read, s, args[1].Int)
		}
		sum, err := b.clampedTime(read.micros + sign*args[1].Int)
		if t.Kind != value.Time {
			sum = temporal{value.Time, sum.Int}.text()
		}
		return sum, err
	}}, start, s.count)
}
