package builtin

import (
	"time"

	"bourse/plan"
	"bourse/plan/calendar"
	"bourse/plan/value"
)

func init() {
	simple("last_day", value.DateType, "last_day($1)", givesInt(func(args []value.Value) int64 {
		year, month, _ := dayAt(args[0]).Date()
		return calendar.Midnight(year, month+1, 0) / calendar.Day
	}), asDay)
	// MySQL gives a zero date for a day before the year 1, and Bourse has none.
	const firstDay, lastDay = calendar.FirstOfYearOne/calendar.Day + daysBefore1970, value.MaxDate + daysBefore1970
	simple("from_days", value.DateType,
		form("CASE WHEN $1 BETWEEN %d AND %d THEN make_date(CAST($1 - %d AS INTEGER)) END", firstDay, lastDay, daysBefore1970),
		func(args []value.Value) (value.Value, error) {
			return intOrNull(args[0].Int-daysBefore1970, args[0].Int >= firstDay && args[0].Int <= lastDay)
		}, asInt)
	simple("makedate", value.DateType, "", func(args []value.Value) (value.Value, error) {
		year, day := args[0].Int, args[1].Int
		if year < 0 || year > calendar.MaxYear || day < 1 || day > lastDay {
			return value.NullValue, nil
		}
		date := calendar.Midnight(calendar.FullYear(int(year)), time.January, int(day)) / calendar.Day
		return intOrNull(date, date <= value.MaxDate)
	}, asInt, asInt)
	define("maketime", 3, 3, buildMakeTime)
	define("sec_to_time", 1, 1, func(b *builder) plan.Expr {
		return b.scalar(spec{result: clockType(secondsScale(b.args[0])), kernel: func(args []value.Value) (value.Value, error) {
			return b.clampedTime(args[0].Int)
		}}, b.take(asMicros)...)
	})
}

func buildMakeTime(b *builder) plan.Expr {
	const tooManyHours = 1000
	taken := b.take(asInt, asInt, asMicros)
	return b.scalar(spec{result: clockType(secondsScale(b.args[2])), nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
		hours, minutes, micros := min(max(args[0].Int, -tooManyHours), tooManyHours), args[1].Int, args[2].Int
		if minutes < 0 || minutes > 59 || micros < 0 || micros >= calendar.Minute {
			return value.NullValue, nil
		}
		if micros += minutes * calendar.Minute; hours < 0 {
			micros = -micros
		}
		return b.clampedTime(hours*calendar.Hour + micros)
	}}, taken...)
}
