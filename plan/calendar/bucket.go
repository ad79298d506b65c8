package calendar

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Buckets cut time into pieces of one width, one of which starts at Origin.
type Buckets struct {
	Width  Interval
	Origin int64
}

var (
	widthPattern = regexp.MustCompile(`^\s*(\d*)\s*([a-z]+)\s*$`)
	widthUnits   = map[string]string{
		"us": "microsecond", "ms": "millisecond", "s": "second", "sec": "second", "m": "minute", "min": "minute",
		"h": "hour", "hr": "hour", "d": "day", "w": "week", "mo": "month", "mon": "month", "q": "quarter", "y": "year",
		"yr": "year",
	}
)

// firstMonday is the origin of weeks.
const firstMonday = 4 * Day

// ParseBuckets reads a width such as '500ms', '1mo' or '5 minutes'. The origin is the start of 1970, or for weeks
// its first Monday.
func ParseBuckets(width string) (Buckets, bool) {
	parts := widthPattern.FindStringSubmatch(strings.ToLower(width))
	// Elsewhere '1M' is a month as often as a minute, so it is neither here.
	if parts == nil || parts[2] == "m" && strings.Contains(width, "M") {
		return Buckets{}, false
	}
	count, err := int64(1), error(nil)
	if parts[1] != "" {
		count, err = strconv.ParseInt(parts[1], 10, 64)
	}
	unit, known := widthUnit(parts[2])
	total, fits := unit.Times(count)
	buckets := Buckets{Width: total}
	if unit.Micros == 7*Day {
		buckets.Origin = firstMonday
	}
	return buckets, err == nil && known && fits && count > 0
}

func widthUnit(name string) (Interval, bool) {
	if len(name) > 2 {
		name = strings.TrimSuffix(name, "s")
	}
	if full, short := widthUnits[name]; short {
		name = full
	}
	if name == "millisecond" {
		return Interval{Micros: 1000}, true
	}
	unit, known := ParseUnit(name)
	if !known {
		return Interval{}, false
	}
	return unit.Smallest(), true
}

// Start returns the start of the bucket that holds wall.
func (b Buckets) Start(wall int64) int64 {
	if b.Width.Months == 0 {
		return b.Origin + FloorDiv(wall-b.Origin, b.Width.Micros)*b.Width.Micros
	}
	months := FloorDiv(monthNumber(wall)-monthNumber(b.Origin), b.Width.Months) * b.Width.Months
	if start := addMonths(b.Origin, months); start <= wall {
		return start
	}
	return addMonths(b.Origin, months-b.Width.Months)
}

// StartIn is Start for an instant, with the buckets laid on a zone's wall clock. When the clocks go back, the
// repeated readings get buckets of their own, unless buckets are a day or longer.
func (b Buckets) StartIn(instant int64, zone *time.Location) int64 {
	offset := offsetAt(instant, zone)
	start := b.Start(instant + offset)
	if b.Width.Months == 0 && b.Width.Micros < Day && offsetAt(start-offset, zone) == offset {
		return start - offset
	}
	first := ToUTC(start, zone)
	if FromUTC(first, zone) != start {
		first -= TimeOfDay(first) % Second
	}
	return first
}

// Scale returns how many digits after the point the starts of buckets need.
func (b Buckets) Scale() int {
	scale := 0
	for step := Second; b.Width.Micros%step != 0 || b.Origin%step != 0; step /= 10 {
		scale++
	}
	return scale
}
