package guess

import (
	"math"
	"regexp"
	"strings"

	"bourse/plan/value"
)

// The years 1990 to 2100, in milliseconds since 1970.
const earliest, latest = 631_152_000_000, 4_102_444_800_000

var (
	timeName = regexp.MustCompile(`(?i)time|date|stamp|(^|_)(ts|at|dt|day)$`)
	boolean  = value.Type{Kind: value.Int, Size: 1, Length: 1}
	// anyDecimal holds what a DECIMAL column is likely to.
	anyDecimal = value.DecimalType(mostDigits, 18)
)

func isTime(v value.Value) bool { return v.Int >= earliest && v.Int < latest }

// isUsualFloat is false of the bits of any integer that is not huge.
func isUsualFloat(v value.Value) bool {
	size := math.Abs(v.Float)
	return size == 0 || size > 1e-15 && size < 1e20
}

func (s Sample) asJava() (Reading, bool) {
	width := s.width()
	hasScale := func(cell []byte) bool { return len(cell) > 4 && string(cell[:3]) == "\x00\x00\x00" }
	if width != 8 && s.all(hasScale) {
		return s.asDecimal(Java)
	}
	if width == 8 && timeName.MatchString(s.Name) && s.holds(Reading{value.BigInt, Java}, isTime) {
		return Reading{value.DateTimeType(3), Java}, true
	}
	return s.asFixed(Java, 0xFF)
}

// asPhoenixText takes digits for text, since Phoenix has other bytes for numbers. A negative DECIMAL may look like text.
func (s Sample) asPhoenixText() (Reading, bool) {
	isNegative := func(cell []byte) bool { return cell[0] >= '9' && cell[0] <= '?' && cell[len(cell)-1] == 'f' }
	return Reading{s.textType(), Phoenix}, s.all(IsText) && (len(s.Cells) == 0 || !s.all(isNegative))
}

func (s Sample) asPhoenix() (Reading, bool) {
	if reading, ok := s.asDecimal(Phoenix); ok {
		return reading, true
	}
	const timestampBytes = 12
	switch width := s.width(); {
	case width == timestampBytes:
		return Reading{value.DateTimeType(6), Phoenix}, s.all(hasFlippedSign)
	case width == 8 && (s.Name == "" || timeName.MatchString(s.Name)) && s.holds(Reading{value.BigInt, Phoenix}, isTime):
		return Reading{value.DateTimeType(3), Phoenix}, true
	case width > 1 && s.all(func(cell []byte) bool { return cell[0] == 0 }):
		return Reading{}, false // Its unsigned types have Java's bytes.
	default:
		return s.asFixed(Phoenix, 1)
	}
}

func (s Sample) asFixed(encoding Encoding, truth byte) (Reading, bool) {
	width := s.width()
	whole := Reading{value.Type{Kind: value.Int, Size: width}, encoding}
	switch width {
	case 1:
		if s.all(func(cell []byte) bool { return cell[0] == 0 || cell[0] == truth }) {
			whole.Type = boolean
		}
	case 2:
	case 4, 8:
		floating := Reading{value.DoubleType, encoding}
		if width == 4 {
			floating.Type = value.Type{Kind: value.Float}
		}
		if s.holds(floating, isUsualFloat) && !s.holds(whole, func(v value.Value) bool { return v.Int >= 0 && v.Int <= 1 }) {
			return floating, true
		}
	default:
		return whole, false
	}
	return whole, true
}

func (s Sample) asDecimal(encoding Encoding) (Reading, bool) {
	var numbers []string
	ok := s.holds(Reading{anyDecimal, encoding}, func(v value.Value) bool {
		numbers = append(numbers, strings.TrimRight(value.Format(v, anyDecimal), "0"))
		return true
	})
	t, fits := s.decimalFor(numbers)
	return Reading{t, encoding}, ok && fits
}
