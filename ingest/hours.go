package ingest

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"bourse/plan/calendar"
)

// activeOption holds a feed's trading hours.
const activeOption = "active"

const minutesInDay = 24 * 60

// hours are the times of the week at which a feed reads. Nil is always.
type hours struct {
	sessions []session
	zone     *time.Location
}

// session is in minutes from the midnight that starts its day. It may end on the next day.
type session struct {
	day        time.Weekday
	start, end int
}

var (
	spacedDash = regexp.MustCompile(`\s*[-–]\s*(\pL|\d)`)
	clockRange = regexp.MustCompile(`^(\d\d?):([0-5]\d)-(\d\d?):([0-5]\d)$`)
)

// parseHours reads groups such as "Mon-Fri 09:30-11:30,13:00-15:00", with semicolons between them and a time zone last.
func parseHours(text string) (*hours, error) {
	if text = strings.TrimSpace(text); text == "" || strings.EqualFold(text, "always") {
		return nil, nil
	}
	wrong := func(part string) error {
		return BadOption("The option active is like 'Mon-Fri 09:30-11:30,13:00-15:00 Asia/Shanghai', and '%.40s' is no day, hours or time zone", part)
	}
	h := &hours{zone: time.UTC}
	if at := strings.LastIndexAny(text, " \t"); at > 0 {
		if zone, ok := calendar.Zone(text[at+1:]); ok {
			h.zone, text = zone, text[:at]
		}
	}
	for group := range strings.SplitSeq(spacedDash.ReplaceAllString(text, "-$1"), ";") {
		var days []time.Weekday
		var spans []session
		for _, word := range strings.Fields(strings.ReplaceAll(group, ",", " ")) {
			if span, ok := parseSpan(word); ok {
				spans = append(spans, span)
			} else if more := parseDays(word); more == nil {
				return nil, wrong(word)
			} else if days == nil || spans == nil {
				days = append(days, more...)
			} else {
				h.add(days, spans)
				days, spans = more, nil
			}
		}
		if days != nil || spans != nil {
			h.add(days, spans)
		}
	}
	if h.sessions == nil {
		return nil, wrong(text)
	}
	return h, nil
}

// add takes no days for every day, and no spans for the whole day.
func (h *hours) add(days []time.Weekday, spans []session) {
	if days == nil {
		days = parseDays("sun-sat")
	}
	if spans == nil {
		spans = []session{{end: minutesInDay}}
	}
	for _, day := range days {
		for _, span := range spans {
			h.sessions = append(h.sessions, session{day, span.start, span.end})
		}
	}
}

func parseSpan(word string) (session, bool) {
	parts := clockRange.FindStringSubmatch(word)
	if parts == nil {
		return session{}, false
	}
	number := func(i int) int {
		n, _ := strconv.Atoi(parts[i])
		return n
	}
	s := session{start: number(1)*60 + number(2), end: number(3)*60 + number(4)}
	ok := s.start < minutesInDay && s.end <= minutesInDay && s.start != s.end
	if s.end < s.start {
		s.end += minutesInDay
	}
	return s, ok
}

// parseDays reads a day or a range of days, and returns nil for anything else.
func parseDays(word string) (days []time.Weekday) {
	from, to, isRange := strings.Cut(strings.ToLower(word), "-")
	if !isRange {
		to = from
	}
	first, last := weekdayOf(from), weekdayOf(to)
	if first < 0 || last < 0 {
		return nil
	}
	for day := first; day != last; day = (day + 1) % 7 {
		days = append(days, day)
	}
	return append(days, last)
}

func weekdayOf(name string) time.Weekday {
	for day := time.Sunday; day <= time.Saturday; day++ {
		if len(name) >= 3 && strings.HasPrefix(strings.ToLower(day.String()), name) {
			return day
		}
	}
	return -1
}

func (h *hours) contain(moment time.Time) bool {
	if h == nil {
		return true
	}
	local := moment.In(h.zone)
	return slices.ContainsFunc(h.sessions, func(s session) bool {
		minute := int(local.Weekday()-s.day+7)%7*minutesInDay + local.Hour()*60 + local.Minute()
		return s.start <= minute && minute < s.end
	})
}
