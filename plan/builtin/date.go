package builtin

import (
	"strings"

	"bourse/plan"
	"bourse/plan/calendar"
	"bourse/plan/value"
	"bourse/sqlerr"
)

func init() {
	define("date", 1, 1, func(b *builder) plan.Expr { return asDay(b, b.args[0]) })
	define("time", 1, 1, func(b *builder) plan.Expr { return asClock(b, b.args[0]) })
}

func clockType(scale int) value.Type { return value.Type{Kind: value.Time, Scale: scale} }

// microsPerDigit returns the microseconds that the last of scale digits of a second stands for.
func microsPerDigit(scale int) int64 {
	return [...]int64{1_000_000, 100_000, 10_000, 1000, 100, 10, 1}[scale]
}

// asDay reads an argument as a DATE, and drops its time of day without rounding.
func asDay(b *builder, e plan.Expr) plan.Expr {
	if e.Type().Kind == value.Date {
		return e
	}
	return b.scalar(spec{name: "date", result: value.DateType, form: "CAST($1 AS DATE)", kernel: givesInt(func(args []value.Value) int64 {
		return calendar.FloorDiv(args[0].Int, calendar.Day)
	})}, asDated(b, e))
}

// asDated reads an argument as a DATETIME, unless it is a TIMESTAMP.
func asDated(b *builder, e plan.Expr) plan.Expr {
	if e.Type().Kind == value.Timestamp {
		return e
	}
	return asDateTime(b, e)
}

// asClock is asTime, with a form for the time of day of a date.
func asClock(b *builder, e plan.Expr) plan.Expr {
	t := e.Type()
	if t.IsNumber() {
		return b.scalar(spec{name: "time", result: clockType(timeScale(e)), nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
			read, err := b.readTemporal(args[0], t, false)
			if read.kind == value.DateTime {
				read.micros = calendar.TimeOfDay(read.micros)
			}
			return value.Value{Int: read.micros, Null: read.kind == value.Null}, err
		}}, e)
	}
	if !t.HasDate() {
		return asTime(b, e)
	}
	return b.scalar(spec{
		name: "time", result: clockType(t.Scale), form: form("(epoch_us($1) + %d) %% %d", -calendar.Earliest, calendar.Day),
		kernel: givesInt(func(args []value.Value) int64 { return calendar.TimeOfDay(args[0].Int) }),
	}, asDated(b, e))
}

// asMicros reads a number of seconds as microseconds, rounded, and clamped far outside the calendar.
func asMicros(b *builder, e plan.Expr) plan.Expr {
	const mostSeconds = 999_999_999_999
	e = asNumber(b, e)
	from := e.Type()
	s := spec{name: "microseconds", result: value.BigInt, kernel: givesInt(func(args []value.Value) int64 {
		micros, _ := value.Convert(args[0], from, value.DecimalType(18, value.MaxTimeScale))
		return min(max(int64(micros.Decimal.LowBits()), -mostSeconds*calendar.Second), mostSeconds*calendar.Second)
	})}
	if widens(from, value.BigInt) {
		s.form = form("CASE WHEN $1 > %[1]d THEN %[1]d WHEN $1 < -%[1]d THEN -%[1]d ELSE $1 END * %d", mostSeconds, calendar.Second)
	}
	return b.scalar(s, e)
}

// secondsScale returns how many digits of a second a number of seconds has.
func secondsScale(e plan.Expr) int {
	if t := e.Type(); isExact(t) || t.IsTemporal() || t.Kind == value.Null {
		return min(t.Scale, value.MaxTimeScale)
	}
	return value.MaxTimeScale
}

// intervalUnit reads the literal that names a unit.
func (b *builder) intervalUnit(e plan.Expr) calendar.Unit {
	name, _ := constant(e)
	unit, known := calendar.ParseUnit(name.Text)
	if !known {
		b.fail(sqlerr.New(sqlerr.Syntax, "'%.64s' is not a unit of time", name.Text))
		unit, _ = calendar.ParseUnit("day")
	}
	return unit
}

// asReadable leaves an argument for readTemporal.
func asReadable(b *builder, e plan.Expr) plan.Expr {
	if e.Type().Kind == value.JSON {
		return b.call("json_unquote", e)
	}
	return e
}

// temporal is a value of a kind that is known only once it is read: Date, DateTime or Time, or Null if it is none.
type temporal struct {
	kind   value.Kind
	micros int64
}

// readTemporal takes a text or a number for a time, unless it has both a date and a time, or wantsDate is set.
func (b *builder) readTemporal(v value.Value, t value.Type, wantsDate bool) (temporal, error) {
	switch t.Kind {
	case value.Date:
		return temporal{value.Date, v.Int * calendar.Day}, nil
	case value.DateTime, value.Timestamp:
		return temporal{value.DateTime, v.Int}, nil
	case value.Time:
		return temporal{value.Time, v.Int}, nil
	}
	m, loss := value.MomentOf(v, t)
	read := temporal{value.DateTime, m.In(b.zone())}
	switch {
	case wantsDate && !m.HasClock:
		read.kind = value.Date
	case !wantsDate && (!m.HasClock || !looksLikeDateTime(value.Format(v, t))):
		var clock value.Value
		clock, loss = value.Convert(v, t, clockType(value.MaxTimeScale))
		if read = (temporal{value.Time, clock.Int}); loss == value.OutOfRange && t.IsNumber() {
			loss = value.Invalid
		}
	}
	if loss <= value.Rounded {
		return read, nil
	}
	problem := lossWarning(v, t, value.Type{Kind: read.kind})
	if loss == value.Invalid {
		read.kind = value.Null
	}
	return read, b.warn(problem)
}

// looksLikeDateTime tells a date and a time from a time with a fraction, whose parts would make a date too.
func looksLikeDateTime(text string) bool {
	const shortest = len("YYMMDDhhmmss")
	text = strings.TrimSpace(text)
	return len(text) >= shortest && (strings.ContainsAny(text, " T") || strings.Trim(text[:shortest], "0123456789") == "")
}

// text shows a fraction only if there is one, as functions do whose result is a date or a time by turns.
func (t temporal) text() value.Value {
	shown, v := value.Type{Kind: t.kind}, value.OfInt(t.micros)
	if t.kind == value.Date {
		v.Int = calendar.FloorDiv(t.micros, calendar.Day)
	} else if t.micros%calendar.Second != 0 {
		shown.Scale = value.MaxTimeScale
	}
	return value.OfText(value.Format(v, shown))
}

// temporalTextType is the type of temporal.text.
var temporalTextType = value.VarChar(29)

// clampedTime returns the nearest TIME.
func (b *builder) clampedTime(micros int64) (value.Value, error) {
	nearest := min(max(micros, -calendar.MaxTime), calendar.MaxTime)
	if nearest != micros {
		return value.OfInt(nearest), b.warn(sqlerr.New(sqlerr.WrongTemporal, "Truncated incorrect time value: a TIME is at most 838:59:59"))
	}
	return value.OfInt(micros), nil
}

const dateOverflowMessage = "Datetime function: datetime field overflow"

func (b *builder) dateOverflow() (value.Value, error) {
	return value.NullValue, b.warn(sqlerr.New(sqlerr.DateOverflow, dateOverflowMessage))
}
