package ingest

import (
	"testing"
	"time"
)

func TestHours(t *testing.T) {
	const shanghai = "Mon-Fri 09:30-11:30,13:00-15:00 Asia/Shanghai"
	for _, c := range []struct {
		active, utc string
		want        bool
	}{
		{shanghai, "2024-01-01 01:29", false}, // a Monday
		{shanghai, "2024-01-01 01:30", true},
		{shanghai, "2024-01-01 03:30", false},
		{shanghai, "2024-01-05 06:59", true},
		{shanghai, "2024-01-06 02:00", false},
		{"mon - fri 9:30 - 16:00 America/New_York", "2024-07-01 13:30", true},
		{"Mon-Fri 09:30-16:00 America/New_York", "2024-01-01 13:30", false},
		{"Fri 21:00-02:30", "2024-01-06 02:29", true},
		{"Fri 21:00-02:30", "2024-01-05 02:29", false},
		{"Sat 23:00-01:00 UTC", "2024-01-07 00:30", true},
		{"Sat-Mon", "2024-01-07 23:59", true},
		{"Monday,Wednesday 00:00-24:00", "2024-01-02 12:00", false},
		{"Mon 09:00-10:00; Tue 11:00-12:00 -05:00", "2024-01-02 16:00", true},
		{"Mon 09:00-10:00, Tue 11:00-12:00", "2024-01-02 09:00", false},
	} {
		h, err := parseHours(c.active)
		moment, _ := time.Parse(time.DateTime, c.utc+":00")
		if err != nil || h.contain(moment) != c.want {
			t.Errorf("%q at %s: %v, want %v", c.active, c.utc, err, c.want)
		}
	}
	for _, active := range []string{"Mon-Fry 09:00-10:00", "09:00-25:00", "09:00-09:00", "09:00", "Mon 09:00-10:00 Mars/Olympus", ";"} {
		if _, err := parseHours(active); err == nil {
			t.Errorf("%q is accepted", active)
		}
	}
}
