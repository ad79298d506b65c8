package builtin

import (
	"time"

	"bourse/plan"
	"bourse/plan/calendar"
	"bourse/plan/value"
)

// DateOfParts returns the DATE that has a year, a month and a day, which are BIGINTs that were taken from some date.
func DateOfParts(year, month, day plan.Expr) plan.Expr {
	return spec{name: "date_of_parts", result: value.DateType, form: "make_date($1, $2, $3)", kernel: givesInt(func(args []value.Value) int64 {
		date := time.Date(int(args[0].Int), time.Month(args[1].Int), int(args[2].Int), 0, 0, 0, 0, time.UTC)
		return date.UnixMicro() / calendar.Day
	})}.over(year, month, day)
}
