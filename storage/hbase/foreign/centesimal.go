package foreign

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/plan/value"
)

const (
	zeroDecimal = 0x80
	// The first byte of a number whose first digit counts ones.
	positiveOnes, negativeOnes = 0xC1, 0x3E
	// A negative number's digits are taken from negativeBase, and negativeEnd follows them if there is room.
	negativeBase, negativeEnd = 101, 102
	longestDecimal            = 21
)

// centesimal is Phoenix's DECIMAL: a byte of sign and exponent, and then digits in base 100.
type centesimal struct{ Column }

func (*centesimal) Width() int { return 0 }

func (*centesimal) Order() Order { return Sorted }

// decimalText returns a number's digits and exponent, as in -12345e-2.
func decimalText(data []byte) (string, bool) {
	if len(data) < 2 || len(data) > longestDecimal {
		return "0", len(data) == 1 && data[0] == zeroDecimal
	}
	text, digits, exponent := make([]byte, 0, 48), data[1:], int(data[0])-positiveOnes
	negative := data[0] < zeroDecimal
	if negative {
		text, exponent = append(text, '-'), negativeOnes-int(data[0])
		if digits[len(digits)-1] == negativeEnd {
			digits = digits[:len(digits)-1]
		} else if len(data) < longestDecimal {
			return "", false
		}
	}
	for i, b := range digits {
		digit := int(b) - 1
		if negative {
			digit = negativeBase - int(b)
		}
		if digit < 0 || digit > 99 || digit == 0 && (i == 0 || i == len(digits)-1) {
			return "", false
		}
		text = append(text, byte('0'+digit/10), byte('0'+digit%10))
	}
	return view(strconv.AppendInt(append(text, 'e'), int64(2*(exponent-len(digits)+1)), 10)), len(digits) > 0
}

func (d *centesimal) Decode(data []byte) (value.Value, error) {
	text, ok := decimalText(data)
	switch {
	case !ok:
		return d.undecodable(data, "a Phoenix DECIMAL")
	case d.InKey:
		return d.storeExactly(text)
	default:
		return d.storeRounding(text)
	}
}

func (d *centesimal) bytes(dst []byte, unscaled decimal128.Num) []byte {
	return appendCentesimal(dst, string(value.AppendDecimal(nil, unscaled, 0)), d.Type.Scale)
}

// appendCentesimal takes an integer without leading zeros, of which scale digits lie after the point.
func appendCentesimal(dst []byte, unscaled string, scale int) []byte {
	if unscaled == "0" {
		return append(dst, zeroDecimal)
	}
	digits, negative := strings.CutPrefix(unscaled, "-")
	digits += strings.Repeat("0", scale%2)
	digits = strings.Repeat("0", len(digits)%2) + digits
	exponent := len(digits)/2 - 1 - (scale+1)/2
	for strings.HasSuffix(digits, "00") {
		digits = digits[:len(digits)-2]
	}
	first, base, direction := positiveOnes+exponent, 1, 1
	if negative {
		first, base, direction = negativeOnes-exponent, negativeBase, -1
	}
	dst = append(dst, byte(first))
	for i := 0; i < len(digits); i += 2 {
		dst = append(dst, byte(base+direction*int((digits[i]-'0')*10+digits[i+1]-'0')))
	}
	if negative && 1+len(digits)/2 < longestDecimal {
		dst = append(dst, negativeEnd)
	}
	return dst
}

func (d *centesimal) Append(dst []byte, v value.Value) ([]byte, error) {
	return d.bytes(dst, v.Decimal), nil
}

func (d *centesimal) Match(op string, v value.Value) ([]Extent, bool) {
	if d.InKey {
		at := string(d.bytes(nil, v.Decimal))
		return around(op, at, at), true
	}
	// A cell's extra digits are rounded, so it lies within one last digit of its value.
	one := decimal128.FromI64(1)
	return around(orEqual(op), string(d.bytes(nil, v.Decimal.Sub(one))), string(d.bytes(nil, v.Decimal.Add(one)))), true
}

// numeral shows a DECIMAL of Phoenix's as text, for a column whose numbers no one scale suits.
type numeral struct{ spelled }

// plainNumber is what a numeral reads as, within the exponents that Phoenix has.
var plainNumber = regexp.MustCompile(`^(0|-?[1-9]\d{0,125}(\.\d{0,125}[1-9])?|-?0\.\d{0,125}[1-9])$`)

func (n *numeral) Decode(data []byte) (value.Value, error) {
	text, ok := decimalText(data)
	if !ok {
		return n.undecodable(data, "a Phoenix DECIMAL")
	}
	number, _ := new(big.Rat).SetString(text)
	scale, _ := number.FloatPrec()
	return n.storeExactly(number.FloatString(scale))
}

func (n *numeral) Append(dst []byte, v value.Value) ([]byte, error) {
	whole, fraction, _ := strings.Cut(v.Text, ".")
	if !plainNumber.MatchString(v.Text) || len(strings.Trim(whole+fraction, "-0")) > value.MaxPrecision {
		return n.unwritable(v, "it takes a number of up to 38 digits, with no zero to spare")
	}
	unscaled, _ := new(big.Int).SetString(whole+fraction, 10)
	return appendCentesimal(dst, unscaled.String(), len(fraction)), nil
}
