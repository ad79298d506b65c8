package builtin

import (
	"math/bits"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/plan/value"
)

// shortDivision gives what the calculator gives for a lone division, in machine words. A nil one never does.
type shortDivision struct {
	dividend, divisor value.Type
	// unit moves the dividend's point to where the quotient has the result's scale.
	unit uint64
	// rounds is false if MySQL works out no digit beyond those that it shows.
	rounds bool
	limit  decimal128.Num
}

func newShortDivision(dividend, divisor, result value.Type, divPrecision int) *shortDivision {
	shift, worked := result.Scale+divisor.Scale-dividend.Scale, scaleAfter('/', dividend.Scale, divisor.Scale, divPrecision)
	if shift < 0 || shift > digitsIn64 || worked < result.Scale {
		return nil
	}
	return &shortDivision{
		dividend: dividend, divisor: divisor, unit: powerOfTen(shift).Uint64(), rounds: worked > result.Scale,
		limit: decimal128.GetScaleMultiplier(int(result.Length)),
	}
}

func (d *shortDivision) divide(args []value.Value) (value.Value, bool) {
	if d == nil {
		return value.Value{}, false
	}
	x, y := value.Exact(args[0], d.dividend), value.Exact(args[1], d.divisor)
	negative := x.HighBits() < 0 != (y.HighBits() < 0)
	x, y = x.Abs(), y.Abs()
	divisor := y.LowBits()
	if x.HighBits() != 0 || y.HighBits() != 0 || divisor == 0 {
		return value.Value{}, false
	}
	high, low := bits.Mul64(x.LowBits(), d.unit)
	low, rest := bits.Div64(high%divisor, low, divisor)
	quotient := decimal128.New(int64(high/divisor), low)
	if d.rounds && rest >= divisor-rest {
		quotient = quotient.Add(decimal128.FromU64(1))
	}
	fits := quotient.Less(d.limit)
	if negative {
		quotient = quotient.Negate()
	}
	return value.OfDecimal(quotient), fits
}
