package builtin

import (
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/plan"
	"bourse/plan/ducksql"
	"bourse/plan/value"
	"bourse/plan/value/jsondoc"
	"bourse/sqlerr"
)

// comparable converts exprs for comparing with each other, and returns the type that they compare as. Texts keep
// their own types: the one returned has the collation to go by.
func (b *builder) comparable(exprs ...plan.Expr) ([]plan.Expr, value.Type) {
	exprs = slices.Clone(exprs)
	carried := carriedBeside(exprs)
	for i, e := range exprs {
		exprs[i] = b.withDigitsUpTo(e, carried)
	}
	if t, ok := b.narrowComparison(exprs); ok {
		return b.allTo(exprs, t), t
	}
	known := withoutNulls(exprs)
	t := b.comparisonType(known)
	wide := onlyWider(exprs, t)
	if t.IsText() {
		b.requireCollation(exprs...)
	}
	for i, e := range exprs {
		switch own := e.Type(); {
		case t.Kind == value.Text && own.IsText(), t.Kind == value.Binary && own.Kind == value.Binary:
		case i == wide:
			exprs[i] = b.saturated(e, t)
		case t.Kind == value.Text:
			exprs[i] = asText(b, e)
		case t.Kind == value.Binary:
			exprs[i] = asBinary(b, e)
		case t.Kind == value.JSON:
			exprs[i] = b.jsonValue(e)
		case t.HasDate() && own.IsString():
			exprs[i] = b.comparedDate(e, t)
		default:
			exprs[i] = b.to(e, t)
		}
		// The collation is settled, so a literal now says all, and storage can read one.
		if v, ok := constant(exprs[i]); ok && t.IsString() && !plan.Contains(e, varies) {
			exprs[i] = plan.NewLiteral(v, exprs[i].Type())
		}
	}
	return exprs, t
}

// onlyWider returns the position of the one DECIMAL that may not fit t, if all the others stay short of t's ends, or -1.
func onlyWider(exprs []plan.Expr, t value.Type) int {
	wide := -1
	for i, e := range exprs {
		switch own := e.Type(); {
		case t.Kind != value.Decimal:
			return -1
		case own.Kind == value.Decimal && wholeDigits(own) > wholeDigits(t) && wide < 0:
			wide = i
		case wholeDigits(own) > wholeDigits(t) || wholeDigits(own) == wholeDigits(t) && own.Scale == t.Scale:
			return -1
		}
	}
	return wide
}

// saturated converts a DECIMAL to one of fewer whole digits, whose ends stand for whatever is beyond them.
func (b *builder) saturated(e plan.Expr, t value.Type) plan.Expr {
	if len(plan.Subqueries(e)) > 0 {
		return b.to(e, t) // Naming it twice would slow every such query, to spare a rare one its error.
	}
	from := e.Type()
	beyond := ducksql.Literal(value.OfDecimal(decimal128.GetScaleMultiplier(wholeDigits(t)+from.Scale)), from)
	end := ducksql.Literal(value.OfDecimal(decimal128.GetMaxValue(value.MaxPrecision)), t)
	return b.scalar(spec{
		name: "saturated", result: t,
		form: form("CASE WHEN $1 >= %[1]s THEN %[2]s WHEN $1 <= -%[1]s THEN -%[2]s ELSE %[3]s END", beyond, end, castForm("$1", t)),
		kernel: func(args []value.Value) (value.Value, error) {
			v, _ := value.Convert(args[0], from, t)
			return v, nil
		},
	}, e)
}

// narrowComparison finds whether the constants among exprs are exactly values of the one type that the others have.
// Then those need no conversion, and storage can use the comparison to read less.
func (b *builder) narrowComparison(exprs []plan.Expr) (value.Type, bool) {
	first := slices.IndexFunc(exprs, func(e plan.Expr) bool { return !isConstant(e) })
	if first < 0 {
		return value.Type{}, false
	}
	t := exprs[first].Type()
	if t.Kind == value.Bool || t.Kind == value.Bit || !isExact(t) && !t.IsTemporal() {
		return t, false
	}
	return t, !slices.ContainsFunc(exprs, func(e plan.Expr) bool {
		own := e.Type()
		if own.Equal(t) || own.Kind == value.Null {
			return false
		}
		v, ok := constant(e)
		if !ok || own.Kind == value.JSON || own.Kind == value.Binary || own.Kind == value.Time && t.HasDate() ||
			own.IsTemporal() && !t.IsTemporal() || t.Kind == value.Time && own.Kind != value.Time && !isTimeColumn(exprs[first]) {
			return true
		}
		_, loss := b.convert(v, own, t)
		return loss != value.None
	})
}

func isTextButNoTime(e plan.Expr) bool {
	v, ok := constant(e)
	_, loss := value.ParseTime(v.Text)
	return e.Type().IsString() && (!ok || loss == value.Invalid)
}

func isTimeColumn(e plan.Expr) bool {
	_, ok := e.(*plan.Column)
	return ok && e.Type().Kind == value.Time
}

func (b *builder) comparisonType(exprs []plan.Expr) value.Type {
	stringOrTemporal := func(t value.Type) bool { return t.IsString() || t.IsTemporal() }
	switch {
	case len(exprs) == 0:
		return value.NullType
	case anyOfKind(exprs, value.JSON):
		return value.JSONType
	case all(exprs, value.Type.IsString):
		return b.stringType(greatestOf(exprs, value.Type.TextLength), exprs...)
	case len(exprs) == 2 && all(exprs, value.Type.IsTemporal) && slices.ContainsFunc(exprs, isConstant) && slices.ContainsFunc(exprs, isTimeColumn):
		return clockType(value.MaxTimeScale)
	case all(exprs, value.Type.IsTemporal):
		return b.common(exprs)
	case anyOfKind(exprs, value.Date, value.DateTime, value.Timestamp) && (all(exprs, stringOrTemporal) || b.numbersAreDates(exprs)):
		return value.DateTimeType(value.MaxTimeScale)
	case all(exprs, stringOrTemporal):
		// Only a column of times has a constant read as a time.
		if !slices.ContainsFunc(exprs, isTimeColumn) || slices.ContainsFunc(exprs, isTextButNoTime) {
			return b.stringType(greatestOf(exprs, value.Type.TextLength), exprs...)
		}
		return value.Type{Kind: value.Time, Scale: value.MaxTimeScale}
	case all(exprs, isKind(value.Bool)):
		return value.BoolType
	}
	numbers := slices.Clone(exprs)
	for i, e := range exprs {
		if t := e.Type(); isHexLiteral(e) || t.IsTemporal() {
			numbers[i] = asNumber(b, e)
		}
	}
	if all(numbers, isExact) {
		return commonExact(numbers)
	}
	return value.DoubleType
}

// numbersAreDates reports whether every number among exprs is a constant such as 20240131, and a date varies.
func (b *builder) numbersAreDates(exprs []plan.Expr) bool {
	return slices.ContainsFunc(exprs, func(e plan.Expr) bool { return !isConstant(e) }) &&
		!slices.ContainsFunc(exprs, func(e plan.Expr) bool {
			if !e.Type().IsNumber() {
				return false
			}
			v, ok := constant(e)
			_, loss := b.convert(v, e.Type(), value.DateTimeType(value.MaxTimeScale))
			return !ok || loss != value.None
		})
}

// comparedDate refuses a constant that is no date, where quietly matching no row would hide a mistake.
func (b *builder) comparedDate(text plan.Expr, t value.Type) plan.Expr {
	if v, ok := constant(text); ok {
		allowed := !b.Mode.Has(NoZeroDate) && strings.HasPrefix(v.Text, "0000-00-00")
		if _, loss := value.ParseDateTime(v.Text); loss == value.Invalid && !allowed {
			return b.fail(sqlerr.New(sqlerr.WrongLiteral, "Incorrect DATETIME value: '%s'", value.Excerpt(v, text.Type())))
		}
	}
	// In a column, what is no date comes before all dates.
	const beforeAll = (value.MinDate - 1) * value.MicrosPerDay
	return b.scalar(spec{name: "compared_date", result: t, kernel: func(args []value.Value) (value.Value, error) {
		v, loss := b.convert(args[0], text.Type(), t)
		if v.Null {
			v = value.OfInt(beforeAll)
		}
		if loss > value.Rounded {
			return v, b.warn(lossWarning(args[0], text.Type(), t))
		}
		return v, nil
	}}, text)
}

// jsonValue returns e as a JSON value. A text becomes a JSON string, and is not parsed.
func (b *builder) jsonValue(e plan.Expr) plan.Expr {
	if !e.Type().IsText() {
		return b.to(e, value.JSONType)
	}
	return b.scalar(spec{name: "json_string", result: value.JSONType, kernel: func(args []value.Value) (value.Value, error) {
		return value.OfText(string(jsondoc.NewString(args[0].Text))), nil
	}}, e)
}
