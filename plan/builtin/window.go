package builtin

import (
	"slices"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// mostOffset is beyond any partition's rows, and far from an overflow when a row's number is added to it.
const mostOffset = 1 << 60

func init() {
	for name, result := range map[string]value.Type{
		"row_number": value.BigInt, "rank": value.BigInt, "dense_rank": value.BigInt,
		"percent_rank": value.DoubleType, "cume_dist": value.DoubleType,
	} {
		windowFunctions.add(name, 0, 0, func(*builder) plan.Expr { return neverEmpty(primitive(name, result, name+"()", "")) })
	}
	windowFunctions.add("ntile", 1, 1, func(b *builder) plan.Expr {
		return neverEmpty(primitive(b.name, value.BigInt, "ntile($1)", "", b.rowCount(b.args[0], 1)))
	})
	for _, name := range []string{"first_value", "last_value"} {
		windowFunctions.add(name, 1, 1, func(b *builder) plan.Expr { return primitive(name, b.args[0].Type(), name+"($1)", "", b.args[0]) })
	}
	windowFunctions.add("nth_value", 2, 2, func(b *builder) plan.Expr {
		return primitive(b.name, b.args[0].Type(), "nth_value($1, $2)", "", b.args[0], b.rowCount(b.args[1], 1))
	})
	windowFunctions.add("lag", 1, 3, (*builder).otherRow)
	windowFunctions.add("lead", 1, 3, (*builder).otherRow)
}

func (b *builder) rowCount(e plan.Expr, least int64) plan.Expr {
	v, ok := constant(asInt(b, e))
	if !ok || e.Type().Kind != value.Int && e.Type().Kind != value.Text || v.Int < least {
		return b.fail(sqlerr.New(sqlerr.WrongArguments, "Incorrect arguments to %s", b.name))
	}
	return plan.Integer(min(v.Int, mostOffset))
}

func (b *builder) otherRow() plan.Expr {
	args := slices.Concat(b.args, []plan.Expr{plan.Integer(1), plan.Null(value.NullType)}[len(b.args)-1:])
	t := b.choiceType([]plan.Expr{args[0], args[2]})
	return primitive(b.name, t, b.name+"($1, $2, $3)", "", b.to(args[0], t), b.rowCount(args[1], 0), b.to(args[2], t))
}
