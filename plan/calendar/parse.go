package calendar

import (
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Parts says what a layout mentions, which decides the type that STR_TO_DATE gives.
type Parts struct{ Date, Time, Fraction bool }

// PartsOf returns what a layout mentions.
func PartsOf(layout string) Parts {
	var parts Parts
	for c, isCode := range Codes(layout) {
		parts.Date = parts.Date || isCode && strings.IndexByte(dateCodes, c) >= 0
		parts.Time = parts.Time || isCode && isClockCode(c)
		parts.Fraction = parts.Fraction || isCode && c == 'f'
	}
	return parts
}

// Parse is STR_TO_DATE. It returns a wall clock reading, or without withDate a time of day, and the text that the
// layout left unread.
func Parse(layout, text string, withDate bool) (micros int64, rest string, ok bool) {
	s := scanner{rest: text, weekday: -1}
	if !s.scan(layout) {
		return 0, "", false
	}
	micros, ok = s.timeOfDay()
	if withDate {
		midnight, isDate := s.midnight()
		micros, ok = midnight+micros, ok && isDate
	}
	return micros, strings.TrimSpace(s.rest), ok
}

type scanner struct {
	rest                         string
	year, month, day, yearDay    int
	hour, minute, second, micros int
	twelveHour, afternoon        bool
	weekYear, week, weekday      int
	weekYearCode, weekCode       byte
}

func (s *scanner) scan(layout string) bool {
	for c, isCode := range Codes(layout) {
		s.skip(unicode.IsSpace)
		switch {
		case s.rest == "":
			return true
		case isCode:
			if !s.readCode(c) {
				return false
			}
		case c == s.rest[0]:
			s.rest = s.rest[1:]
		case c > ' ':
			return false
		}
	}
	return true
}

func (s *scanner) skip(class func(rune) bool) string {
	before := s.rest
	s.rest = strings.TrimLeftFunc(s.rest, func(r rune) bool { return r <= unicode.MaxASCII && class(r) })
	return before[:len(before)-len(s.rest)]
}

func (s *scanner) readCode(code byte) bool {
	switch code {
	case '.':
		s.skip(func(r rune) bool { return unicode.IsPunct(r) || unicode.IsSymbol(r) })
	case '@':
		s.skip(unicode.IsLetter)
	case '#':
		s.skip(unicode.IsDigit)
	case 'r', 'T':
		return s.scan(shorthands[code])
	case 'U', 'u', 'V', 'v', 'X', 'x', 'W', 'a', 'w':
		return s.readWeekCode(code)
	default:
		return s.readDateCode(code) || s.readClockCode(code)
	}
	return true
}

func (s *scanner) readDateCode(code byte) bool {
	switch code {
	case 'Y', 'y':
		digits := s.number(&s.year, numberWidths[code])
		if digits <= 2 {
			s.year = FullYear(s.year)
		}
		return digits > 0
	case 'm', 'c':
		return s.number(&s.month, 2) > 0
	case 'M', 'b':
		s.month = 1 + s.name(12, code == 'b', func(i int) string { return time.Month(i + 1).String() })
		return s.month > 0
	case 'd', 'e':
		return s.number(&s.day, 2) > 0
	case 'D':
		digits := s.number(&s.day, 2)
		s.rest = s.rest[min(len("th"), len(s.rest)):]
		return digits > 0
	case 'j':
		return s.number(&s.yearDay, 3) > 0
	default:
		return false
	}
}

func (s *scanner) readClockCode(code byte) bool {
	switch code {
	case 'H', 'k', 'h', 'I', 'l':
		s.twelveHour = s.twelveHour || code != 'H' && code != 'k'
		return s.number(&s.hour, 2) > 0
	case 'i':
		return s.number(&s.minute, 2) > 0
	case 'S', 's':
		return s.number(&s.second, 2) > 0
	case 'f':
		digits := s.number(&s.micros, 6)
		for range 6 - digits {
			s.micros *= 10
		}
		return digits > 0
	case 'p':
		half := s.rest[:min(2, len(s.rest))]
		s.rest, s.afternoon = s.rest[len(half):], strings.EqualFold(half, "PM")
		return s.twelveHour && (s.afternoon || strings.EqualFold(half, "AM"))
	default:
		return false
	}
}

func (s *scanner) readWeekCode(code byte) bool {
	switch code {
	case 'W', 'a':
		s.weekday = s.name(7, code == 'a', func(i int) string { return time.Weekday(i).String() })
		return s.weekday >= 0
	case 'w':
		return s.number(&s.weekday, 1) > 0 && s.weekday < 7
	case 'X', 'x':
		s.weekYearCode = code
		return s.number(&s.weekYear, 4) > 0
	default:
		s.weekCode = code
		return s.number(&s.week, 2) > 0 && s.week <= 53 && (s.week > 0 || weekModes[code]&WeekOfOwnYear == 0)
	}
}

// number reads at most width characters and returns how many they were, or 0 if they are no number.
func (s *scanner) number(into *int, width int) int {
	field := s.rest[:min(width, len(s.rest))]
	taken := len(field) - len(strings.TrimLeft(strings.TrimPrefix(field, "+"), "0123456789"))
	n, err := strconv.Atoi(field[:taken])
	if err != nil {
		return 0
	}
	*into, s.rest = n, s.rest[taken:]
	return taken
}

// name reads a word and returns which one of the names starts with it, or -1.
func (s *scanner) name(count int, short bool, nameOf func(int) string) int {
	word, found := s.skip(unicode.IsLetter), -1
	for i := range count {
		name := nameOf(i)
		if short {
			name = name[:3]
		}
		if len(word) <= len(name) && strings.EqualFold(word, name[:len(word)]) {
			if found >= 0 {
				return -1
			}
			found = i
		}
	}
	return found
}

func (s *scanner) timeOfDay() (int64, bool) {
	if s.twelveHour {
		if s.hour < 1 || s.hour > 12 {
			return 0, false
		}
		if s.hour %= 12; s.afternoon {
			s.hour += 12
		}
	}
	micros := int64(s.hour)*Hour + int64(s.minute)*Minute + int64(s.second)*Second + int64(s.micros)
	return micros, s.hour < 24 && s.minute < 60 && s.second < 60
}

func (s *scanner) midnight() (int64, bool) {
	wall, ok := Midnight(s.year, time.Month(s.month), s.day), true
	switch mode := weekModes[s.weekCode]; {
	case s.weekCode != 0 && s.weekday >= 0:
		year := s.year
		if ok = s.weekYearCode == 0; mode&WeekOfOwnYear != 0 {
			year, ok = s.weekYear, weekModes[s.weekYearCode] == mode
		}
		wall = firstWeek(year, mode) + int64((s.week-1)*7+(s.weekday+7-mode&MondayFirst)%7)*Day
	case s.yearDay > 0:
		wall = Midnight(s.year, time.January, s.yearDay)
	default:
		ok = s.month >= 1 && s.month <= 12 && s.day >= 1 && s.day <= DaysIn(s.year, time.Month(s.month))
	}
	return wall, ok && wall >= FirstOfYearOne && wall <= Latest
}
