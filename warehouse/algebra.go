package warehouse

import (
	"context"
	"slices"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/txn"
)

// algebra builds plans and runs them. The first error sticks, and nothing runs after it.
type algebra struct {
	builtin.Builder
	statement *txn.Statement
}

func newAlgebra(statement *txn.Statement) algebra {
	return algebra{builtin.Builder{Builtins: builtin.Defaults()}, statement}
}

func (a *algebra) isNull(e plan.Expr) plan.Expr { return a.Call(plan.OpIsNull, e) }

func (a *algebra) isSet(e plan.Expr) plan.Expr { return a.Call(plan.OpNot, a.isNull(e)) }

// same compares two lists as GROUP BY does.
func (a *algebra) same(left, right []plan.Expr) plan.Expr {
	pairs := make([]plan.Expr, len(left))
	for i := range left {
		pairs[i] = a.Call(plan.OpNullSafe, left[i], right[i])
	}
	return a.Call(plan.OpAnd, pairs...)
}

// matching is a semi or an anti join on one column that is never NULL.
func (a *algebra) matching(kind plan.JoinKind, left plan.Node, leftColumn int, right plan.Node, rightColumn int) plan.Node {
	return &plan.Join{Kind: kind, Left: left, Right: right, On: a.Call(plan.OpEqual, left.Output()[leftColumn], right.Output()[rightColumn])}
}

func (a *algebra) evaluate(ctx context.Context, node plan.Node) (rows storage.Source) {
	if a.Err == nil {
		rows, a.Err = a.statement.Evaluate(ctx, node)
	}
	return rows
}

func text(s string) plan.Expr { return plan.NewLiteral(value.OfText(s), value.LongText) }

// extend adds expressions to a plan's columns, and returns the new columns too.
func extend(input plan.Node, exprs ...plan.Expr) (plan.Node, []plan.Expr) {
	added := project(input, exprs...)
	return plan.Extend(input, added.Items...), plan.Exprs(added.Output())
}

// project gives columns that an outer join may fill with NULL.
func project(input plan.Node, exprs ...plan.Expr) *plan.Project {
	projected := &plan.Project{Input: input}
	for _, e := range exprs {
		projected.Items = append(projected.Items, plan.Named{Column: &plan.Column{Typing: plan.Typing{Result: e.Type()}, Name: "value"}, Expr: e})
	}
	return projected
}

// concatenated returns the rows of two sources that have the same fields, or none.
func concatenated(first, second storage.Source) storage.Source {
	if first.Rows == 0 {
		return second
	}
	first.Splits, first.Rows = slices.Concat(first.Splits, second.Splits), first.Rows+second.Rows
	first.InMemory = first.InMemory && second.InMemory
	return first
}
