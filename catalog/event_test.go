package catalog_test

import (
	"testing"
	"time"

	"bourse/catalog"
)

func TestNextRun(t *testing.T) {
	at := func(text string) time.Time {
		moment, _ := time.Parse("2006-01-02 15:04", text) // An empty text is the zero time.
		return moment
	}
	for _, c := range []struct{ why, step, zone, starts, ends, executed, up, want string }{
		{"a run that was missed is skipped", "1d", "UTC", "2024-01-01 02:00", "", "2024-01-01 02:00", "2024-01-05 09:00", "2024-01-06 02:00"},
		{"a restart repeats no run", "1d", "UTC", "2024-01-01 02:00", "", "2024-01-03 02:00", "2024-01-03 02:00", "2024-01-04 02:00"},
		{"a lone run is late rather than lost", "", "UTC", "2024-01-01 02:00", "", "", "2024-01-05 09:00", "2024-01-01 02:00"},
		{"a lone run is made once", "", "UTC", "2024-01-01 02:00", "", "2024-01-01 02:00", "2024-01-01 00:00", ""},
		{"the end counts", "1h", "UTC", "2024-01-01 02:00", "2024-01-01 04:00", "2024-01-01 03:00", "2024-01-01 00:00", "2024-01-01 04:00"},
		{"nothing follows the end", "1h", "UTC", "2024-01-01 02:00", "2024-01-01 04:30", "2024-01-01 04:00", "2024-01-01 00:00", ""},
		{"a short month has its last day", "1mo", "UTC", "2024-01-31 00:00", "", "2024-01-31 00:00", "2024-01-01 00:00", "2024-02-29 00:00"},
		{"and shifts no later one", "1mo", "UTC", "2024-01-31 00:00", "", "2024-02-29 00:00", "2024-01-01 00:00", "2024-03-31 00:00"},
		{"days follow the clocks", "1d", "America/New_York", "2024-03-01 23:00", "", "2024-03-09 23:00", "2024-03-01 00:00", "2024-03-10 22:00"},
		{"hours do not", "1h", "America/New_York", "2024-11-03 00:00", "", "2024-11-03 05:00", "2024-11-03 00:00", "2024-11-03 06:00"},
	} {
		event := catalog.Event{
			Timetable: catalog.Timetable{Starts: at(c.starts), Ends: at(c.ends), Step: catalog.Period(c.step), TimeZone: c.zone}, Executed: at(c.executed),
		}
		if got := event.NextRun(at(c.up)); !got.Equal(at(c.want)) {
			t.Errorf("%s: got %v, want %q", c.why, got.UTC(), c.want)
		}
	}
}
