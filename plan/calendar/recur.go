package calendar

import "time"

// FirstFrom returns the first instant, not before from, that is a whole number of intervals after start, unless that
// is past the calendar's end. Days and months are counted on a zone's clocks, and shorter intervals in elapsed time.
func (i Interval) FirstFrom(start, from int64, zone *time.Location) (int64, bool) {
	if i.Micros%Day != 0 {
		zone = time.UTC
	}
	origin := FromUTC(start, zone)
	for steps := max(i.Between(origin, FromUTC(from, zone))-1, 0); ; steps++ {
		span, fits := i.Times(steps)
		wall, exists := span.AddTo(origin)
		if instant := ToUTC(wall, zone); !fits || !exists || instant >= from {
			return instant, fits && exists
		}
	}
}
