package message

import (
	"math"
	"time"

	"bourse/plan/value"
)

// plainReader adds a cell that is spelled as programs spell it, and that its column holds exactly. It leaves any
// other cell to the general conversion, with which it must agree.
type plainReader func(c *column, cell string) (added bool)

// mostDigits fit an int64.
const mostDigits = 18

var powersOfTen = func() (powers [mostDigits + 1]int64) {
	for i := range powers {
		powers[i] = int64(math.Pow10(i))
	}
	return powers
}()

func plainReaderOf(t value.Type, pointIsDecimal bool) plainReader {
	switch {
	case t.Kind == value.Text:
		return plainText
	case t.Kind == value.Int:
		return plainInts(t)
	case t.Kind == value.Decimal && pointIsDecimal && !t.Unsigned:
		return plainDecimal
	case t.Kind == value.Double && pointIsDecimal && !t.Unsigned:
		return plainDouble
	case t.HasDate():
		return (&calendar{}).plainMoment
	default:
		return func(*column, string) bool { return false }
	}
}

// isPlainText reports whether a cell has only ASCII, no quote, no escape and no padding.
func isPlainText(cell string) bool {
	for i := range len(cell) {
		if b := cell[i]; b < ' ' || b > '~' || b == '"' || b == '\\' {
			return false
		}
	}
	return cell != "" && cell[0] != ' ' && cell[len(cell)-1] != ' '
}

func plainText(c *column, cell string) bool {
	if int64(len(cell)) > c.field.Type.Length || cell == "NULL" || !isPlainText(cell) {
		return false
	}
	c.addText(cell)
	return true
}

// scanDigits reads a minus sign, digits, and a point with more digits.
func scanDigits(cell string) (unscaled int64, whole, scale int, ok bool) {
	negative := cell != "" && cell[0] == '-'
	if negative {
		cell = cell[1:]
	}
	whole = len(cell)
	for i := range len(cell) {
		if digit := cell[i] - '0'; digit <= 9 {
			unscaled = unscaled*10 + int64(digit)
		} else if cell[i] == '.' && scale == 0 && i+1 < len(cell) {
			whole, scale = i, len(cell)-i-1
		} else {
			return 0, 0, 0, false
		}
	}
	if negative {
		unscaled = -unscaled
	}
	return unscaled, whole, scale, whole > 0 && whole+scale <= mostDigits && (unscaled != 0 || !negative)
}

func plainInts(t value.Type) plainReader {
	least, greatest := t.IntRange()
	return func(c *column, cell string) bool {
		n, _, scale, ok := scanDigits(cell)
		if !ok || scale > 0 || n < least || n > 0 && uint64(n) > greatest {
			return false
		}
		c.add64(uint64(n))
		return true
	}
}

func plainDecimal(c *column, cell string) bool {
	t := &c.field.Type
	n, whole, scale, ok := scanDigits(cell)
	if !ok || scale > t.Scale || whole+t.Scale > min(int(t.Length), mostDigits) {
		return false
	}
	n *= powersOfTen[t.Scale-scale]
	c.add64(uint64(n))
	c.add64(uint64(n >> 63))
	return true
}

// plainDouble divides two numbers that a double holds exactly, so the quotient is correctly rounded.
func plainDouble(c *column, cell string) bool {
	const exactDigits = 15
	n, whole, scale, ok := scanDigits(cell)
	if !ok || whole+scale > exactDigits {
		return false
	}
	c.add64(math.Float64bits(float64(n) / float64(powersOfTen[scale])))
	return true
}

// calendar remembers the last date, which the next tick is likely to share.
type calendar struct {
	date [len(time.DateOnly)]byte
	days int64
	set  bool
}

const (
	secondsInDay = 24 * 60 * 60
	microsDigits = 6
)

func (k *calendar) plainMoment(c *column, cell string) bool {
	if len(cell) < len(k.date) || !k.turnTo(cell[:len(k.date)]) {
		return false
	}
	t, clock := &c.field.Type, cell[len(k.date):]
	if t.Kind == value.Date && clock == "" {
		c.add32(uint32(k.days))
		return true
	}
	micros, ok := plainClock(clock, t.Scale)
	if !ok || t.Kind == value.Date {
		return false
	}
	c.add64(uint64(k.days*secondsInDay*1e6 + micros))
	return true
}

// turnTo takes only the years that every type of date holds.
func (k *calendar) turnTo(date string) bool {
	if k.set && date == string(k.date[:]) {
		return true
	}
	if date[4] != '-' || date[:4] < "1971" || date[:4] > "2037" {
		return false
	}
	day, err := time.Parse(time.DateOnly, date)
	if err != nil {
		return false
	}
	copy(k.date[:], date)
	k.days, k.set = day.Unix()/secondsInDay, true
	return true
}

// plainClock reads what follows the date in 2024-01-02 09:30:00.125 or 2024-01-02T09:30:00Z.
func plainClock(clock string, scale int) (micros int64, ok bool) {
	const width = len(" 09:30:00")
	if len(clock) > width && clock[len(clock)-1] == 'Z' {
		clock = clock[:len(clock)-1]
	}
	if len(clock) < width || clock[0] != ' ' && clock[0] != 'T' || clock[3] != ':' || clock[6] != ':' {
		return 0, false
	}
	hour, minute, second := twoDigits(clock[1:]), twoDigits(clock[4:]), twoDigits(clock[7:])
	fraction := clock[width:]
	if fraction != "" {
		if fraction[0] != '.' || len(fraction) == 1 || len(fraction)-1 > scale {
			return 0, false
		}
		fraction = fraction[1:]
	}
	for i := range len(fraction) {
		if fraction[i]-'0' > 9 {
			return 0, false
		}
		micros = micros*10 + int64(fraction[i]-'0')
	}
	return ((hour*60+minute)*60+second)*1e6 + micros*powersOfTen[microsDigits-len(fraction)], hour < 24 && minute < 60 && second < 60
}

// twoDigits returns 100 for anything else.
func twoDigits(text string) int64 {
	tens, units := text[0]-'0', text[1]-'0'
	if tens > 9 || units > 9 {
		return 100
	}
	return int64(tens*10 + units)
}
