package spelling

import (
	"strings"

	"bourse/plan/value"
)

// Clock is a time of day.
type Clock struct {
	// Micros counts from midnight. If Zoned is set it is in UTC, and may lie outside the day.
	Micros int64
	// Scale is the digits of a second, at most 6.
	Scale        int
	Given, Zoned bool
}

// ScanClock reads all of text as a time of day, such as 09:30 or 4:05:10.25 PM.
func ScanClock(text string) (c Clock, ok bool) {
	if len(text) < len("9:30") || text[1] != ':' && text[2] != ':' {
		return c, false
	}
	return c, c.readClock(text) && !c.Zoned
}

// readClock reads what follows a date.
func (c *Clock) readClock(text string) bool {
	if text == "" {
		return true
	}
	if text[0] == 'T' || text[0] == ',' || text[0] == '-' {
		text = text[1:]
	}
	parts, rest, ok := cutClock(strings.TrimLeft(text, " "))
	if !ok {
		return false
	}
	hour, fraction := parts[0], int64(0)
	if len(rest) > 1 && (rest[0] == '.' || rest[0] == ',') {
		digits := rest[1 : 1+countDigits(rest[1:])]
		rest, c.Scale = rest[1+len(digits):], min(len(digits), value.MaxTimeScale)
		// The seventh digit rounds.
		for i := range value.MaxTimeScale + 1 {
			if fraction *= 10; i < len(digits) {
				fraction += int64(digits[i] - '0')
			}
		}
		fraction = (fraction + 5) / 10
	}
	rest = strings.TrimLeft(rest, " ")
	if half := strings.ToUpper(rest[:min(2, len(rest))]); half == "AM" || half == "PM" {
		if hour > 12 {
			return false
		}
		if hour, rest = hour%12, strings.TrimLeft(rest[2:], " "); half == "PM" {
			hour += 12
		}
	}
	offset, ok := offsetMinutes(rest)
	c.Given, c.Zoned = true, rest != ""
	c.Micros = int64((hour*60+parts[1]-offset)*60+parts[2])*value.MicrosPerSecond + fraction
	return ok && hour < 24 && parts[1] < 60 && parts[2] < 60
}

// cutClock takes H:MM, H:MM:SS or HHMMSS.
func cutClock(text string) (parts [3]int, rest string, ok bool) {
	lead := countDigits(text)
	if lead == 6 {
		return [3]int{smallNumber(text[:2]), smallNumber(text[2:4]), smallNumber(text[4:6])}, text[6:], true
	}
	if lead == 0 || lead > 2 {
		return parts, "", false
	}
	parts[0], rest = smallNumber(text[:lead]), text[lead:]
	for i := 1; i < len(parts) && rest != "" && rest[0] == ':' && countDigits(rest[1:]) == 2; i++ {
		parts[i], rest = smallNumber(rest[1:3]), rest[3:]
		// A fraction belongs to seconds alone.
		ok = i == 2 || !strings.HasPrefix(rest, ".") && !strings.HasPrefix(rest, ",")
	}
	return parts, rest, ok
}

func offsetMinutes(text string) (minutes int, ok bool) {
	if text == "" || text == "Z" || text == "UTC" || text == "GMT" {
		return 0, true
	}
	digits := strings.Replace(text[1:], ":", "", 1)
	if text[0] != '+' && text[0] != '-' || !allDigits(digits) || len(digits) != 2 && len(digits) != 4 {
		return 0, false
	}
	minutes = smallNumber(digits[:2])*60 + smallNumber(digits[2:])
	ok = minutes <= 14*60 && smallNumber(digits[2:]) < 60
	if text[0] == '-' {
		minutes = -minutes
	}
	return minutes, ok
}
