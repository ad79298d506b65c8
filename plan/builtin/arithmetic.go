package builtin

import (
	"math"
	"slices"

	"bourse/plan"
	"bourse/plan/ducksql"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// digitsIn64 is the widest DECIMAL that DuckDB holds in 64 bits.
const digitsIn64 = 18

func init() {
	for _, operator := range []string{"+", "-", "*"} {
		define(operator, 2, 2, (*builder).addOrMultiply)
	}
	define("/", 2, 2, (*builder).divide)
	define("div", 2, 2, (*builder).divideWhole)
	define("% mod", 2, 2, (*builder).remainder)
	define("neg", 1, 1, (*builder).negate)
	define("abs", 1, 1, (*builder).absolute)
}

func (b *builder) addOrMultiply() plan.Expr {
	args := b.take(asNumber)
	switch {
	case anyOfKind(args, value.Double):
		return b.doubleArithmetic(b.allTo(args, value.DoubleType))
	case anyOfKind(args, value.Decimal):
		return b.decimalArithmetic(args[0], args[1])
	}
	result := value.BigInt
	result.Unsigned = anyUnsigned(args) && (b.name != "-" || !b.Mode.Has(NoUnsignedSubtraction))
	s := b.formulaSpec(b.formulaOf(b.name, args...), result, 0, halfAway)
	s.name, s.form = b.name, integerForm(b.name, args, result)
	return b.scalar(s, args...)
}

func anyUnsigned(args []plan.Expr) bool {
	return slices.ContainsFunc(args, func(e plan.Expr) bool { return e.Type().Unsigned })
}

// integerForm works in the result's own type if that holds both operands. DuckDB fails on an overflow.
func integerForm(operator string, args []plan.Expr, result value.Type) string {
	working := ducksql.TypeName(result)
	for _, arg := range args {
		if literal, ok := arg.(*plan.Literal); !widens(arg.Type(), result) && (!ok || literal.Value.Int < 0) {
			working = "HUGEINT"
		}
	}
	return castForm(form("CAST($1 AS %[1]s) %[2]s CAST($2 AS %[1]s)", working, operator), result)
}

func (b *builder) decimalArithmetic(l, r plan.Expr) plan.Expr {
	x, y := decimalTypeOf(l), decimalTypeOf(r)
	result := decimalType(max(wholeDigits(x), wholeDigits(y))+1, max(x.Scale, y.Scale))
	if b.name == "*" {
		result = decimalType(wholeDigits(x)+wholeDigits(y), min(x.Scale+y.Scale, maxScale))
	}
	f := b.formulaOf(b.name, l, r)
	if hidesDigits(l) || hidesDigits(r) || b.name == "*" && x.Scale+y.Scale > maxScale {
		return b.open(f, result)
	}
	s := b.formulaSpec(f, result, result.Scale, halfAway)
	s.name = b.name
	left, right := castForm("$1", x), castForm("$2", y)
	if result.Length > digitsIn64 {
		s.narrow = narrowOperand("$1", l) + b.name + narrowOperand("$2", r)
		// DuckDB keeps to 64 bits, and fails on an overflow, unless an operand is wider.
		if b.name != "*" {
			left = castForm("$1", decimalType(max(wholeDigits(result)-1, digitsIn64+1-result.Scale, wholeDigits(x)), result.Scale))
		} else if y.Length <= digitsIn64 {
			left = castForm("$1", value.DecimalType(max(int(x.Length), digitsIn64+1), x.Scale))
		}
	}
	s.form = castForm(left+" "+b.name+" "+right, result)
	return b.scalar(s, l, r)
}

func narrowOperand(sql string, e plan.Expr) string {
	if e.Type().Kind == value.Decimal {
		return sql
	}
	return castForm(sql, value.DecimalType(min(decimalTypeOf(e).Digits(), digitsIn64), 0))
}

var errDoubleOverflow = sqlerr.New(sqlerr.OutOfRange, "DOUBLE value is out of range")

func finite(f float64) (value.Value, error) {
	if math.IsInf(f, 0) || math.IsNaN(f) {
		return value.NullValue, errDoubleOverflow
	}
	return value.OfFloat(f), nil
}

var finiteForm = form("CASE WHEN NOT isfinite($1) THEN %s ELSE $1 END", ducksql.Fail(sqlerr.OutOfRange, ducksql.Text(errDoubleOverflow.Error())))

var doubleOperators = map[string]func(x, y float64) float64{
	"+": func(x, y float64) float64 { return x + y },
	"-": func(x, y float64) float64 { return x - y },
	"*": func(x, y float64) float64 { return x * y },
}

// doubleArithmetic checks for an overflow once for a whole run of + - and *, through which an infinity lasts.
func (b *builder) doubleArithmetic(args []plan.Expr) plan.Expr {
	for i, arg := range args {
		if call, ok := arg.(*plan.Call); ok && call.Name == "finite" {
			args[i] = call.Args[0]
		}
	}
	operate := doubleOperators[b.name]
	unchecked := spec{result: value.DoubleType, form: "$1 " + b.name + " $2", kernel: func(args []value.Value) (value.Value, error) {
		return value.OfFloat(operate(args[0].Float, args[1].Float)), nil
	}}
	return b.scalar(spec{name: "finite", result: value.DoubleType, form: finiteForm, kernel: func(args []value.Value) (value.Value, error) {
		return finite(args[0].Float)
	}}, b.scalar(unchecked, args...))
}

func (b *builder) divide() plan.Expr {
	args := b.take(asNumber)
	if anyOfKind(args, value.Double) {
		return guarded(b.doubleDivision(args, func(x, y float64) float64 { return x / y }), "isfinite($1 / $2)", "$1 / $2")
	}
	x, y := decimalTypeOf(args[0]), decimalTypeOf(args[1])
	return b.open(b.formulaOf("/", args...), decimalType(wholeDigits(x)+y.Scale, min(x.Scale+b.DivPrecision, maxScale)))
}

func (b *builder) doubleDivision(args []plan.Expr, operate func(x, y float64) float64) plan.Expr {
	return b.scalar(spec{result: value.DoubleType, nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
		if args[1].Float == 0 {
			return b.dividedByZero()
		}
		return finite(operate(args[0].Float, args[1].Float))
	}}, b.allTo(args, value.DoubleType)...)
}

func (b *builder) divideWhole() plan.Expr {
	args := b.take(asNumber)
	result := value.BigInt
	result.Unsigned = anyUnsigned(args)
	return b.integerDivision(b.closed(b.formulaOf("/", args...), result, 0, towardZero), "//", args)
}

// integerDivision gives a division of integers its form, which needs no guard if the divisor is a positive constant.
func (b *builder) integerDivision(slow plan.Expr, operator string, args []plan.Expr) plan.Expr {
	call, ok := slow.(*plan.Call)
	if !ok || !all(args, isInteger) {
		return slow
	}
	fast := integerForm(operator, args, call.Result)
	if divisor, ok := args[1].(*plan.Literal); ok && divisor.Value.Int > 0 {
		call.Form = fast
		return call
	}
	return guarded(call, "$2 > 0", fast)
}

func (b *builder) remainder() plan.Expr {
	args := b.take(asNumber)
	if anyOfKind(args, value.Double) {
		return b.doubleDivision(args, math.Mod)
	}
	f := b.formulaOf("%", args...)
	if all(args, isInteger) {
		result := value.Type{Kind: value.Int, Size: 8, Unsigned: args[0].Type().Unsigned}
		return b.integerDivision(b.closed(f, result, 0, halfAway), "%", args)
	}
	x, y := decimalTypeOf(args[0]), decimalTypeOf(args[1])
	result := decimalType(max(wholeDigits(x), wholeDigits(y)), max(x.Scale, y.Scale))
	if slices.ContainsFunc(args, hidesDigits) {
		return b.open(f, result)
	}
	return b.closed(f, result, result.Scale, halfAway)
}

func (b *builder) negate() plan.Expr {
	e := asLoneNumber(b, b.args[0])
	t := e.Type()
	// A constant becomes a DECIMAL if it is negative, or would overflow.
	if v, ok := constant(e); ok && t.Kind == value.Int && v.Int < 0 && (!t.Unsigned || v.Int != math.MinInt64) {
		e = b.to(e, decimalTypeOf(e))
	}
	result := e.Type()
	result.Unsigned = false
	if result.Kind == value.Int && t.Unsigned {
		return b.signChange(e, value.BigInt, stepNegate, "CAST(-CAST($1 AS HUGEINT) AS BIGINT)")
	}
	if result.Kind == value.Int {
		return b.signChange(e, value.BigInt, stepNegate, "-CAST($1 AS BIGINT)")
	}
	return b.signChange(e, result, stepNegate, "-$1")
}

func (b *builder) absolute() plan.Expr {
	e := asLoneNumber(b, b.args[0])
	switch t := e.Type(); {
	case t.Unsigned:
		return e
	case t.Kind == value.Int:
		return b.signChange(e, value.BigInt, stepAbsolute, "abs(CAST($1 AS BIGINT))")
	default:
		return b.signChange(e, t, stepAbsolute, "abs($1)")
	}
}

func (b *builder) signChange(e plan.Expr, result value.Type, step rune, sql string) plan.Expr {
	f := b.formulaOf(string(step), e)
	if hidesDigits(e) {
		return b.open(f, result)
	}
	s := b.formulaSpec(f, result, result.Scale, halfAway)
	s.name, s.form = b.name, sql
	if result.Kind == value.Double {
		s.kernel = func(args []value.Value) (value.Value, error) {
			if step == stepNegate {
				return value.OfFloat(-args[0].Float), nil
			}
			return value.OfFloat(math.Abs(args[0].Float)), nil
		}
	}
	return b.scalar(s, e)
}
