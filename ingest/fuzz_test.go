package ingest

import (
	"testing"
	"time"

	"bourse/testdata/fuzztest"
)

func FuzzHours(f *testing.F) {
	seeds := []string{"Mon-Fri 09:30-11:30,13:00-15:00 Asia/Shanghai", "sun – thu 18:00-17:00; Sat +05:30", "always", "0:00-24:00"}
	fuzztest.Text(f, seeds, func(t *testing.T, text string) {
		h, err := parseHours(text)
		if err != nil || h == nil {
			return
		}
		for _, s := range h.sessions {
			at := func(minute int) time.Time {
				return time.Date(2024, time.January, 7+int(s.day), 0, minute, 0, 0, h.zone) // The 7th is a Sunday.
			}
			if s.end <= s.start || s.end > s.start+minutesInDay || !h.contain(at(s.start)) || !h.contain(at(s.end-1)) {
				t.Errorf("%q has the session %+v", text, s)
			}
		}
	})
}
