package outlet

import (
	"slices"

	"bourse/plan"
	"bourse/plan/builtin"
)

// exprs builds expressions, and keeps the first failure.
type exprs struct{ builtin.Builder }

func newExprs() *exprs { return &exprs{builtin.Builder{Builtins: builtin.Defaults()}} }

// join matches rows whose first columns are equal, as GROUP BY has it.
func (e *exprs) join(kind plan.JoinKind, left, right plan.Node, keys int) plan.Node {
	equalities := make([]plan.Expr, keys)
	for i := range equalities {
		equalities[i] = e.Call(plan.OpNullSafe, left.Output()[i], right.Output()[i])
	}
	return &plan.Join{Kind: kind, Left: left, Right: right, On: e.Call(plan.OpAnd, equalities...)}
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
