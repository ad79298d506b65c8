package view

import (
	"cmp"
	"slices"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
)

// algebra builds expressions. The first error sticks, and is reported before any plan runs.
type algebra struct {
	builtins *builtin.Context
	err      error
}

func newAlgebra() *algebra { return &algebra{builtins: builtin.Defaults()} }

func (a *algebra) keep(e plan.Expr, err error) plan.Expr {
	if a.err = cmp.Or(a.err, err); err != nil {
		return null(value.NullType)
	}
	return e
}

func (a *algebra) call(name string, args ...plan.Expr) plan.Expr {
	return a.keep(a.builtins.Call(name, args...))
}

func (a *algebra) convert(e plan.Expr, to value.Type) plan.Expr {
	return a.keep(a.builtins.Convert(e, to))
}

// aggregate applies COUNT, MIN or MAX, each of which is one primitive.
func (a *algebra) aggregate(name string, args ...plan.Expr) *plan.Aggregate {
	if primitive, ok := a.keep(a.builtins.Aggregate(name, builtin.AggregateOptions{}, args...)).(*plan.Aggregate); ok {
		return primitive
	}
	return &plan.Aggregate{}
}

func (a *algebra) isNull(e plan.Expr) plan.Expr { return a.call(plan.OpIsNull, e) }

func (a *algebra) not(e plan.Expr) plan.Expr { return a.call(plan.OpNot, e) }

func (a *algebra) same(l, r plan.Expr) plan.Expr { return a.call(plan.OpNullSafe, l, r) }

func (a *algebra) isPositive(e plan.Expr) plan.Expr { return a.call(plan.OpGreater, e, integer(0)) }

func (a *algebra) bytesOf(e plan.Expr) plan.Expr {
	return a.keep(a.builtins.Cast(e, value.Type{Kind: value.Binary, Length: -1}))
}

// onlyIf is e where condition holds, or everywhere if that is nil. Elsewhere e is NULL, and is not computed.
func (a *algebra) onlyIf(condition, e plan.Expr) plan.Expr {
	if condition == nil {
		return e
	}
	return a.convert(a.call("case", condition, e, null(e.Type())), e.Type())
}

// sameKeys is a join's condition that keys are equal as GROUP BY has it, or nil if there are none.
func (a *algebra) sameKeys(left, right []plan.Expr) plan.Expr {
	if len(left) == 0 {
		return nil
	}
	equalities := make([]plan.Expr, len(left))
	for i := range left {
		equalities[i] = a.same(left[i], right[i])
	}
	return a.call(plan.OpAnd, equalities...)
}

func null(t value.Type) plan.Expr { return plan.NewLiteral(value.NullValue, t) }

func integer(n int64) plan.Expr { return plan.NewLiteral(value.OfInt(n), value.BigInt) }

// isCollated reports whether values that differ in their bytes may be equal.
func isCollated(e plan.Expr) bool { return builtin.Key(e) != e }

// nullable binds each expression to a column that an outer join or a union may fill with NULL.
func nullable(exprs ...plan.Expr) []plan.Named {
	items := make([]plan.Named, len(exprs))
	for i, e := range exprs {
		items[i] = plan.Name("value", e)
		items[i].Column.NotNull = false
	}
	return items
}

func project(input plan.Node, exprs ...plan.Expr) *plan.Project {
	return &plan.Project{Input: input, Items: nullable(exprs...)}
}

func outputs(node plan.Node) []plan.Expr { return plan.Exprs(node.Output()) }

func pick[T any](all []T, positions []int) []T {
	picked := make([]T, len(positions))
	for i, position := range positions {
		picked[i] = all[position]
	}
	return picked
}

// unionAll passes over the inputs that are nil, and is nil if all are.
func unionAll(inputs ...plan.Node) plan.Node {
	switch inputs = slices.DeleteFunc(inputs, func(n plan.Node) bool { return n == nil }); len(inputs) {
	case 0:
		return nil
	case 1:
		return inputs[0]
	}
	columns := freshColumns(inputs[0].Output())
	for _, input := range inputs {
		for i, column := range input.Output() {
			columns[i].NotNull = columns[i].NotNull && column.NotNull
		}
	}
	return &plan.Union{Columns: columns, Inputs: inputs}
}
