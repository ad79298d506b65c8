package guess

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"bourse/plan/value"
)

const (
	usualDigits, mostDigits = 18, 38
	// spareDigits are room for what the sample did not show, on either side of the point.
	spareDigits = 4
	usualLength = 255
)

// A number with a leading zero or a plus sign is a code, and so is one too long for a BIGINT.
var (
	integer  = regexp.MustCompile(`^(0|-?[1-9]\d{0,17})$`)
	decimal  = regexp.MustCompile(`^(-?(0|[1-9]\d{0,17})|-?(0|[1-9]\d*)?\.\d+)$`)
	float    = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+([eE][-+]?\d+)?)?$`)
	date     = regexp.MustCompile(`^\d{4}-\d\d-\d\d$`)
	dateTime = regexp.MustCompile(`^\d{4}-\d\d-\d\d([ T]\d\d:\d\d:\d\d(\.\d{1,6})?)?$`)
	exponent = regexp.MustCompile(`[eE]`)
)

func (s Sample) asText() (Reading, bool) {
	if !s.all(IsText) {
		return Reading{}, false
	}
	if t, ok := s.spelledType(); ok && s.holds(Reading{t, Text}, func(value.Value) bool { return true }) {
		return Reading{t, Text}, true
	}
	return Reading{s.textType(), Text}, true
}

func (s Sample) spelledType() (value.Type, bool) {
	switch {
	case len(s.Cells) == 0:
		return value.Type{}, false
	case s.all(integer.Match):
		return value.BigInt, true
	case s.all(decimal.Match):
		numbers := make([]string, len(s.Cells))
		for i, cell := range s.Cells {
			numbers[i] = string(cell)
		}
		return s.decimalFor(numbers)
	case s.all(float.Match):
		return value.DoubleType, !s.all(func(cell []byte) bool { return !exponent.Match(cell) })
	case s.all(date.Match):
		return value.DateType, true
	case s.all(func(cell []byte) bool { return dateTime.Match(cell) && len(cell) <= len("2006-01-02 15:04:05") }):
		return value.DateTimeType(0), true
	default:
		return value.DateTimeType(6), s.all(dateTime.Match)
	}
}

func (s Sample) textType() value.Type {
	if s.all(func(cell []byte) bool { return utf8.RuneCount(cell) <= usualLength/2 }) {
		return value.VarChar(usualLength)
	}
	return value.LongText
}

// decimalFor returns a type that holds numbers exactly. Where their scales differ, others may well have more.
func (s Sample) decimalFor(numbers []string) (value.Type, bool) {
	before, scales, scale := 0, map[int]bool{}, 0
	for _, number := range numbers {
		whole, fraction, _ := strings.Cut(strings.TrimPrefix(number, "-"), ".")
		before, scale, scales[len(fraction)] = max(before, len(whole)), max(scale, len(fraction)), true
	}
	if len(scales) > 1 && !s.Whole && before+scale+2*spareDigits <= mostDigits {
		scale += spareDigits
	}
	const mostScale = 30
	digits := usualDigits
	if before+spareDigits+scale > usualDigits {
		digits = mostDigits
	}
	return value.DecimalType(digits, scale), before+scale <= mostDigits && scale <= mostScale
}
