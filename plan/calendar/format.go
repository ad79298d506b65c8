package calendar

import (
	"iter"
	"strconv"
	"strings"
	"time"
)

// Codes yields each byte of a layout that stands for itself with false, and each that follows a % with true.
func Codes(layout string) iter.Seq2[byte, bool] {
	return func(yield func(byte, bool) bool) {
		for i := 0; i < len(layout); i++ {
			isCode := layout[i] == '%' && i+1 < len(layout)
			if isCode {
				i++
			}
			if !yield(layout[i], isCode) {
				return
			}
		}
	}
}

// shorthands are the codes that stand for several others.
var shorthands = map[byte]string{'r': "%I:%i:%S %p", 'T': "%H:%i:%S"}

// weekModes are the modes in which the codes for weeks, and for their years, count.
var weekModes = map[byte]int{'U': 0, 'u': MondayFirst, 'V': WeekOfOwnYear, 'X': WeekOfOwnYear, 'v': ISOWeekMode, 'x': ISOWeekMode}

// Format is DATE_FORMAT.
func Format(layout string, wall int64) string {
	t, out := At(wall), make([]byte, 0, 64)
	for c, isCode := range Codes(layout) {
		switch {
		case !isCode:
			out = append(out, c)
		case isClockCode(c):
			out = appendClockCode(out, c, TimeOfDay(wall))
		default:
			out = appendDateCode(out, c, t)
		}
	}
	return string(out)
}

// FormatTime is TIME_FORMAT. It fails on a code that needs a real date.
func FormatTime(layout string, micros int64) (string, bool) {
	var out []byte
	if micros < 0 {
		out, micros = append(out, '-'), -micros
	}
	for c, isCode := range Codes(layout) {
		switch {
		case isCode && isClockCode(c):
			out = appendClockCode(out, c, micros)
		case isCode && numberWidths[c] > 0 && c != 'j':
			out = appendPadded(out, 0, numberWidths[c])
		case isCode && strings.IndexByte(dateCodes, c) >= 0:
			return "", false
		default:
			out = append(out, c)
		}
	}
	return string(out), true
}

const dateCodes = "abcDdejMmUuVvWwXxYy"

// numberWidths are the fewest digits that the codes for plain parts of a date write.
var numberWidths = [256]int{'Y': 4, 'y': 2, 'm': 2, 'c': 1, 'd': 2, 'e': 1, 'j': 3}

func isClockCode(c byte) bool { return strings.IndexByte("HkhIliSsfprT", c) >= 0 }

func appendClockCode(out []byte, code byte, micros int64) []byte {
	hour := int(micros / Hour)
	switch code {
	case 'H':
		return appendPadded(out, hour, 2)
	case 'k':
		return appendPadded(out, hour, 1)
	case 'h', 'I':
		return appendPadded(out, (hour+11)%12+1, 2)
	case 'l':
		return appendPadded(out, (hour+11)%12+1, 1)
	case 'i':
		return appendPadded(out, int(micros/Minute%60), 2)
	case 'S', 's':
		return appendPadded(out, int(micros/Second%60), 2)
	case 'f':
		return appendPadded(out, int(micros%Second), 6)
	case 'p':
		return append(out, "AP"[hour%24/12], 'M')
	default:
		text, _ := FormatTime(shorthands[code], micros)
		return append(out, text...)
	}
}

func appendDateCode(out []byte, code byte, t time.Time) []byte {
	switch code {
	case 'Y':
		return appendPadded(out, t.Year(), numberWidths[code])
	case 'y':
		return appendPadded(out, t.Year()%100, numberWidths[code])
	case 'm', 'c':
		return appendPadded(out, int(t.Month()), numberWidths[code])
	case 'd', 'e':
		return appendPadded(out, t.Day(), numberWidths[code])
	case 'j':
		return appendPadded(out, t.YearDay(), numberWidths[code])
	case 'D':
		return append(appendPadded(out, t.Day(), 1), ordinalSuffix(t.Day())...)
	case 'M':
		return append(out, t.Month().String()...)
	case 'b':
		return append(out, t.Month().String()[:3]...)
	case 'W':
		return append(out, t.Weekday().String()...)
	case 'a':
		return append(out, t.Weekday().String()[:3]...)
	case 'w':
		return appendPadded(out, int(t.Weekday()), 1)
	case 'U', 'u', 'V', 'v':
		_, week := Week(t, weekModes[code])
		return appendPadded(out, week, 2)
	case 'X', 'x':
		year, _ := Week(t, weekModes[code])
		return appendPadded(out, year, 4)
	default:
		return append(out, code)
	}
}

func ordinalSuffix(day int) string {
	if day%10 > 3 || day/10 == 1 {
		return "th"
	}
	return [...]string{"th", "st", "nd", "rd"}[day%10]
}

func appendPadded(out []byte, n, width int) []byte {
	for limit := 10; width > 1; limit, width = limit*10, width-1 {
		if n < limit {
			out = append(out, '0')
		}
	}
	return strconv.AppendInt(out, int64(n), 10)
}

// FormatLength returns the length that MySQL declares for the results of a layout.
func FormatLength(layout string) int64 {
	lengths := map[string]int64{"MW": 64, "ab": 32, "DYXx": 4, "j": 3, "UuVvymdhIilpSsce": 2, "kH": 7, "r": 11, "T": 8, "f": 6}
	var total int64
	for c, isCode := range Codes(layout) {
		total++
		for codes, length := range lengths {
			if isCode && strings.IndexByte(codes, c) >= 0 {
				total += length - 1
			}
		}
	}
	return total
}
