// Package calendar is MySQL's calendar: weeks, formats, intervals and time zones, and Bourse's time buckets. A wall
// clock reading is an int64 of microseconds since 1970, or a time.Time in UTC.
package calendar

import "time"

// Lengths of time in microseconds.
const (
	Second int64 = 1_000_000
	Minute       = 60 * Second
	Hour         = 60 * Minute
	Day          = 24 * Hour
)

// MaxYear is the last year of a DATE.
const MaxYear = 9999

// The range of a DATETIME, from the year 0, and of a TIME.
const (
	Earliest = -719_528 * Day
	Latest   = 2_932_897*Day - 1
	MaxTime  = 839*Hour - Second
)

// At returns a wall clock reading as a time.
func At(wall int64) time.Time { return time.UnixMicro(wall).UTC() }

// Midnight returns the start of a date. A month or day out of range carries over.
func Midnight(year int, month time.Month, day int) int64 {
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC).UnixMicro()
}

// DaysIn returns the length of a month.
func DaysIn(year int, month time.Month) int { return At(Midnight(year, month+1, 0)).Day() }

// FloorDiv divides by a positive number, rounding down.
func FloorDiv(a, b int64) int64 {
	if a%b < 0 {
		return a/b - 1
	}
	return a / b
}

// TimeOfDay returns the microseconds since midnight.
func TimeOfDay(wall int64) int64 { return wall - FloorDiv(wall, Day)*Day }

// FullYear reads 0 to 69 as this century and 70 to 99 as the last.
func FullYear(year int) int {
	switch {
	case year < 70:
		return 2000 + year
	case year < 100:
		return 1900 + year
	default:
		return year
	}
}

// The bits of a week mode.
const (
	MondayFirst = 1
	// WeekOfOwnYear counts the days before week 1 as the last week of the year before, and not as week 0.
	WeekOfOwnYear  = 2
	otherFirstWeek = 4
)

// ISOWeekMode numbers weeks as ISO 8601 does.
const ISOWeekMode = MondayFirst | WeekOfOwnYear

// Week returns t's week in one of WEEK's eight modes, and the year that the week belongs to.
func Week(t time.Time, mode int) (year, week int) {
	wall := t.UnixMicro()
	year = t.Year()
	if mode&WeekOfOwnYear != 0 {
		if wall < firstWeek(year, mode) {
			year--
		} else if wall >= firstWeek(year+1, mode) {
			year++
		}
	}
	return year, int(FloorDiv(wall-firstWeek(year, mode), 7*Day)) + 1
}

// firstWeek returns when week 1 starts: it is the first with four days in the year, or the first with seven.
func firstWeek(year, mode int) int64 {
	mondayFirst := mode & MondayFirst
	holds := Midnight(year, time.January, 7)
	if (mondayFirst != 0) != (mode&otherFirstWeek != 0) {
		holds = Midnight(year, time.January, 4)
	}
	return holds - int64((int(At(holds).Weekday())+7-mondayFirst)%7)*Day
}
