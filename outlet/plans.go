package outlet

import (
	"cmp"
	"slices"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
)

// exprs builds expressions, and keeps the first failure.
type exprs struct{ err error }

func (e *exprs) keep(built plan.Expr, err error) plan.Expr {
	if err == nil {
		return built
	}
	e.err = cmp.Or(e.err, err)
	return plan.NewLiteral(value.NullValue, value.NullType)
}

func (e *exprs) call(name string, args ...plan.Expr) plan.Expr {
	return e.keep(builtin.Defaults().Call(name, args...))
}

// join matches rows whose first columns are equal, as GROUP BY has it.
func (e *exprs) join(kind plan.JoinKind, left, right plan.Node, keys int) plan.Node {
	equalities := make([]plan.Expr, keys)
	for i := range equalities {
		equalities[i] = e.call(plan.OpNullSafe, left.Output()[i], right.Output()[i])
	}
	return &plan.Join{Kind: kind, Left: left, Right: right, On: e.call(plan.OpAnd, equalities...)}
}

// named binds expressions to new columns, which may be NULL.
func named(all ...plan.Expr) (items []plan.Named) {
	for _, e := range all {
		item := plan.Name("value", e)
		item.Column.NotNull = false
		items = append(items, item)
	}
	return items
}

// leading keeps a plan's first columns, and adds some.
func leading(node plan.Node, count int, more ...plan.Expr) plan.Node {
	return &plan.Project{Input: node, Items: append(plan.Keep(node.Output()[:count]...), named(more...)...)}
}

// union leaves out the inputs that are nil, and is nil if all are.
func union(inputs ...plan.Node) plan.Node {
	if inputs = slices.DeleteFunc(inputs, func(n plan.Node) bool { return n == nil }); len(inputs) == 0 {
		return nil
	}
	return &plan.Union{Columns: plan.ColumnsOf(named(plan.Exprs(inputs[0].Output())...)), Inputs: inputs}
}
