package builtin

import (
	"strings"

	"bourse/plan"
	"bourse/plan/ducksql"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// mostFractionScale is how many digits a quantile's fraction may have.
const mostFractionScale = 9

func init() {
	for _, names := range []string{"stddev_pop stddev std", "stddev_samp", "var_pop variance", "var_samp"} {
		aggregates.add(names, 1, 1, (*builder).statistic)
	}
	for name := range strings.FieldsSeq(`corr covar_pop covar_samp regr_slope regr_intercept regr_r2 regr_avgx regr_avgy
		regr_sxx regr_syy regr_sxy`) {
		aggregates.add(name, 2, 2, (*builder).statistic)
	}
	aggregates.add("regr_count", 2, 2, func(b *builder) plan.Expr { return countOf(b.take(asDouble)...) })
	// DuckDB's own estimate is often off by a tenth.
	aggregates.add("approx_count_distinct", 1, 1, func(b *builder) plan.Expr { return distinct(countOf(Key(b.args[0]))) })
	aggregates.add("median", 1, 1, (*builder).median)
	aggregates.add("quantile", 2, 2, (*builder).quantile)
	aggregates.add("vwap", 2, 2, (*builder).volumeWeighted)
	aggregates.add("twap", 2, 2, (*builder).timeWeighted)
}

// statistic is NULL where it is undefined, as a correlation with a constant is.
func (b *builder) statistic() plan.Expr {
	sql := b.name + "(" + listForm(len(b.args), ", ") + ")"
	return primitive(b.name, value.DoubleType, sql, "CASE WHEN isfinite($1) THEN $1 END", b.take(asDouble)...)
}

func (b *builder) median() plan.Expr {
	half, _ := value.ParseNumber("0.5")
	return b.interpolated(b.args[0], plan.NewLiteral(half.Value, half.Type))
}

func (b *builder) quantile() plan.Expr {
	given := b.args[1]
	v, ok := constant(given)
	fraction, err := value.ParseNumber(value.Format(v, given.Type()))
	size, _ := value.Convert(fraction.Value, fraction.Type, value.DoubleType)
	if !ok || err != nil || size.Float < 0 || size.Float > 1 || fraction.Type.IsFloat() || fraction.Type.Scale > mostFractionScale {
		return b.fail(sqlerr.New(sqlerr.WrongArguments,
			"quantile takes a constant from 0 to 1, of at most %d decimals, as its second argument", mostFractionScale))
	}
	return b.interpolated(b.args[0], plan.NewLiteral(fraction.Value, fraction.Type))
}

// interpolated returns what lies a fraction of the way from the first to the last of e's sorted values.
func (b *builder) interpolated(e plan.Expr, fraction *plan.Literal) plan.Expr {
	q := value.Format(fraction.Value, fraction.Result)
	if t := e.Type(); t.IsTemporal() {
		return neighbour(e, q, "floor")
	}
	e = asNumber(b, e)
	t := e.Type()
	if t.Kind == value.Double {
		return primitive("quantile", value.DoubleType, form("quantile_cont($1, %s)", q), "", e)
	}
	// DuckDB would interpolate through a DOUBLE.
	e = b.to(e, decimalTypeOf(e))
	below, above := neighbour(e, q, "floor"), neighbour(e, q, "ceil")
	position := b.call("*", b.call("-", countOf(e), plan.Integer(1)), fraction)
	between := b.formulaOf("*+", below, b.call("-", above, below), b.call("%", position, plan.Integer(1)))
	result := decimalType(wholeDigits(t), min(t.Scale+fraction.Result.Scale, maxScale))
	return b.closed(between, result, result.Scale, halfAway)
}

// neighbour returns the value on one side of the quantile q: floor for the one below it, and ceil for the one above.
func neighbour(e plan.Expr, q, side string) *plan.Aggregate {
	if q == "0.5" {
		// A negative fraction counts from the top.
		return primitive("quantile", e.Type(), form("quantile_disc($1, %s)", map[string]string{"floor": "0.5", "ceil": "-0.5"}[side]), "", e)
	}
	finish := form("list_sort($1, 'ASC', 'NULLS LAST')[CAST(%s((list_count($1) - 1) * %s) AS BIGINT) + 1]", side, q)
	return primitive("quantile", e.Type(), "list($1)", finish, e)
}

func (b *builder) volumeWeighted() plan.Expr {
	args := b.take(asNumber)
	price, size := args[0], args[1]
	if isInteger(price.Type()) {
		price = b.to(price, decimalTypeOf(price))
	}
	amount := b.call("*", price, size)
	if price.Nullable() {
		size = b.call("case", b.call(plan.OpIsNull, price), plan.Null(value.NullType), size)
	}
	return b.call("/", b.sum(amount), b.call("nullif", b.sum(size), plan.Integer(0)))
}

// timeWeighted lets each price stand until the next one's time.
func (b *builder) timeWeighted() plan.Expr {
	price, at := asNumber(b, b.args[0]), b.args[1]
	switch t := at.Type(); {
	case t.Kind == value.Int:
		at = b.to(at, value.BigInt)
	case t.Kind == value.Time:
		at = b.scalar(spec{name: "microseconds", result: value.BigInt, form: "$1", kernel: identity}, at)
	case t.IsNumber():
		return b.fail(sqlerr.New(sqlerr.WrongArguments, "twap takes a date, a time or an integer as its second argument"))
	default:
		at = b.instantOf(at)
	}
	total := sumOf(price).Result
	product := form("CAST(pair[1].price AS %s) * (pair[2].instant - pair[1].instant)", ducksql.TypeName(total))
	finish := form("list_transform([list_sort(list_filter($1, lambda tick: tick IS NOT NULL))], "+
		"lambda ticks: list_sum(list_transform(list_zip(ticks[:-2], ticks[2:]), lambda pair: %s)))[1]", product)
	sql := form("list(CASE WHEN %s THEN struct_pack(instant := $2, price := $1) END)", allPresent(2))
	area := primitive("twap", total, sql, castForm(finish, total), price, at)
	span := b.call("-", orderOfExtreme("max", price, at), orderOfExtreme("min", price, at))
	return b.call("coalesce", b.call("/", area, b.call("nullif", span, plan.Integer(0))), extremeBy("max", price, at))
}

// instantOf returns a date or a time of the session's clocks as microseconds since 1970, so that a change of the
// clocks does not stretch the time between two TIMESTAMPs.
func (b *builder) instantOf(e plan.Expr) plan.Expr {
	return b.scalar(spec{name: "microseconds", result: value.BigInt, form: "epoch_us($1)", kernel: identity}, asDateTime(b, b.shiftZone(e, false)))
}
