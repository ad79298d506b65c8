package builtin

import (
	"slices"

	"bourse/plan"
	"bourse/plan/value"
)

const unionName = "UNION"

// Common returns the type that holds all of exprs: that of a UNION's column, or of a CASE.
func (c *Context) Common(exprs ...plan.Expr) (value.Type, error) {
	b := c.builder(unionName)
	t := b.common(exprs)
	if t.IsText() {
		b.requireCollation(exprs...)
	}
	return t, b.err
}

func (b *builder) common(exprs []plan.Expr) value.Type {
	exprs = withoutNulls(exprs)
	if len(exprs) == 0 {
		return value.NullType
	}
	t := exprs[0].Type()
	switch {
	case all(exprs, t.Equal):
		return t
	case all(exprs, isKind(value.Bit)):
		return value.Type{Kind: value.Bit, Length: greatestOf(exprs, func(t value.Type) int64 { return t.Length })}
	case all(exprs, isExact) && anyOfKind(exprs, value.Bit) && !all(exprs, isUnsigned):
		return decimalType(value.BigUnsigned.Digits(), commonExact(exprs).Scale)
	case all(exprs, isExact):
		return commonExact(exprs)
	case all(exprs, value.Type.IsNumber):
		return commonFloat(exprs)
	case all(exprs, value.Type.IsTemporal):
		if !all(exprs, isKind(t.Kind)) {
			t.Kind = value.DateTime
		}
		t.Scale = greatestOf(exprs, scaleOf)
		return t
	}
	t = b.stringType(greatestOf(exprs, value.Type.TextLength), exprs...)
	if anyOfKind(exprs, value.Bit) {
		t.Kind, t.Collation = value.Binary, ""
	}
	if t.Kind == value.Binary && !all(exprs, func(t value.Type) bool { return !t.IsText() }) {
		t.Length = min(4*t.Length, value.LongBlob.Length)
	}
	return t
}

func commonExact(exprs []plan.Expr) value.Type {
	if all(exprs, isInteger) {
		for _, size := range []int{1, 2, 3, 4, 8} {
			for _, unsigned := range []bool{false, true} {
				t := value.Type{Kind: value.Int, Size: size, Unsigned: unsigned}
				if unsigned == all(exprs, isUnsigned) && all(exprs, func(from value.Type) bool { return widens(from, t) }) {
					return t
				}
			}
		}
	}
	whole, scale := 0, greatestOf(exprs, scaleOf)
	for _, e := range exprs {
		whole = max(whole, wholeDigits(decimalTypeOf(e)))
	}
	return decimalType(whole, scale)
}

func commonFloat(exprs []plan.Expr) value.Type {
	small := func(t value.Type) bool {
		return t.Kind == value.Float || t.Kind == value.Bool || t.Kind == value.Year || t.Kind == value.Int && t.Size < 4
	}
	// MySQL makes a FLOAT of any BIGINT too. Here only a constant that it holds exactly stays one.
	const exactFloatDigits = 7
	exprs = slices.DeleteFunc(slices.Clone(exprs), func(e plan.Expr) bool {
		return e.Type().Kind == value.Int && decimalTypeOf(e).Digits() <= exactFloatDigits
	})
	if all(exprs, small) {
		return value.Type{Kind: value.Float}
	}
	return value.DoubleType
}

// decimalType returns a DECIMAL with as many of the whole digits as Bourse can hold.
func decimalType(whole, scale int) value.Type {
	return value.DecimalType(max(min(whole+scale, value.MaxPrecision), scale, 1), scale)
}

// decimalTypeOf returns the narrowest DECIMAL that is known to hold an exact number.
func decimalTypeOf(e plan.Expr) value.Type {
	t := e.Type()
	if literal, ok := e.(*plan.Literal); ok && isInteger(t) {
		return value.DecimalType(len(value.Exact(literal.Value, t).Abs().BigInt().String()), 0)
	}
	return value.DecimalType(t.Digits(), t.Scale)
}

func withoutNulls(exprs []plan.Expr) []plan.Expr {
	return slices.DeleteFunc(slices.Clone(exprs), func(e plan.Expr) bool { return e.Type().Kind == value.Null })
}

func all(exprs []plan.Expr, holds func(value.Type) bool) bool {
	return !slices.ContainsFunc(exprs, func(e plan.Expr) bool { return !holds(e.Type()) })
}

func isKind(kind value.Kind) func(value.Type) bool {
	return func(t value.Type) bool { return t.Kind == kind }
}

func isUnsigned(t value.Type) bool { return t.IsUint64() || t.Kind == value.Year }

func scaleOf(t value.Type) int { return t.Scale }

func greatestOf[N int | int64](exprs []plan.Expr, measure func(value.Type) N) (greatest N) {
	for _, e := range exprs {
		greatest = max(greatest, measure(e.Type()))
	}
	return greatest
}

// allTo converts each of exprs.
func (b *builder) allTo(exprs []plan.Expr, to value.Type) []plan.Expr {
	converted := make([]plan.Expr, len(exprs))
	for i, e := range exprs {
		converted[i] = b.to(e, to)
	}
	return converted
}
