package view

import (
	"slices"

	"bourse/plan"
	"bourse/plan/builtin"
)

// algebra builds expressions. The first error sticks, and is reported before any plan runs.
type algebra struct{ builtin.Builder }

func newAlgebra() *algebra { return &algebra{builtin.Builder{Builtins: builtin.Defaults()}} }

// aggregate applies COUNT, MIN or MAX, each of which is one primitive.
func (a *algebra) aggregate(name string, args ...plan.Expr) *plan.Aggregate {
	if primitive, ok := a.Keep(a.Builtins.Aggregate(name, builtin.AggregateOptions{}, args...)).(*plan.Aggregate); ok {
		return primitive
	}
	return &plan.Aggregate{}
}

func (a *algebra) isNull(e plan.Expr) plan.Expr { return a.Call(plan.OpIsNull, e) }

func (a *algebra) not(e plan.Expr) plan.Expr { return a.Call(plan.OpNot, e) }

func (a *algebra) same(l, r plan.Expr) plan.Expr { return a.Call(plan.OpNullSafe, l, r) }

func (a *algebra) isPositive(e plan.Expr) plan.Expr {
	return a.Call(plan.OpGreater, e, plan.Integer(0))
}

// onlyIf is e where condition holds, or everywhere if that is nil. Elsewhere e is NULL, and is not computed.
func (a *algebra) onlyIf(condition, e plan.Expr) plan.Expr {
	if condition == nil {
		return e
	}
	return a.Convert(a.Call("case", condition, e, plan.Null(e.Type())), e.Type())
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
	return a.Call(plan.OpAnd, equalities...)
}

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
