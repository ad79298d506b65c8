package calendar_test

import (
	"archive/zip"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bourse/plan/calendar"
)

func TestEveryZoneIsKnownInAnyLetterCase(t *testing.T) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	database, err := zip.OpenReader(filepath.Join(strings.TrimSpace(string(root)), "lib", "time", "zoneinfo.zip"))
	if err != nil {
		t.Skipf("this Go installation has no list of zones: %v", err)
	}
	defer database.Close()
	for _, file := range database.File {
		if zone, known := calendar.Zone(strings.ToUpper(file.Name)); !known || zone.String() != file.Name {
			t.Errorf("%s is read as %v", file.Name, zone)
		}
	}
	for _, name := range []string{"", "Local", "Europe", "Mars/Olympus", "+14:01", "-14:00", "+1:60", "5:30", "../UTC"} {
		if _, known := calendar.Zone(name); known {
			t.Errorf("%q is accepted", name)
		}
	}
}

func TestISOWeeksAgreeWithTheStandardLibrary(t *testing.T) {
	for day := time.Date(1960, 1, 1, 0, 0, 0, 0, time.UTC); day.Year() < 2040; day = day.AddDate(0, 0, 1) {
		wantYear, wantWeek := day.ISOWeek()
		if year, week := calendar.Week(day, calendar.ISOWeekMode); year != wantYear || week != wantWeek {
			t.Fatalf("%v is in week %d of %d, not %d of %d", day, wantWeek, wantYear, week, year)
		}
	}
}

func TestParseUndoesFormat(t *testing.T) {
	layouts := []string{"%Y-%m-%d %T.%f", "%X %V %W %r %f", "%x%v%a %H%i%s%f", "%Y %U %w %T %f", "%Y %u %w %T %f", "%Y %j %T %f", "%D %M %Y %l:%i:%S %p %f"}
	for wall := calendar.Midnight(1965, 1, 1); wall < calendar.Midnight(1995, 1, 1); wall += calendar.Day + 7*calendar.Minute + 123_457 {
		for _, layout := range layouts {
			text := calendar.Format(layout, wall)
			if got, rest, ok := calendar.Parse(layout, text, true); !ok || rest != "" || got != wall {
				t.Fatalf("%q in %q is %v, not %v", text, layout, calendar.At(got), calendar.At(wall))
			}
		}
	}
}

func TestBucketsInAZoneNeverStartLaterOrRunBackwards(t *testing.T) {
	for _, name := range []string{"America/New_York", "America/Havana", "Australia/Lord_Howe", "Asia/Kathmandu"} {
		zone, _ := calendar.Zone(name)
		for _, width := range []string{"15m", "1h", "2h", "1d", "1w", "1mo"} {
			buckets, _ := calendar.ParseBuckets(width)
			previous := calendar.Earliest
			for at := calendar.Midnight(2024, 1, 1); at < calendar.Midnight(2025, 1, 1); at += 14 * calendar.Minute {
				start := buckets.StartIn(at, zone)
				if start > at || start < previous || buckets.StartIn(start, zone) != start {
					t.Fatalf("%s in %s: %v falls in %v, after %v", width, name, calendar.At(at), calendar.At(start), calendar.At(previous))
				}
				previous = start
			}
		}
	}
}
