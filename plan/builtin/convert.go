package builtin

import (
	"math"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/plan"
	"bourse/plan/calendar"
	"bourse/plan/ducksql"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// exactDoubleDigits is how many digits every DOUBLE holds exactly.
const exactDoubleDigits = 15

// Convert widens e to a type that Common gave.
func (c *Context) Convert(e plan.Expr, to value.Type) (plan.Expr, error) {
	b := c.builder(plan.OpCast)
	return b.finish(b.to(e, to))
}

// to converts e as MySQL does where it wants another type: as well as it can, with a warning for what is lost.
// A number too large for an exact type is an error, never a clamped value.
func (b *builder) to(e plan.Expr, to value.Type) plan.Expr {
	return b.converted(plan.OpCast, e, to, func(loss value.Loss, v value.Value, from value.Type) error {
		if loss == value.OutOfRange && (to.Kind == value.Decimal || to.Kind == value.Int) {
			return outOfRange(to)
		}
		if loss == value.Invalid && from.Kind == value.Binary && to.Kind == value.Text {
			return sqlerr.New(sqlerr.CannotConvertString, "Cannot convert string '%.16X' from binary to utf8mb4", v.Text)
		}
		return b.warn(lossWarning(v, from, to))
	})
}

func lossWarning(v value.Value, from, to value.Type) error {
	return sqlerr.New(sqlerr.WrongTemporal, "Truncated incorrect %s value: '%s'", to.Kind, value.Excerpt(v, from))
}

func outOfRange(t value.Type) error {
	if t.Kind == value.Decimal {
		return sqlerr.New(sqlerr.OutOfRange, "DECIMAL value is out of range: it needs more than %d digits", t.Length)
	}
	return sqlerr.New(sqlerr.OutOfRange, "A value is out of range for %s", t)
}

// converted returns the call that converts e. It tells lost of every loss worse than rounding.
func (b *builder) converted(name string, e plan.Expr, to value.Type, lost func(value.Loss, value.Value, value.Type) error) plan.Expr {
	if isHexLiteral(e) && to.IsNumber() {
		e = hexNumber(e)
	}
	if to.IsNumber() {
		e = asNumeral(b, e)
	}
	if to.Kind == value.Binary && e.Type().Kind == value.Text {
		e = asEncoded(b, e)
	}
	e = b.unrounded(e, to)
	from := e.Type()
	switch {
	case from.Equal(to):
		return e
	case from.Kind == value.Null:
		return plan.Null(to)
	}
	s := spec{name: name, result: to, form: conversionForm(from, to), nulls: mayBeNull}
	if s.form != "" || to.IsString() || to.IsNumber() {
		s.nulls = nullIfArgument
	}
	if name == "assign" && to.Kind == value.Date && from.Scale > 0 {
		s.form = ""
	}
	c, read := b.Context, to
	if to.Kind == value.Date && name != "assign" {
		read = value.DateTimeType(value.MaxTimeScale) // Only a column rounds the last second of a day up.
	}
	s.kernel = func(args []value.Value) (value.Value, error) {
		v, loss := c.convert(args[0], from, read)
		if read.Kind != to.Kind {
			v.Int, _ = value.SplitDay(v.Int)
		}
		if loss == value.OutOfRange && to.Kind == value.Time && from.IsNumber() && name != "assign" {
			v = value.NullValue // Only a column clamps a number.
		}
		if loss > value.Rounded {
			return v, lost(loss, args[0], from)
		}
		return v, nil
	}
	switch {
	case s.form != "":
	case name == plan.OpCast && isExact(from) && to.Kind == value.Decimal && to.Scale >= from.Scale && !to.Unsigned:
		s.form = castForm("$1", to) // It fails where the kernel does.
	default:
		fits, fast := partialConversionForm(from, to)
		return guarded(b.scalar(s, e), fits, fast)
	}
	return b.scalar(s, e)
}

// partialConversionForm returns a form that is right for the values that pass a test, if there is one.
func partialConversionForm(from, to value.Type) (fits, fast string) {
	switch {
	case from.Kind == value.Int && to.Kind == value.Int:
		least, greatest := to.IntRange()
		return form("$1 BETWEEN %d AND %d", least, min(greatest, math.MaxInt64)), castForm("$1", to)
	case (from.Kind == value.Int || from.Kind == value.Decimal) && to.Kind == value.Decimal && !to.Unsigned:
		fast = "TRY_" + castForm(form("round($1, %d)", to.Scale), to)
		return fast + " IS NOT NULL", fast
	case from.Kind == value.Decimal && from.Scale < exactDoubleDigits && to.Kind == value.Double && !to.Unsigned:
		return form("abs($1) < %s", ducksql.Literal(value.OfDecimal(decimal128.GetScaleMultiplier(exactDoubleDigits)), from)), castForm("$1", to)
	case from.Kind == value.Text && to.Kind == value.Text && to.Layout == value.Varying:
		return form("length($1) <= %d", to.Length), "$1"
	case from.Kind == value.Text && to.Kind == value.Text && to.Layout == value.Fixed:
		return form("length($1) <= %d AND NOT suffix($1, ' ')", to.Length), "$1"
	default:
		return "", ""
	}
}

// convert is value.Convert on the session's clocks.
func (c *Context) convert(v value.Value, from, to value.Type) (value.Value, value.Loss) {
	if !to.HasDate() {
		return value.Convert(v, from, to)
	}
	syntax := value.None
	switch {
	case from.Kind == value.Time:
		today, _ := value.SplitDay(value.OfWallClock(c.Now.In(c.zone())).Int)
		v, from = value.OfInt(today*value.MicrosPerDay+v.Int), value.DateTimeType(from.Scale)
	case from.IsString():
		var m value.Moment
		if m, syntax = value.ParseDateTime(v.Text); syntax == value.Invalid {
			return value.NullValue, syntax
		}
		v, from = value.OfInt(m.In(c.zone())), value.DateTimeType(m.Scale)
	}
	if to.Kind != value.Timestamp {
		result, loss := value.Convert(v, from, to)
		return result, max(loss, syntax)
	}
	result, loss := value.Convert(v, from, value.DateTimeType(to.Scale))
	if utc := calendar.ToUTC(result.Int, c.zone()); !result.Null && (utc < value.MinTimestamp || utc > value.MaxTimestamp) {
		return value.NullValue, value.OutOfRange
	}
	return result, max(loss, syntax)
}

// conversionForm returns a form only for a conversion that cannot fail and that DuckDB makes exactly as MySQL does.
func conversionForm(from, to value.Type) string {
	switch {
	case widens(from, to) && ducksql.TypeName(from) == ducksql.TypeName(to):
		return "$1"
	case widens(from, to):
		return castForm("$1", to)
	case from.HasDate() && to.Kind == value.Date:
		return castForm("$1", to)
	case to.Kind == value.Double && !to.Unsigned && isInteger(from):
		return castForm("$1", to)
	case to.Kind == value.Double && !to.Unsigned && from.Kind == value.Decimal && from.Length <= exactDoubleDigits:
		return castForm("$1", to)
	case from.Kind == value.Decimal && to.Kind == value.Decimal && !to.Unsigned && wholeDigits(to) > wholeDigits(from):
		return castForm(form("round($1, %d)", to.Scale), to)
	case to.Kind == value.Binary && from.IsText() && to.Layout != value.Fixed && to.Length >= min(4*from.TextLength(), math.MaxUint32):
		return "encode($1)"
	case to.Kind == value.Text && to.Length >= from.TextLength() && printsAlike(from):
		return castForm("$1", to)
	default:
		return ""
	}
}

// printsAlike reports whether DuckDB writes a type as MySQL does. It leaves out the 0 before a DECIMAL's point if the
// type has no digit there.
func printsAlike(t value.Type) bool {
	return t.Kind == value.Int || t.Kind == value.Decimal && wholeDigits(t) > 0
}

func isInteger(t value.Type) bool {
	return t.Kind == value.Int || t.Kind == value.Bool || t.Kind == value.Year || t.Kind == value.Bit
}

func isExact(t value.Type) bool { return isInteger(t) || t.Kind == value.Decimal }

func wholeDigits(t value.Type) int { return t.Digits() - t.Scale }

// widens reports whether every value of from is a value of to.
func widens(from, to value.Type) bool {
	switch to.Kind {
	case value.Int:
		return isInteger(from) && holdsIntegers(from, to)
	case value.Decimal:
		return isExact(from) && to.Scale >= from.Scale && wholeDigits(to) >= wholeDigits(from) && (from.Unsigned || !to.Unsigned)
	case value.Float, value.Double:
		return (from.Kind == value.Float || from.Kind == to.Kind) && (from.Unsigned || !to.Unsigned)
	case value.Text:
		room := to.Length
		if to.Layout == value.Large && from.Layout != value.Large && from.Kind != value.JSON {
			room /= 4
		}
		return (from.IsText() || from.Kind == value.JSON) && room >= from.TextLength() && (to.Layout != value.Fixed || from.Layout == value.Fixed)
	case value.Binary:
		return from.Kind == value.Binary && to.Length >= from.Length && to.Layout != value.Fixed
	case value.DateTime:
		return from.HasDate() && to.Scale >= from.Scale
	case value.Timestamp, value.Time, value.Bit:
		return from.Kind == to.Kind && to.Scale >= from.Scale && to.Length >= from.Length
	default:
		return from.Kind == to.Kind && !to.IsText()
	}
}

func holdsIntegers(from, to value.Type) bool {
	var least int64
	var greatest uint64
	switch from.Kind {
	case value.Bool:
		greatest = 1
	case value.Year:
		greatest = 2155
	case value.Bit:
		greatest = math.MaxUint64 >> (64 - from.Length)
	default:
		least, greatest = from.IntRange()
	}
	floor, ceiling := to.IntRange()
	return floor <= least && greatest <= ceiling
}
