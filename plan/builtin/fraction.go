package builtin

import (
	"math/big"
	"strconv"
	"strings"
	"sync"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/plan/value"
)

const (
	// wordDigits is the unit in which MySQL works out a quotient's digits.
	wordDigits = 9
	// mostProductScale and mostQuotientScale are the digits after the point that MySQL keeps along the way.
	mostProductScale  = 31
	mostQuotientScale = 72
)

// fraction is a decimal number of any size.
type fraction struct {
	digits big.Int
	scale  int
}

// rounding says which way dropped digits go.
type rounding byte

const (
	halfAway   rounding = 'r'
	towardZero rounding = 't'
	downward   rounding = 'f'
	upward     rounding = 'c'
)

var (
	bigOne    = big.NewInt(1)
	bigPowers = func() (powers [2 * mostQuotientScale]*big.Int) {
		for i := range powers {
			powers[i] = computePower(i)
		}
		return powers
	}()
)

func computePower(n int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil) }

func powerOfTen(n int) *big.Int {
	if n < len(bigPowers) {
		return bigPowers[n]
	}
	return computePower(n)
}

// calculator runs postfix programs. It keeps its numbers' memory from row to row.
type calculator struct {
	stack       []*fraction
	depth       int
	spare, rest big.Int
}

var calculators = sync.Pool{New: func() any { return new(calculator) }}

// The steps of a program, besides + - * / and %.
const (
	stepOperand  = '$'
	stepNegate   = 'n'
	stepAbsolute = 'a'
)

// run returns nil on a division by zero.
func (c *calculator) run(program string, args []value.Value, types []value.Type, divPrecision int) *fraction {
	c.depth = 0
	next := 0
	for _, step := range program {
		if step == stepOperand {
			c.push(args[next], &types[next])
			next++
			continue
		}
		switch top := c.stack[c.depth-1]; step {
		case stepNegate:
			top.digits.Neg(&top.digits)
		case stepAbsolute:
			top.digits.Abs(&top.digits)
		default:
			if (step == '/' || step == '%') && top.digits.Sign() == 0 {
				return nil
			}
			c.depth--
			c.combine(step, c.stack[c.depth-1], top, divPrecision)
		}
	}
	return c.stack[0]
}

func (c *calculator) push(v value.Value, t *value.Type) {
	if c.depth == len(c.stack) {
		c.stack = append(c.stack, new(fraction))
	}
	f := c.stack[c.depth]
	c.depth++
	f.scale = t.Scale
	switch {
	case t.Kind == value.Double:
		whole, after, _ := strings.Cut(strconv.FormatFloat(v.Float, 'f', -1, 64), ".")
		f.digits.SetString(whole+after, 10)
		f.scale = len(after)
	case t.Kind == value.Decimal:
		size := v.Decimal.Abs()
		f.digits.SetBits(append(f.digits.Bits()[:0], big.Word(size.LowBits()), big.Word(size.HighBits())))
		if v.Decimal.HighBits() < 0 {
			f.digits.Neg(&f.digits)
		}
	case t.Unsigned:
		f.digits.SetUint64(uint64(v.Int))
	default:
		f.digits.SetInt64(v.Int)
	}
}

func (c *calculator) combine(step rune, x, y *fraction, divPrecision int) {
	scale := scaleAfter(step, x.scale, y.scale, divPrecision)
	switch step {
	case '*':
		x.digits.Set(c.spare.Mul(&x.digits, &y.digits))
		x.scale += y.scale
		c.rescale(x, scale, towardZero)
		return
	case '/':
		c.rescale(x, scale+y.scale, towardZero)
		c.spare.QuoRem(&x.digits, &y.digits, &c.rest)
		x.digits.Set(&c.spare)
		x.scale = scale
		return
	}
	c.rescale(x, scale, towardZero)
	c.rescale(y, scale, towardZero)
	switch step {
	case '+':
		x.digits.Add(&x.digits, &y.digits)
	case '-':
		x.digits.Sub(&x.digits, &y.digits)
	default:
		x.digits.Rem(&x.digits, &y.digits)
	}
}

// scaleAfter returns how many digits after the point MySQL keeps of a step's result.
func scaleAfter(step rune, x, y, divPrecision int) int {
	words := func(digits int) int { return (digits + wordDigits - 1) / wordDigits * wordDigits }
	switch step {
	case '*':
		return min(x+y, mostProductScale)
	case '/':
		return min(words(max(words(x)+words(y), x+y+divPrecision)), mostQuotientScale)
	default:
		return max(x, y)
	}
}

func (c *calculator) rescale(f *fraction, scale int, mode rounding) {
	shift := scale - f.scale
	f.scale = scale
	if shift >= 0 {
		if shift > 0 {
			f.digits.Set(c.spare.Mul(&f.digits, powerOfTen(shift)))
		}
		return
	}
	unit := powerOfTen(-shift)
	f.digits.QuoRem(&f.digits, unit, &c.rest)
	sign := c.rest.Sign()
	away := mode == halfAway && c.rest.Lsh(&c.rest, 1).CmpAbs(unit) >= 0
	switch {
	case sign > 0 && (away || mode == upward):
		f.digits.Add(&f.digits, bigOne)
	case sign < 0 && (away || mode == downward):
		f.digits.Sub(&f.digits, bigOne)
	}
}

// as returns f, which has t's scale unless t is DOUBLE, as a value of t.
func (f *fraction) as(t *value.Type) (value.Value, error) {
	switch {
	case t.Kind == value.Double:
		nearest, _ := new(big.Rat).SetFrac(&f.digits, powerOfTen(f.scale)).Float64()
		return finite(nearest)
	case t.Kind == value.Decimal && f.digits.CmpAbs(powerOfTen(int(t.Length))) < 0:
		var words [2]big.Word
		copy(words[:], f.digits.Bits())
		n := decimal128.New(int64(words[1]), uint64(words[0]))
		if f.digits.Sign() < 0 {
			n = n.Negate()
		}
		return value.OfDecimal(n), nil
	case t.Kind == value.Int && t.Unsigned && f.digits.IsUint64():
		return value.OfInt(int64(f.digits.Uint64())), nil
	case t.Kind == value.Int && !t.Unsigned && f.digits.IsInt64():
		return value.OfInt(f.digits.Int64()), nil
	default:
		return value.NullValue, outOfRange(*t)
	}
}
