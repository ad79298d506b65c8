package calendar

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // Named zones must work on a machine that has none installed.
)

var (
	offsetPattern = regexp.MustCompile(`^([+-])0*(\d{0,2}):0*([0-5]?\d)$`)
	zoneWord      = regexp.MustCompile(`[a-z0-9]+`)
	namedZones    sync.Map
)

// oddZoneWords are the words of the time zone database that are not simply capitalized.
var oddZoneWords = strings.Fields(`ACT BajaNorte BajaSur CET CHAT ComodRivadavia CST6CDT DeNoronha DumontDUrville
	EasterIsland EET EST EST5EDT GB GMT GMT0 HST IN LHI McMurdo MET MST MST7MDT NSW NZ PRC PST8PDT ROC ROK SU UCT US UTC
	WET au es of`)

// Zone returns the zone that MySQL knows by name: an offset such as '+05:30', 'SYSTEM', which is UTC, or a name
// from the time zone database in any letter case. Every spelling of UTC gives time.UTC.
func Zone(name string) (*time.Location, bool) {
	name = strings.ToLower(name)
	if zone, known := namedZones.Load(name); known {
		return zone.(*time.Location), true
	}
	switch name {
	case "system", "utc":
		return time.UTC, true
	case "", "local":
		return nil, false
	}
	if parts := offsetPattern.FindStringSubmatch(name); parts != nil {
		return offsetZone(parts[1], parts[2], parts[3])
	}
	if strings.Contains(name, "//") || strings.Contains(name, ".") {
		return nil, false
	}
	zone, err := time.LoadLocation(zoneWord.ReplaceAllStringFunc(name, spellZoneWord))
	if err != nil {
		return nil, false
	}
	namedZones.Store(name, zone)
	return zone, true
}

func spellZoneWord(word string) string {
	for _, odd := range oddZoneWords {
		if strings.EqualFold(word, odd) {
			return odd
		}
	}
	return strings.ToUpper(word[:1]) + word[1:]
}

func offsetZone(sign, hourDigits, minuteDigits string) (*time.Location, bool) {
	hours, _ := strconv.Atoi(hourDigits)
	minutes, _ := strconv.Atoi(minuteDigits)
	seconds := hours*3600 + minutes*60
	if sign == "-" {
		seconds = -seconds
	}
	switch {
	case seconds == 0:
		return time.UTC, true
	case seconds <= -14*3600 || seconds > 14*3600:
		return nil, false
	default:
		return time.FixedZone(fmt.Sprintf("%s%02d:%02d", sign, hours, minutes), seconds), true
	}
}

// FixedOffset returns how many microseconds a zone is ahead of UTC, if that never changes.
func FixedOffset(zone *time.Location) (int64, bool) {
	start, end := time.Unix(0, 0).In(zone).ZoneBounds()
	return offsetAt(0, zone), start.IsZero() && end.IsZero()
}

func offsetAt(instant int64, zone *time.Location) int64 {
	_, seconds := time.UnixMicro(instant).In(zone).Zone()
	return int64(seconds) * Second
}

// FromUTC returns what a zone's clocks show at an instant.
func FromUTC(instant int64, zone *time.Location) int64 { return instant + offsetAt(instant, zone) }

// ToUTC returns the instant at which a zone's clocks show wall. As in MySQL, a reading that comes twice means the
// first time, and one that the clocks skip means the second in which they do.
func ToUTC(wall int64, zone *time.Location) int64 {
	earlier := wall - offsetAt(wall-Day, zone)
	if FromUTC(earlier, zone) == wall {
		return earlier
	}
	if later := wall - offsetAt(wall+Day, zone); FromUTC(later, zone) == wall {
		return later
	}
	skipped, _ := time.UnixMicro(earlier).In(zone).ZoneBounds()
	return skipped.UnixMicro() + TimeOfDay(wall)%Second
}
