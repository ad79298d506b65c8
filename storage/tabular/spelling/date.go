package spelling

import (
	"strings"
	"unicode/utf8"

	"bourse/plan/value"
)

// Order is a set of orders in which a date's numbers may come.
type Order uint8

// The orders.
const (
	DayFirst Order = 1 << iota
	MonthFirst
	YearFirst
	AnyOrder = DayFirst | MonthFirst | YearFirst
)

var orders = [...]Order{DayFirst, MonthFirst, YearFirst}

// Date is a date as it was written, with or without a time of day.
type Date struct {
	// Orders are those under which it is a date. One that spells its order out, as 2024-01-31 does, has them all.
	Orders Order
	Clock
	days [len(orders)]int64
}

// Micros returns the date as a DateTime, unless the allowed orders give none or disagree.
func (d *Date) Micros(allowed Order) (micros int64, ok bool) {
	for i, order := range orders {
		if d.Orders&allowed&order == 0 {
			continue
		}
		reading := d.days[i]*value.MicrosPerDay + d.Clock.Micros
		if ok && reading != micros {
			return 0, false
		}
		micros, ok = reading, true
	}
	return micros, ok
}

const longestDate = 64

var cjkDate = strings.NewReplacer("年", "-", "月", "-", "日", "")

// ScanDate reads all of text as a date. Eight digits alone are a number too, so they are left to ScanDigitDate.
func ScanDate(text string) (Date, bool) {
	if len(text) < len("1/1/24") || len(text) > longestDate {
		return Date{}, false
	}
	if text = narrow(text); strings.Contains(text, "年") {
		text = cjkDate.Replace(text)
	}
	if countDigits(text) == 8 && len(text) > 8 {
		return ScanDigitDate(text, YearFirst)
	}
	var parts [3]string
	var gaps [2]string
	rest := skipWeekday(text)
	parts[0], rest = cutPart(rest)
	for i := range gaps {
		end := 0
		for end < len(rest) && isGap(rest[end]) {
			end++
		}
		gaps[i] = rest[:end]
		parts[i+1], rest = cutPart(rest[end:])
	}
	var d Date
	if parts[0] == "" || parts[2] == "" || !d.readClock(rest) {
		return d, false
	}
	if isDigit(parts[0][0]) && isDigit(parts[1][0]) {
		d.readNumbers(parts, gaps)
	} else {
		d.readNamed(parts)
	}
	return d, d.Orders != 0
}

// ScanDigitDate reads a date of eight digits, such as 20240131, and a time that may follow it.
func ScanDigitDate(text string, order Order) (d Date, ok bool) {
	if countDigits(text) < 8 || !d.readClock(text[8:]) {
		return d, false
	}
	switch d.set(AnyOrder, text[:4], text[4:6], text[6:8]); {
	case d.Orders != 0 && (text[:2] == "19" || text[:2] == "20" || text[:8] == "99991231"):
		return d, true
	case order == DayFirst:
		d.Orders = 0
		d.set(AnyOrder, text[4:8], text[2:4], text[:2])
	case order == MonthFirst:
		d.Orders = 0
		d.set(AnyOrder, text[4:8], text[:2], text[2:4])
	default:
		return d, false
	}
	return d, d.Orders != 0
}

func isGap(c byte) bool    { return c == '-' || c == '/' || c == '.' || c == ' ' || c == ',' }
func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= utf8.RuneSelf }

// cutPart takes a number, without the ending of an ordinal, or a word.
func cutPart(text string) (part, rest string) {
	end := countDigits(text)
	if end > 0 {
		if ending := text[end:min(end+2, len(text))]; ending == "st" || ending == "nd" || ending == "rd" || ending == "th" {
			return text[:end], text[end+2:]
		}
		return text[:end], text[end:]
	}
	for end < len(text) && isLetter(text[end]) {
		end++
	}
	return text[:end], text[end:]
}

func skipWeekday(text string) string {
	if isDigit(text[0]) {
		return text
	}
	if word, rest := cutPart(text); weekdays[strings.ToLower(word)] {
		return strings.TrimLeft(rest, "., ")
	}
	return strings.TrimLeft(text, " ")
}

func (d *Date) readNumbers(parts [3]string, gaps [2]string) {
	a, b, c := parts[0], parts[1], parts[2]
	version := gaps[0] == "." && len(a)+len(b)+len(c) < 6 // such as 1.2.10
	if gaps[0] != gaps[1] || gaps[0] == "" || gaps[0] == " " || gaps[0][0] == ',' || version {
		return
	}
	if len(a) == 4 {
		d.set(AnyOrder, a, b, c)
		return
	}
	d.set(DayFirst, c, b, a)
	d.set(MonthFirst, c, a, b)
	d.set(YearFirst, a, b, c)
}

func (d *Date) readNamed(parts [3]string) {
	a, b, c := parts[0], parts[1], parts[2]
	switch {
	case !isDigit(c[0]):
	case !isDigit(a[0]):
		d.set(AnyOrder, c, months[strings.ToLower(a)], b)
	case len(a) == 4:
		d.set(AnyOrder, a, months[strings.ToLower(b)], c)
	default:
		d.set(AnyOrder, c, months[strings.ToLower(b)], a)
	}
}

// set records a reading, if it is a date, under each of the given orders.
func (d *Date) set(under Order, year, month, day string) {
	if len(year) != 2 && len(year) != 4 || len(month) > 2 || len(day) > 2 ||
		!allDigits(year) || !allDigits(month) || !allDigits(day) {
		return
	}
	y := smallNumber(year)
	if len(year) == 2 {
		y = 1970 + (y+30)%100
	}
	days, ok := value.DaysOf(y, smallNumber(month), smallNumber(day))
	if !ok || y == 0 {
		return
	}
	d.Orders |= under
	for i, order := range orders {
		if under&order != 0 {
			d.days[i] = days
		}
	}
}

func smallNumber(digits string) (n int) {
	for i := range len(digits) {
		n = n*10 + int(digits[i]-'0')
	}
	return n
}
