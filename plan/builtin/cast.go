package builtin

import (
	"math"

	"bourse/plan"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/plan/value/jsondoc"
	"bourse/sqlerr"
)

// maxScale is the most digits that a DECIMAL has after its point.
const maxScale = 30

func init() {
	define("binary", 1, 1, func(b *builder) plan.Expr { return b.castString(b.args[0], value.Type{Kind: value.Binary, Length: -1}) })
}

// Cast is SQL's CAST. A Length of -1 says that none was given.
func (c *Context) Cast(e plan.Expr, to value.Type) (plan.Expr, error) {
	b := c.builder("cast")
	switch to.Kind {
	case value.Int:
		return b.finish(b.castInteger(e, to.Unsigned))
	case value.Decimal:
		return b.finish(b.castDecimal(e, to))
	case value.Text, value.Binary:
		return b.finish(b.castString(e, to))
	case value.JSON:
		return b.finish(b.castJSON(e))
	case value.Year:
		return b.finish(b.castYear(e))
	}
	if to.Scale > value.MaxTimeScale {
		return nil, sqlerr.New(sqlerr.PrecisionTooBig, "Too-big precision %d specified for 'CAST'. Maximum is 6.", to.Scale)
	}
	to.Length = 0
	return b.finish(b.converted("cast_value", e, to, func(loss value.Loss, v value.Value, from value.Type) error {
		if loss == value.OutOfRange && (to.Kind == value.Float || to.IsFloat() && from.IsNumber()) {
			return outOfRange(to)
		}
		return c.warn(lossWarning(v, from, to))
	}))
}

// castInteger keeps the 64 bits of an integer, whatever their sign then means.
func (b *builder) castInteger(e plan.Expr, unsigned bool) plan.Expr {
	to := value.Type{Kind: value.Int, Size: 8, Unsigned: unsigned}
	switch kind := e.Type().Kind; {
	case isHexLiteral(e):
		e = hexNumber(e)
	case kind == value.Text || kind == value.Binary:
		e = b.leadingInteger(e)
		unsignedBits := spec{name: "cast_bits", result: to, kernel: func(args []value.Value) (value.Value, error) {
			return value.OfInt(int64(args[0].Decimal.LowBits())), nil
		}}
		return b.scalar(unsignedBits, e)
	}
	e = b.unrounded(e, to)
	from := e.Type()
	if from.Kind == value.Null || widens(from, to) {
		return b.to(e, to)
	}
	s := spec{name: "cast_integer", result: to, kernel: func(args []value.Value) (value.Value, error) {
		if isInteger(from) {
			return args[0], nil
		}
		v, loss := value.Convert(args[0], from, value.BigInt)
		if loss == value.OutOfRange && v.Int > 0 && unsigned && !from.IsFloat() {
			v, loss = value.Convert(args[0], from, to)
		}
		if loss > value.Rounded {
			return v, b.warn(lossWarning(args[0], from, to))
		}
		return v, nil
	}}
	if from.Kind == value.Decimal && !unsigned && wholeDigits(from) < digitsIn64 {
		s.form = castForm("round($1)", to)
	}
	if from.Kind == value.Int {
		return guarded(b.scalar(s, e), form("$1 BETWEEN 0 AND %d", math.MaxInt64), castForm("$1", to))
	}
	return b.scalar(s, e)
}

// leadingInteger reads the digits that a text starts with, as a DECIMAL that holds any BIGINT, signed or not.
func (b *builder) leadingInteger(e plan.Expr) plan.Expr {
	if isHexLiteral(e) {
		return hexNumber(e)
	}
	from := e.Type()
	return b.scalar(spec{name: "leading_integer", result: value.DecimalType(20, 0), kernel: func(args []value.Value) (value.Value, error) {
		bits, loss := value.ParseIntPrefix(args[0].Text)
		sign, _ := value.ParseDouble(args[0].Text)
		v := value.OfDecimal(value.Exact(value.OfInt(bits), value.Type{Kind: value.Int, Size: 8, Unsigned: sign >= 0}))
		if loss != value.None {
			return v, b.warn(lossWarning(args[0], from, value.BigInt))
		}
		return v, nil
	}}, e)
}

func (b *builder) castDecimal(e plan.Expr, to value.Type) plan.Expr {
	const defaultPrecision, mySQLPrecision = 10, 65
	if to.Length <= 0 {
		to.Length = defaultPrecision
	}
	switch {
	case int64(to.Scale) > to.Length:
		return b.fail(sqlerr.New(sqlerr.ScaleAbovePrecision, "For DECIMAL(M,D), M must be >= D"))
	case to.Length > mySQLPrecision:
		return b.fail(sqlerr.New(sqlerr.PrecisionTooBig, "Too-big precision %d specified for 'CAST'. Maximum is 65.", to.Length))
	case to.Scale > maxScale:
		return b.fail(sqlerr.New(sqlerr.ScaleTooBig, "Too big scale %d specified for 'CAST'. Maximum is 30.", to.Scale))
	case to.Length > value.MaxPrecision:
		return b.to(e, value.DecimalType(value.MaxPrecision, to.Scale))
	}
	return b.converted("cast_value", e, to, func(loss value.Loss, v value.Value, from value.Type) error {
		if loss == value.OutOfRange {
			return b.warn(sqlerr.New(sqlerr.ColumnOutOfRange, "Out of range value %s for %s", value.Excerpt(v, from), to))
		}
		return b.warn(lossWarning(v, from, to))
	})
}

func (b *builder) castString(e plan.Expr, to value.Type) plan.Expr {
	whole, limit := asString(b, e), to.Length
	if to.Kind == value.Binary {
		whole = asBinary(b, whole)
	}
	from := whole.Type()
	switch {
	case limit < 0:
		to.Length, to.Layout = from.Length, value.Varying
		if from.Layout == value.Large {
			to.Layout = value.Large
		}
	case to.Kind == value.Text:
		to.Layout = value.Varying
	case limit > maxPaddedBytes:
		return b.fail(sqlerr.New(sqlerr.ResultTooLarge, "CAST pads to at most %d bytes", maxPaddedBytes))
	default:
		to.Layout = value.Fixed
	}
	if to.Kind == value.Text {
		to.Collation = collationOf(to)
	}
	s := spec{name: "cast_string", result: to, form: conversionForm(from, to), kernel: func(args []value.Value) (value.Value, error) {
		v, loss := value.Convert(args[0], from, to)
		switch loss {
		case value.None:
			return v, nil
		case value.Invalid:
			return value.NullValue, b.warn(sqlerr.New(sqlerr.InvalidCharacters, "Invalid utf8mb4 character string: '%.32X'", args[0].Text))
		default:
			return v, b.warn(lossWarning(args[0], from, to))
		}
	}}
	if from.Kind != to.Kind {
		s.nulls = mayBeNull
	}
	return b.withinCharset(b.scalar(s, whole))
}

// withinCharset puts a question mark for each character that the text's character set lacks.
func (b *builder) withinCharset(e plan.Expr) plan.Expr {
	t := e.Type()
	if t.Kind != value.Text || t.Collation.Charset() == collation.Default.Charset() {
		return e
	}
	return b.scalar(spec{name: "within_charset", result: t, kernel: givesText(func(args []value.Value) string {
		return t.Collation.Narrow(args[0].Text)
	})}, e)
}

const maxPaddedBytes = 64 << 20

func (b *builder) castJSON(e plan.Expr) plan.Expr {
	if e.Type().Kind != value.Text {
		return b.jsonValue(e)
	}
	return b.scalar(spec{name: "cast_json", result: value.JSONType, kernel: func(args []value.Value) (value.Value, error) {
		document, err := jsondoc.Normalize(args[0].Text)
		if sqlerr.CodeOf(err) == sqlerr.InvalidJSON {
			err = sqlerr.New(sqlerr.InvalidJSONArgument, "Invalid JSON text in argument 1 to function cast_as_json: %v", err)
		}
		return value.OfText(document), err
	}}, e)
}

func (b *builder) castYear(e plan.Expr) plan.Expr {
	from, to := e.Type(), value.Type{Kind: value.Year}
	return b.scalar(spec{name: "cast_year", result: to, nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
		v, loss := value.Convert(args[0], from, to)
		if loss >= value.OutOfRange {
			return value.NullValue, b.warn(lossWarning(args[0], from, to))
		}
		return v, nil
	}}, e)
}

// Assign converts e for a column. What does not fit is an error that names the column or, if lenient, the nearest
// value and a warning.
func (c *Context) Assign(e plan.Expr, to value.Type, column string, lenient bool) (plan.Expr, error) {
	b := c.builder("assign")
	if from := e.Type(); to.Kind == value.JSON && from.Kind != value.JSON && from.Kind != value.Null {
		return b.finish(b.scalar(spec{result: to, kernel: func(args []value.Value) (value.Value, error) {
			return value.Store(args[0], from, to, column)
		}}, e))
	}
	return b.finish(b.converted("assign", e, to, func(loss value.Loss, v value.Value, from value.Type) error {
		problem := value.StoreError(loss, v, from, to, column)
		if !lenient {
			return problem
		}
		if loss == value.TooLong && to.IsString() {
			problem = sqlerr.New(sqlerr.DataTruncated, "Data truncated for column '%s'", column)
		}
		c.note(problem)
		return nil
	}))
}
