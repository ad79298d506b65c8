package builtin

import (
	"math"

	"bourse/plan"
	"bourse/plan/value"
)

// mostRoundedPlaces is beyond the digits of any exact number, on either side of the point.
const mostRoundedPlaces = 2 * value.MaxPrecision

func init() {
	define("round", 1, 2, func(b *builder) plan.Expr { return b.round(halfAway, "round", math.RoundToEven) })
	define("truncate", 2, 2, func(b *builder) plan.Expr { return b.round(towardZero, "trunc", math.Trunc) })
	define("floor", 1, 1, func(b *builder) plan.Expr { return b.whole(downward, math.Floor) })
	define("ceil ceiling", 1, 1, func(b *builder) plan.Expr { return b.whole(upward, math.Ceil) })
	define("sign", 1, 1, func(b *builder) plan.Expr {
		e := b.withHiddenDigits(asNumber(b, b.args[0]))
		t := e.Type()
		return b.scalar(spec{result: value.BigInt, form: "CAST(sign($1) AS BIGINT)", kernel: func(args []value.Value) (value.Value, error) {
			return value.OfInt(int64(value.Compare(args[0], value.Value{}, t))), nil
		}}, e)
	})
}

func (b *builder) round(mode rounding, duckName string, toWhole func(float64) float64) plan.Expr {
	e, places := asLoneNumber(b, b.args[0]), plan.Expr(plan.Integer(0))
	if len(b.args) > 1 {
		places = asInt(b, b.args[1])
	}
	t := e.Type()
	if t.Kind == value.Double {
		return b.scalar(spec{result: value.DoubleType, kernel: func(args []value.Value) (value.Value, error) {
			return finite(roundDouble(args[0].Float, args[1].Int, toWhole))
		}}, e, places)
	}
	result := value.Type{Kind: value.Int, Size: 8, Unsigned: t.Unsigned}
	known, fixed := constant(places)
	digits := clampPlaces(known.Int)
	if t.Kind == value.Decimal {
		result = decimalType(wholeDigits(t)+1, t.Scale)
	}
	if known.Null && isConstant(places) && t.Kind == value.Decimal {
		result = decimalType(wholeDigits(t)+1, 0)
	}
	switch {
	case !fixed:
		return b.roundByRow(b.withHiddenDigits(e), places, result, mode)
	case t.Kind == value.Int && digits >= 0:
		return b.to(e, result)
	case t.Kind == value.Decimal:
		digits = min(digits, t.Scale)
		result = decimalType(wholeDigits(t)+1, max(digits, 0))
	}
	f := b.formulaOf("", e)
	s := b.formulaSpec(f, result, digits, mode)
	if digits >= 0 && !hidesDigits(e) {
		s.form = castForm(form("%s($1, %d)", duckName, digits), result)
	}
	return b.scalar(s, f.operands...)
}

func clampPlaces(places int64) int {
	return int(max(min(places, mostRoundedPlaces), -mostRoundedPlaces))
}

func (b *builder) roundByRow(e, places plan.Expr, result value.Type, mode rounding) plan.Expr {
	types := []value.Type{e.Type()}
	return b.scalar(spec{result: result, kernel: func(args []value.Value) (value.Value, error) {
		c := calculators.Get().(*calculator)
		defer calculators.Put(c)
		f := c.run(string(stepOperand), args, types, 0)
		c.rescale(f, min(clampPlaces(args[1].Int), result.Scale), mode)
		c.rescale(f, result.Scale, mode)
		return f.as(&result)
	}}, e, places)
}

// roundDouble scales, rounds and scales back, with the rounding errors that MySQL has in doing so.
func roundDouble(x float64, places int64, toWhole func(float64) float64) float64 {
	const beyondDoubles = 400
	unit := decimalUnit(int(min(max(places, -max(places, -beyondDoubles)), beyondDoubles)))
	switch {
	case places < 0 && math.IsInf(unit, 0):
		return 0
	case places < 0:
		return toWhole(x/unit) * unit
	case math.IsInf(x*unit, 0) || math.IsInf(unit, 0):
		return x
	default:
		return toWhole(x*unit) / unit
	}
}

// decimalUnit returns the DOUBLE nearest to a power of ten, which math.Pow10 misses for some large ones.
func decimalUnit(n int) float64 {
	const exactPowers = 22
	if n <= exactPowers {
		return math.Pow10(n)
	}
	unit, _ := powerOfTen(n).Float64()
	return unit
}

func (b *builder) whole(mode rounding, toWhole func(float64) float64) plan.Expr {
	e := asLoneNumber(b, b.args[0])
	t, result := e.Type(), value.BigInt
	switch {
	case t.Kind == value.Double:
		return b.scalar(spec{result: value.DoubleType, form: b.name + "($1)", kernel: func(args []value.Value) (value.Value, error) {
			return value.OfFloat(toWhole(args[0].Float)), nil
		}}, e)
	case t.Kind == value.Int:
		result.Unsigned = t.Unsigned
		return b.to(e, result)
	case likelyWholeDigits(e) >= digitsIn64:
		result = decimalType(wholeDigits(t)+1, 0)
	}
	f := b.formulaOf("", e)
	s := b.formulaSpec(f, result, 0, mode)
	if !hidesDigits(e) {
		s.form = castForm(b.name+"($1)", result)
	}
	return b.scalar(s, f.operands...)
}

// likelyWholeDigits estimates as MySQL does whether FLOOR can give an integer. It knows that DAYOFYEAR and the like
// give short ones, though their type is BIGINT. An estimate that is too low costs an error, never a wrong value.
func likelyWholeDigits(e plan.Expr) int {
	call, ok := e.(*plan.Call)
	if !ok {
		return wholeDigits(decimalTypeOf(e))
	}
	f, open := openFormula(e)
	switch {
	case open:
	case call.Name == "+" || call.Name == "-" || call.Name == "*":
		f = formula{"$$" + call.Name, call.Args}
	case call.Result.Kind == value.Int:
		digits := value.IntType.Digits()
		for _, arg := range call.Args {
			if isExact(arg.Type()) {
				digits = max(digits, likelyWholeDigits(arg))
			}
		}
		return min(digits, call.Result.Digits())
	default:
		return wholeDigits(call.Result)
	}
	type size struct{ whole, scale int }
	return walkFormula(f, func(e plan.Expr) size { return size{likelyWholeDigits(e), e.Type().Scale} }, func(step rune, x, y size) size {
		whole := max(x.whole, y.whole) + 1
		switch step {
		case '*':
			whole = x.whole + y.whole
		case '/':
			whole = x.whole + y.scale
		}
		return size{whole, scaleAfter(step, x.scale, y.scale, 1)}
	}).whole
}
