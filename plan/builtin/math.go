package builtin

import (
	"math"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/sqlerr"
)

var errLogarithm = sqlerr.New(sqlerr.InvalidLogarithm, "Invalid argument for logarithm")

func init() {
	define("pi", 0, 0, func(*builder) plan.Expr { return plan.NewLiteral(value.OfFloat(math.Pi), value.DoubleType) })
	for _, name := range []string{"sin", "cos", "tan"} {
		simple(name, value.DoubleType, name+"($1)", ofDouble(libm[name]), asDouble)
	}
	for _, name := range []string{"asin", "acos"} {
		simple(name, value.DoubleType, form("CASE WHEN abs($1) <= 1 THEN %s($1) END", name), ofDouble(libm[name]), asDouble)
	}
	for _, name := range []string{"ln", "log2", "log10"} {
		define(name, 1, 1, (*builder).logarithm)
	}
	simple("sqrt", value.DoubleType, "CASE WHEN $1 >= 0 THEN sqrt($1) END", ofDouble(math.Sqrt), asDouble)
	simple("cot", value.DoubleType, "", ofDouble(func(x float64) float64 { return 1 / libm["tan"](x) }), asDouble)
	define("degrees", 1, 1, func(b *builder) plan.Expr { return b.scaledBy(180 / math.Pi) })
	define("radians", 1, 1, func(b *builder) plan.Expr { return b.scaledBy(math.Pi / 180) })
	define("exp", 1, 1, func(b *builder) plan.Expr {
		return guarded(b.scalar(spec{result: value.DoubleType, kernel: ofDouble(libm["exp"])}, b.take(asDouble)...), "$1 < 709", "exp($1)")
	})
	define("pow power", 2, 2, func(b *builder) plan.Expr {
		return guarded(b.scalar(spec{result: value.DoubleType, kernel: func(args []value.Value) (value.Value, error) {
			return finite(libmPow(args[0].Float, args[1].Float))
		}}, b.take(asDouble)...), "isfinite(pow($1, $2))", "pow($1, $2)")
	})
	define("atan atan2", 1, 2, (*builder).arcTangent)
	define("log", 1, 2, (*builder).logarithmToBase)
}

// ofDouble makes a kernel that gives NULL outside f's domain, and fails on an overflow.
func ofDouble(f func(float64) float64) plan.Kernel {
	return func(args []value.Value) (value.Value, error) {
		y := f(args[0].Float)
		if math.IsNaN(y) {
			return value.NullValue, nil
		}
		return finite(y)
	}
}

func (b *builder) scaledBy(factor float64) plan.Expr {
	return b.call("*", b.args[0], plan.NewLiteral(value.OfFloat(factor), value.DoubleType))
}

func (b *builder) arcTangent() plan.Expr {
	if len(b.args) == 1 {
		return b.scalar(spec{result: value.DoubleType, form: "atan($1)", kernel: ofDouble(libm["atan"])}, b.take(asDouble)...)
	}
	return b.scalar(spec{result: value.DoubleType, form: "atan2($1, $2)", kernel: func(args []value.Value) (value.Value, error) {
		return value.OfFloat(libmAtan2(args[0].Float, args[1].Float)), nil
	}}, b.take(asDouble)...)
}

func (b *builder) logarithm() plan.Expr {
	log := libm[b.name]
	slow := b.scalar(spec{result: value.DoubleType, nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
		if args[0].Float <= 0 {
			return value.NullValue, b.warn(errLogarithm)
		}
		return value.OfFloat(log(args[0].Float)), nil
	}}, b.take(asDouble)...)
	return guarded(slow, "$1 > 0", b.name+"($1)")
}

func (b *builder) logarithmToBase() plan.Expr {
	if len(b.args) == 1 {
		return b.call("ln", b.args...)
	}
	log := libm["ln"]
	return b.scalar(spec{result: value.DoubleType, nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
		base, x := args[0].Float, args[1].Float
		if base <= 0 || base == 1 || x <= 0 {
			return value.NullValue, b.warn(errLogarithm)
		}
		return value.OfFloat(log(x) / log(base)), nil
	}}, b.take(asDouble)...)
}
