package builtin

import (
	"time"

	"bourse/plan"
	"bourse/plan/calendar"
	"bourse/plan/value"
)

// daysBefore1970 is TO_DAYS('1970-01-01').
const daysBefore1970 = -value.MinDate

func init() {
	defineDatePart("year", "year($1)", time.Time.Year)
	defineDatePart("quarter", "quarter($1)", func(t time.Time) int { return (int(t.Month()) + 2) / 3 })
	defineDatePart("month", "month($1)", func(t time.Time) int { return int(t.Month()) })
	defineDatePart("day dayofmonth", "day($1)", time.Time.Day)
	defineDatePart("dayofyear", "dayofyear($1)", time.Time.YearDay)
	defineDatePart("dayofweek", "dayofweek($1) + 1", func(t time.Time) int { return int(t.Weekday()) + 1 })
	defineDatePart("weekday", "isodow($1) - 1", func(t time.Time) int { return (int(t.Weekday()) + 6) % 7 })
	defineDateName("dayname", func(t time.Time) string { return t.Weekday().String() })
	defineDateName("monthname", func(t time.Time) string { return t.Month().String() })
	define("week", 1, 2, func(b *builder) plan.Expr { return b.weekNumber(int64(b.WeekFormat), false) })
	define("weekofyear", 1, 1, func(b *builder) plan.Expr { return b.weekNumber(calendar.ISOWeekMode, false) })
	define("yearweek", 1, 2, func(b *builder) plan.Expr { return b.weekNumber(0, true) })
	for _, name := range []string{"hour", "minute", "second", "microsecond"} {
		define(name, 1, 1, func(b *builder) plan.Expr {
			unit, _ := calendar.ParseUnit(name)
			length := b.scalar(spec{name: "duration", result: value.BigInt, form: "abs($1)", kernel: givesInt(func(args []value.Value) int64 {
				return max(args[0].Int, -args[0].Int)
			})}, asClock(b, b.args[0]))
			return b.clockDigits(name, unit, length, plan.Integer(0))
		})
	}
	define("extract", 2, 2, buildExtract)
	define("to_days", 1, 1, func(b *builder) plan.Expr { return b.sinceYearZero(calendar.Day) })
	define("to_seconds", 1, 1, func(b *builder) plan.Expr { return b.sinceYearZero(calendar.Second) })
	define("time_to_sec", 1, 1, func(b *builder) plan.Expr {
		return b.scalar(spec{result: value.BigInt, form: form("$1 // %d", calendar.Second), kernel: givesInt(func(args []value.Value) int64 {
			return args[0].Int / calendar.Second
		})}, b.take(asClock)...)
	})
}

func dayAt(v value.Value) time.Time { return calendar.At(v.Int * calendar.Day) }

func (b *builder) datePart(name string, date plan.Expr, sql string, part func(time.Time) int) plan.Expr {
	return b.scalar(spec{name: name, result: value.BigInt, form: sql, kernel: givesInt(func(args []value.Value) int64 {
		return int64(part(dayAt(args[0])))
	})}, asDay(b, date))
}

func defineDatePart(names, sql string, part func(time.Time) int) {
	define(names, 1, 1, func(b *builder) plan.Expr { return b.datePart(b.name, b.args[0], sql, part) })
}

func defineDateName(name string, part func(time.Time) string) {
	simple(name, value.VarChar(9), name+"($1)", givesText(func(args []value.Value) string { return part(dayAt(args[0])) }), asDay)
}

func (b *builder) weekNumber(defaultMode int64, withYear bool) plan.Expr {
	var mode plan.Expr = plan.Integer(defaultMode)
	if len(b.args) == 2 {
		mode = asInt(b, b.args[1])
	}
	s := spec{result: value.BigInt, nulls: seesNull, kernel: func(args []value.Value) (value.Value, error) {
		bits := 0
		if !args[1].Null {
			bits = int(args[1].Int & 7)
		}
		if withYear {
			bits |= calendar.WeekOfOwnYear
		}
		year, week := calendar.Week(dayAt(args[0]), bits)
		if withYear {
			week += 100 * year
		}
		return intOrNull(int64(week), !args[0].Null)
	}}
	switch known, _ := constant(mode); {
	case known.Null:
	case withYear && known.Int|calendar.WeekOfOwnYear == calendar.ISOWeekMode:
		s.form = "isoyear($1) * 100 + week($1)"
	case known.Int == calendar.ISOWeekMode:
		s.form = "week($1)"
	}
	return b.scalar(s, asDay(b, b.args[0]), mode)
}

func buildExtract(b *builder) plan.Expr {
	unit, from := b.intervalUnit(b.args[0]), b.args[1]
	name := "extract_" + unit[0].Name + "_" + unit[len(unit)-1].Name
	switch {
	case !unit.HasTime() && len(unit) == 1:
		return b.call(unit[0].Name, from)
	case !unit.HasTime():
		return b.datePart(name, from, "year($1) * 100 + month($1)", func(t time.Time) int { return t.Year()*100 + int(t.Month()) })
	case !unit.HasDate():
		return b.clockDigits(name, unit, asClock(b, from), plan.Integer(0))
	case from.Type().HasDate():
		return b.clockDigits(name, unit[1:], asClock(b, from), b.call("day", from))
	}
	from = asReadable(b, from)
	t := from.Type()
	return b.scalar(spec{name: name, result: value.BigInt, nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
		read, err := b.readTemporal(args[0], t, false)
		switch read.kind {
		case value.Null:
			return value.NullValue, err
		case value.Time:
			return value.OfInt(packClock(0, read.micros, unit[1:])), err
		default:
			return value.OfInt(packClock(int64(calendar.At(read.micros).Day()), calendar.TimeOfDay(read.micros), unit[1:])), err
		}
	}}, from)
}

// clockFieldShape returns how many of a field make the next larger one, and the power of ten that its digits take.
func clockFieldShape(field calendar.Field) (count, room int64) {
	switch field.Micros {
	case 1:
		return calendar.Second, calendar.Second
	case calendar.Hour:
		return 1000, 100 // The hours of a TIME run past a day.
	default:
		return 60, 100
	}
}

// packClock writes the fields of a time after the digits of day.
func packClock(day, micros int64, fields calendar.Unit) int64 {
	for _, field := range fields {
		count, room := clockFieldShape(field)
		day = day*room + micros/field.Micros%count
	}
	return day
}

func (b *builder) clockDigits(name string, fields calendar.Unit, clock, day plan.Expr) plan.Expr {
	sql := "$2"
	for _, field := range fields {
		count, room := clockFieldShape(field)
		sql = form("(%s) * %d + $1 // %d %% %d", sql, room, field.Micros, count)
	}
	return b.scalar(spec{name: name, result: value.BigInt, form: sql, kernel: givesInt(func(args []value.Value) int64 {
		return packClock(args[1].Int, args[0].Int, fields)
	})}, clock, day)
}

// sinceYearZero counts from the day before 0000-01-01, in MySQL's calendar, whose year 0 has no leap day.
func (b *builder) sinceYearZero(unit int64) plan.Expr {
	const firstMarch = calendar.Earliest + 60*calendar.Day
	return b.scalar(spec{
		result: value.BigInt,
		form:   form("(epoch_us($1) + %d + CAST(epoch_us($1) < %d AS BIGINT) * %d) // %d", -calendar.Earliest, firstMarch, calendar.Day, unit),
		kernel: givesInt(func(args []value.Value) int64 {
			return (args[0].Int - calendar.Earliest + value.OfBool(args[0].Int < firstMarch).Int*calendar.Day) / unit
		}),
	}, asDated(b, b.args[0]))
}
