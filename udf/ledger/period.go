package ledger

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Day counts days since 1970.
type Day int64

// Undated is the day of a line that has none. Earliest and Latest leave a period open.
const (
	Undated  Day = math.MinInt64
	Earliest Day = math.MinInt32
	Latest   Day = math.MaxInt32
)

const secondsPerDay = 86_400

func dayOf(year int, month time.Month, day int) Day {
	return Day(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

func (d Day) time() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

func (d Day) String() string { return d.time().Format(time.DateOnly) }

// Period is the days from From to To, both included.
type Period struct{ From, To Day }

// YearEnd is the last day of every fiscal year. Day 0 is the last of its month.
type YearEnd struct {
	Month time.Month
	Day   int
}

// parseMonthDay reads a month, such as 6 or June, or a month and a day, such as 06-30, with or without a year before it.
func parseMonthDay(text string) (month time.Month, day int, ok bool) {
	for _, layout := range []string{"1", "Jan", "January", "1-2", "2006-01-02", "Jan 2", "January 2", "2 Jan", "2 January"} {
		if t, err := time.Parse(layout, strings.TrimSpace(text)); err == nil {
			if strings.Contains(layout, "2") {
				day = t.Day()
			}
			return t.Month(), day, true
		}
	}
	return 0, 0, false
}

// ParseYearEnd reads the last month or day of a fiscal year. The 28th of February stands for that month's end.
func ParseYearEnd(text string) (YearEnd, bool) {
	month, day, ok := parseMonthDay(text)
	const commonYear = 2001
	if dayOf(commonYear, month, day+1) >= dayOf(commonYear, month+1, 1) {
		day = 0
	}
	return YearEnd{month, day}, ok
}

// ParseYearStart reads the first month or day of a fiscal year.
func ParseYearStart(text string) (YearEnd, bool) {
	month, day, ok := parseMonthDay(text)
	if day > 1 {
		return YearEnd{month, day - 1}, ok
	}
	return YearEnd{Month: (month+10)%12 + 1}, ok
}

// start returns the day that is so many months into a fiscal year, which is named for the year in which it ends.
func (e YearEnd) start(year, months int) Day {
	month := e.Month + time.Month(months)
	next := dayOf(year-1, month+1, 1)
	if e.Day == 0 {
		return next
	}
	return min(dayOf(year-1, month, e.Day+1), next)
}

// Part returns the nth part of a fiscal year, from 1, where each is so many months long.
func (e YearEnd) Part(year, n, months int) Period {
	return Period{e.start(year, (n-1)*months), e.start(year, n*months) - 1}
}

func (e YearEnd) startOfYearWith(day Day) Day {
	year := day.time().Year()
	if next := e.start(year+1, 0); next <= day {
		return next
	}
	return e.start(year, 0)
}

var periodForm = regexp.MustCompile(`^(?:FY ?)?(\d{4})(?:[-/ ]?(?:Q([1-4])|H([12])|(0?[1-9]|1[0-2])))?$`)

// ParsePart reads a half or a quarter of a fiscal year, as H1 or Q1, or one of its months, counted from its start.
func (e YearEnd) ParsePart(year int, text string) (Period, bool) {
	if month, err := strconv.Atoi(strings.TrimSpace(text)); err == nil {
		return e.Part(year, month, 1), month >= 1 && month <= 12
	}
	return e.ParsePeriod(strconv.Itoa(year) + "-" + strings.TrimSpace(text))
}

// ParsePeriod reads a fiscal year, half or quarter, as 2023, 2023-H1 or 2023-Q1, or a calendar month, as 2023-03.
func (e YearEnd) ParsePeriod(text string) (Period, bool) {
	match := periodForm.FindStringSubmatch(strings.ToUpper(strings.TrimSpace(text)))
	if match == nil {
		return Period{}, false
	}
	var numbers [4]int
	for i := range numbers {
		numbers[i], _ = strconv.Atoi(match[i+1])
	}
	switch year, quarter, half, month := numbers[0], numbers[1], numbers[2], numbers[3]; {
	case year < 1000:
		return Period{}, false
	case quarter != 0:
		return e.Part(year, quarter, 3), true
	case half != 0:
		return e.Part(year, half, 6), true
	case month != 0:
		return YearEnd{Month: time.December}.Part(year, month, 1), true
	default:
		return e.Part(year, 1, 12), true
	}
}
