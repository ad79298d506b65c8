package value

import (
	"math"
	"strconv"
	"strings"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/sqlerr"
)

var powersOfTen = func() (powers [19]int64) {
	powers[0] = 1
	for i := 1; i < len(powers); i++ {
		powers[i] = powers[i-1] * 10
	}
	return powers
}()

// numeral is the number that a text starts with.
type numeral struct {
	text, whole, fraction string
	exponent              int
	negative              bool
}

// scanNumeral gives Invalid if text starts with no number, and Truncated if something follows it.
func scanNumeral(text string) (n numeral, loss Loss) {
	s := scanner{text: text}
	s.skipSpaces()
	start := s.at
	n.negative = s.sign()
	n.whole = s.digits()
	if s.take('.') {
		n.fraction = s.digits()
	}
	if n.whole == "" && n.fraction == "" {
		return numeral{text: "0"}, Invalid
	}
	if power := s; power.take('e') || power.take('E') {
		if negative := power.sign(); isDigit(power.peek(0)) {
			n.exponent = int(power.number(len(text)))
			if s = power; negative {
				n.exponent = -n.exponent
			}
		}
	}
	n.text = text[start:s.at]
	return n, s.end()
}

func (s *scanner) sign() (negative bool) { return !s.take('+') && s.take('-') }

// digit returns the digit at position i of the whole and the fraction together, which have zeros all around.
func (n *numeral) digit(i int) uint64 {
	switch {
	case i < 0 || i >= len(n.whole)+len(n.fraction):
		return 0
	case i < len(n.whole):
		return uint64(n.whole[i] - '0')
	default:
		return uint64(n.fraction[i-len(n.whole)] - '0')
	}
}

// scaled returns the number with scale digits after the point, rounded half away from zero.
func (n *numeral) scaled(scale int) (decimal128.Num, Loss) {
	count, first := len(n.whole)+len(n.fraction), 0
	for first < count && n.digit(first) == 0 {
		first++
	}
	end := len(n.whole) + n.exponent + scale
	if first == count {
		return decimal128.Num{}, None
	}
	if end-first > MaxPrecision {
		return greatestDecimal(MaxPrecision, n.negative), OutOfRange
	}
	var head uint64
	i := first
	for ; i < min(end, first+19); i++ {
		head = head*10 + n.digit(i)
	}
	result := decimal128.FromU64(head)
	for ; i < end; i++ {
		result = result.IncreaseScaleBy(1).Add(decimal128.FromU64(n.digit(i)))
	}
	loss := None
	for i = max(end, first); i < count && loss == None; i++ {
		if n.digit(i) != 0 {
			loss = Rounded
		}
	}
	if n.digit(end) >= 5 {
		result = result.Add(decimal128.FromU64(1))
	}
	if n.negative {
		result = result.Negate()
	}
	return result, loss
}

func greatestDecimal(precision int, negative bool) decimal128.Num {
	greatest := decimal128.GetScaleMultiplier(precision).Sub(decimal128.FromU64(1))
	if negative {
		return greatest.Negate()
	}
	return greatest
}

// ParseDouble reads the number that text starts with, or 0.
func ParseDouble(text string) (float64, Loss) {
	n, loss := scanNumeral(text)
	f, err := strconv.ParseFloat(n.text, 64)
	if err != nil {
		return math.Copysign(math.MaxFloat64, f), OutOfRange
	}
	return f, loss
}

// ParseDecimal reads the number that text starts with, or 0, as the Decimal to.
func ParseDecimal(text string, to Type) (Value, Loss) {
	n, syntax := scanNumeral(text)
	unscaled, rounding := n.scaled(to.Scale)
	v, fit := clampDecimal(unscaled, to)
	return v, max(syntax, rounding, fit)
}

// ParseInt reads the number that text starts with, or 0, rounded to the Int to.
func ParseInt(text string, to Type) (Value, Loss) {
	n, syntax := scanNumeral(text)
	whole, rounding := n.scaled(0)
	v, fit := clampInt(whole, to)
	return v, max(syntax, rounding, fit)
}

// ParseIntPrefix reads the digits that text starts with as CAST does: it stops at a point, and gives the bits of an
// int64 for a negative number and of a uint64 otherwise.
func ParseIntPrefix(text string) (int64, Loss) {
	s := scanner{text: strings.TrimLeft(text, " \t")}
	n := numeral{negative: s.sign(), whole: s.digits()}
	if n.whole == "" {
		return 0, Invalid
	}
	whole, _ := n.scaled(0)
	v, fit := clampInt(whole, Type{Kind: Int, Size: 8, Unsigned: !n.negative})
	return v.Int, max(fit, s.end())
}

// ParseNumber reads a numeric literal of SQL: a BIGINT if it fits one, a DOUBLE if it has an exponent, and otherwise
// a DECIMAL.
func ParseNumber(literal string) (Typed, error) {
	n, loss := scanNumeral(literal)
	if loss != None {
		return Typed{}, sqlerr.New(sqlerr.Syntax, "'%.64s' is not a number", literal)
	}
	if strings.ContainsAny(n.text, "eE") {
		f, loss := ParseDouble(n.text)
		if loss != None {
			return Typed{}, sqlerr.New(sqlerr.IllegalValue, "The number %.64s is too large for a DOUBLE", literal)
		}
		return Typed{OfFloat(f), DoubleType}, nil
	}
	if !strings.Contains(n.text, ".") {
		for _, t := range []Type{BigInt, BigUnsigned} {
			if v, loss := ParseInt(n.text, t); loss == None {
				return Typed{v, t}, nil
			}
		}
	}
	whole, scale := len(strings.TrimLeft(n.whole, "0")), len(n.fraction)
	if whole+scale > MaxPrecision {
		return Typed{}, sqlerr.New(sqlerr.OutOfRange,
			"The number %.80s has more than the %d digits that a DECIMAL holds", literal, MaxPrecision)
	}
	unscaled, _ := n.scaled(scale)
	return Typed{OfDecimal(unscaled), DecimalType(min(max(whole, 1)+scale, MaxPrecision), scale)}, nil
}
