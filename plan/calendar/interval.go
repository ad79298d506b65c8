package calendar

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// Interval is a number of months or of microseconds, never both.
type Interval struct{ Months, Micros int64 }

// Field is one part of a date or time.
type Field struct {
	Name string
	Interval
}

var fields = []Field{
	{"year", Interval{Months: 12}}, {"month", Interval{Months: 1}}, {"day", Interval{Micros: Day}},
	{"hour", Interval{Micros: Hour}}, {"minute", Interval{Micros: Minute}}, {"second", Interval{Micros: Second}},
	{"microsecond", Interval{Micros: 1}},
	{"quarter", Interval{Months: 3}}, {"week", Interval{Micros: 7 * Day}},
}

// Unit is what follows INTERVAL's amount: one field, or a run of them such as DAY_SECOND.
type Unit []Field

// ParseUnit reads a unit's name in lower case.
func ParseUnit(name string) (Unit, bool) {
	first, last, compound := strings.Cut(strings.TrimPrefix(name, "sql_tsi_"), "_")
	if !compound {
		last = first
	}
	from := slices.IndexFunc(fields, func(f Field) bool { return f.Name == first })
	to := slices.IndexFunc(fields, func(f Field) bool { return f.Name == last })
	if from < 0 || to < from {
		return nil, false
	}
	return fields[from : to+1], true
}

// Smallest returns the length of the unit's last field.
func (u Unit) Smallest() Interval { return u[len(u)-1].Interval }

// HasDate reports whether the unit starts with days or something longer.
func (u Unit) HasDate() bool { return u[0].Micros%Day == 0 }

// HasTime reports whether the unit ends with hours or something shorter.
func (u Unit) HasTime() bool { return u.Smallest().Micros%Day != 0 }

// MostSteps returns a number of such intervals past which they are longer than the whole calendar.
func (i Interval) MostSteps() int64 { return (Latest - Earliest) / max(i.Micros+i.Months*28*Day, 1) }

// Times returns n such intervals, unless they are longer than the whole calendar.
func (i Interval) Times(n int64) (Interval, bool) {
	limit := i.MostSteps()
	return Interval{i.Months * n, i.Micros * n}, n >= -limit && n <= limit
}

// Lengths returns the fewest and the most microseconds that the interval may last.
func (i Interval) Lengths() (shortest, longest int64) {
	return i.Micros + i.Months*28*Day, i.Micros + i.Months*31*Day
}

// Negated returns the interval that goes as far the other way.
func (i Interval) Negated() Interval { return Interval{-i.Months, -i.Micros} }

// Parse reads a compound amount such as '2 03:04:05'. With too few numbers, the largest fields are left out.
func (u Unit) Parse(text string) (Interval, bool) {
	numbers := strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
	if len(numbers) > len(u) {
		return Interval{}, false
	}
	var sum Interval
	for i, field := range u[len(u)-len(numbers):] {
		digits := numbers[i]
		if field.Micros == 1 {
			digits = padFraction(digits)
		}
		n, err := strconv.ParseInt(digits, 10, 64)
		part, fits := field.Times(n)
		if err != nil || !fits {
			return Interval{}, false
		}
		sum = Interval{sum.Months + part.Months, sum.Micros + part.Micros}
	}
	if strings.HasPrefix(strings.TrimSpace(text), "-") {
		sum = sum.Negated()
	}
	return sum, true
}

func padFraction(digits string) string { return digits + "000000"[min(len(digits), 6):] }

// AddTo moves wall by the interval, unless that leaves the calendar. A day that the new month lacks becomes its last.
func (i Interval) AddTo(wall int64) (int64, bool) {
	if i.Months != 0 {
		wall = addMonths(wall, i.Months)
		return wall, wall >= Earliest && wall <= Latest
	}
	wall += i.Micros
	return wall, wall >= FirstOfYearOne && wall <= Latest
}

// FirstOfYearOne is where MySQL's counting of days starts to give real dates.
const FirstOfYearOne = Earliest + 366*Day

func addMonths(wall, months int64) int64 {
	year, month, day := At(wall).Date()
	month += time.Month(months)
	return Midnight(year, month, min(day, DaysIn(year, month))) + TimeOfDay(wall)
}

// Between counts the whole intervals from one reading to another, as TIMESTAMPDIFF does.
func (i Interval) Between(from, to int64) int64 {
	if i.Months == 0 {
		return (to - from) / i.Micros
	}
	if to < from {
		return -i.Between(to, from)
	}
	months := monthNumber(to) - monthNumber(from)
	if timeOfMonth(to) < timeOfMonth(from) {
		months--
	}
	return months / i.Months
}

func monthNumber(wall int64) int64 {
	year, month, _ := At(wall).Date()
	return int64(year)*12 + int64(month)
}

func timeOfMonth(wall int64) int64 { return int64(At(wall).Day())*Day + TimeOfDay(wall) }
