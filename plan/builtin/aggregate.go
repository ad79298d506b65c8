package builtin

import (
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/plan"
	"bourse/plan/ducksql"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// AggregateOptions are the clauses of an aggregate's call, and where it stands.
type AggregateOptions struct {
	Distinct, Window bool
	// Ungrouped says that the query has no GROUP BY. Only then does MySQL add up the digits that quotients hide.
	Ungrouped bool
	// OrderBy and Separator are GROUP_CONCAT's.
	OrderBy   []plan.SortKey
	Separator *string
}

var aggregates, windowFunctions = table{}, table{}

func init() {
	aggregates.add("count", 0, many, (*builder).count)
	aggregates.add("sum", 1, 1, func(b *builder) plan.Expr { return b.sum(b.args[0]) })
	aggregates.add("avg", 1, 1, (*builder).average)
	for _, name := range []string{"min", "max"} {
		aggregates.add(name, 1, 1, func(b *builder) plan.Expr { return extremeOf(name, b.args[0]) })
		aggregates.add(name+"_by", 2, 2, func(b *builder) plan.Expr { return extremeBy(name, b.args[0], b.args[1]) })
	}
	aggregates.add("any_value", 1, 1, func(b *builder) plan.Expr { return primitive(b.name, b.args[0].Type(), "first($1)", "", b.args[0]) })
	for name, empty := range map[string]string{"bit_and": "18446744073709551615", "bit_or": "0", "bit_xor": "0"} {
		aggregates.add(name, 1, 1, func(b *builder) plan.Expr {
			return neverEmpty(primitive(name, value.BigUnsigned, name+"($1)", form("coalesce($1, %s::UBIGINT)", empty), b.take(asBits)...))
		})
	}
}

// IsAggregate reports whether name is an aggregate, which may also stand before OVER.
func IsAggregate(name string) bool { return aggregates[name].build != nil }

// IsWindowOnly reports whether name is a function that needs OVER.
func IsWindowOnly(name string) bool { return windowFunctions[name].build != nil }

var takesDistinct = []string{"count", "sum", "avg", "min", "max", "group_concat"}

// Aggregate applies an aggregate or a window function. The result is an expression over one or more *plan.Aggregate.
func (c *Context) Aggregate(name string, options AggregateOptions, args ...plan.Expr) (plan.Expr, error) {
	b := &builder{Context: c, name: name, args: args, options: options}
	switch {
	case options.Distinct && !slices.Contains(takesDistinct, name):
		return nil, sqlerr.New(sqlerr.Syntax, "%s does not take DISTINCT", strings.ToUpper(name))
	case IsWindowOnly(name):
		return windowFunctions.build(b)
	default:
		return aggregates.build(b)
	}
}

// primitive returns an aggregate that may be NULL.
func primitive(name string, result value.Type, sql, finish string, args ...plan.Expr) *plan.Aggregate {
	return &plan.Aggregate{Typing: plan.Typing{Result: result}, Name: name, Args: args, Form: sql, Finish: finish}
}

func neverEmpty(a *plan.Aggregate) *plan.Aggregate {
	a.NotNull = true
	return a
}

func distinct(a *plan.Aggregate) *plan.Aggregate {
	a.Distinct, a.Form = true, strings.Replace(a.Form, "(", "(DISTINCT ", 1)
	return a
}

// allPresent is a form's test that none of its first arguments is NULL.
func allPresent(count int) string { return listForm(count, " IS NOT NULL AND ") + " IS NOT NULL" }

func countOf(args ...plan.Expr) *plan.Aggregate {
	sql := "count(*)"
	if len(args) == 1 {
		sql = "count($1)"
	} else if len(args) > 1 {
		sql = form("count(CASE WHEN %s THEN row(%s) END)", allPresent(len(args)), listForm(len(args), ", "))
	}
	return neverEmpty(primitive("count", value.BigInt, sql, "", args...))
}

func (b *builder) count() plan.Expr {
	switch {
	case b.options.Distinct && len(b.args) > 0:
		return distinct(countOf(b.take(func(_ *builder, e plan.Expr) plan.Expr { return Key(e) })...))
	case b.options.Distinct || len(b.args) > 1:
		return b.fail(sqlerr.New(sqlerr.Syntax, "COUNT takes one argument, or several after DISTINCT"))
	default:
		return countOf(b.args...)
	}
}

func (b *builder) sum(e plan.Expr) plan.Expr {
	e = asNumber(b, e)
	shown := e.Type().Scale
	if b.options.Ungrouped && !b.options.Window && !b.options.Distinct {
		e = b.withHiddenDigits(e)
	}
	total := sumOf(e)
	if b.options.Distinct {
		total = distinct(total)
	}
	if total.Result.Scale != shown {
		return b.open(b.formulaOf("", total), value.DecimalType(value.MaxPrecision, shown))
	}
	// MySQL declares 22 more digits than the operand has, which no count of rows can outgrow.
	if digits := e.Type().Digits() + 22; total.Result.Kind == value.Decimal && digits < value.MaxPrecision {
		declared := value.DecimalType(digits, shown)
		return spec{name: "declared", result: declared, form: castForm("$1", declared), kernel: identity}.over(total)
	}
	return total
}

// safeSumDigits is the widest DECIMAL of which no number of rows can add up to more than 38 digits.
const safeSumDigits = 24

func sumOf(number plan.Expr) *plan.Aggregate {
	t := number.Type()
	result, finish := value.DecimalType(value.MaxPrecision, t.Scale), ""
	switch {
	case t.Kind == value.Double:
		result, finish = value.DoubleType, finiteForm
	case t.Kind == value.Int:
		finish = castForm("$1", result)
	case t.Length > safeSumDigits:
		finish = withinPrecisionForm(result)
	}
	return primitive("sum", result, "sum($1)", finish, number)
}

// withinPrecisionForm catches a sum that fits DuckDB's 128 bits, but not the digits of its type.
func withinPrecisionForm(t value.Type) string {
	greatest := value.OfDecimal(decimal128.GetMaxValue(value.MaxPrecision))
	return form("CASE WHEN abs($1) > %s THEN %s ELSE $1 END",
		ducksql.Literal(greatest, t), ducksql.Fail(sqlerr.OutOfRange, ducksql.Text(outOfRange(t).Error())))
}

func (b *builder) average() plan.Expr {
	e := asNumber(b, b.args[0])
	count := countOf(e)
	if b.options.Distinct {
		distinct(count)
	}
	// The sum of no rows is NULL, so this never divides by zero.
	mean := b.call("/", b.sum(e), count)
	if f, open := openFormula(mean); open {
		return b.open(f, decimalType(wholeDigits(decimalTypeOf(e)), mean.Type().Scale))
	}
	return mean
}

// extremeOf is MIN or MAX. Among texts that are equal in their collation it goes by bytes, not by the order of rows.
func extremeOf(name string, e plan.Expr) *plan.Aggregate {
	key := comparisonKey(e)
	if key == e {
		return primitive(name, e.Type(), name+"($1)", "", e)
	}
	return primitive(name, e.Type(), name+"(CASE WHEN $1 IS NOT NULL THEN row($2, $1) END)", "struct_extract($1, 2)", e, key)
}

// fitsPair reports whether DuckDB holds a type as a signed integer of at most 64 bits.
func fitsPair(t value.Type) bool {
	return t.Kind == value.Int && !t.Unsigned || t.Kind == value.Decimal && t.Length <= 18 && t.Scale < 18 || t.IsTemporal()
}

// extremeBy is min_by or max_by. A tie goes to the least or the greatest value.
func extremeBy(name string, e, by plan.Expr) *plan.Aggregate {
	if t := e.Type(); fitsPair(by.Type()) && fitsPair(t) && t.IsNumber() {
		unpacked := "pair_second($1)"
		if t.Kind == value.Decimal {
			unit := ducksql.Literal(value.OfDecimal(decimal128.FromI64(1)), value.DecimalType(t.Scale+1, t.Scale))
			unpacked = form("CAST(%s AS DECIMAL(18, 0)) * %s", unpacked, unit)
		}
		return primitive(name+"_by", t, name+"(ordered_pair($2, $1))", castForm(unpacked, t), e, by)
	}
	args, terms := []plan.Expr{e, by}, []string{"$2", "$1"}
	if key := SortKey(by); key != by {
		args = append(args, key)
		terms[0] = "$3"
	}
	if key := comparisonKey(e); key != e {
		args = append(args, key)
		terms = slices.Insert(terms, 1, form("$%d", len(args)))
	}
	sql := form("%s(CASE WHEN %s THEN row(%s) END)", name, allPresent(2), strings.Join(terms, ", "))
	return primitive(name+"_by", e.Type(), sql, form("struct_extract($1, %d)", len(terms)), args...)
}
