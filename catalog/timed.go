package catalog

import (
	"math"
	"slices"
	"time"

	"bourse/plan/calendar"
)

// Retention is how long a table keeps its rows.
type Retention struct {
	// Period is a width such as '30d', counted from the time in Column on the clocks of TimeZone.
	Period   string `json:"period"`
	Column   string `json:"column"`
	TimeZone string `json:"time_zone"`
}

// Period returns the length of a width that has been checked, such as '1m'.
func Period(width string) calendar.Interval {
	buckets, _ := calendar.ParseBuckets(width)
	return buckets.Width
}

// ParseLength takes '1h30m', and a period such as '1d' or '5 minutes' that is not counted in months.
func ParseLength(text string) (time.Duration, bool) {
	if length, err := time.ParseDuration(text); err == nil {
		return length, length >= 0
	}
	period := Period(text)
	if period.Months != 0 || period.Micros <= 0 || period.Micros > math.MaxInt64/int64(time.Microsecond) {
		return 0, false
	}
	return time.Duration(period.Micros) * time.Microsecond, true
}

// IsPeriodic reports whether the table is a materialized view that is computed whole, at intervals.
func (t *Table) IsPeriodic() bool { return t.Definition != nil && t.Definition.Every != "" }

// RefreshAfter returns when a periodic view that was computed at some time is due again.
func (t *Table) RefreshAfter(last time.Time) time.Time {
	next, _ := Period(t.Definition.Every).AddTo(last.UnixMicro())
	return time.UnixMicro(next)
}

// Readers returns the Dependents of a table or view, and then the periodic views that read it.
func (s *Snapshot) Readers(id int64) []*Table {
	return append(s.Dependents(id), slices.DeleteFunc(s.Tables(), func(t *Table) bool {
		return !t.IsPeriodic() || !slices.Contains(t.Definition.Uses, id)
	})...)
}
