package warehouse

import (
	"cmp"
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
	statement *txn.Statement
	err       error
}

func (*algebra) builtins() *builtin.Context { return builtin.Defaults() }

func (a *algebra) keep(e plan.Expr, err error) plan.Expr {
	if a.err = cmp.Or(a.err, err); err != nil {
		return null(value.NullType)
	}
	return e
}

func (a *algebra) call(name string, args ...plan.Expr) plan.Expr {
	return a.keep(a.builtins().Call(name, args...))
}

func (a *algebra) isNull(e plan.Expr) plan.Expr { return a.call(plan.OpIsNull, e) }

func (a *algebra) isSet(e plan.Expr) plan.Expr { return a.call(plan.OpNot, a.isNull(e)) }

// exactly returns what to compare for two values to be equal only if they are spelled alike.
func (a *algebra) exactly(e plan.Expr) plan.Expr {
	if builtin.Key(e) == e {
		return e
	}
	return a.keep(a.builtins().Cast(e, value.Type{Kind: value.Binary, Length: -1}))
}

// same compares two lists as GROUP BY does.
func (a *algebra) same(left, right []plan.Expr) plan.Expr {
	pairs := make([]plan.Expr, len(left))
	for i := range left {
		pairs[i] = a.call(plan.OpNullSafe, left[i], right[i])
	}
	return a.call(plan.OpAnd, pairs...)
}

// matching is a semi or an anti join on one column that is never NULL.
func (a *algebra) matching(kind plan.JoinKind, left plan.Node, leftColumn int, right plan.Node, rightColumn int) plan.Node {
	return &plan.Join{Kind: kind, Left: left, Right: right, On: a.call(plan.OpEqual, left.Output()[leftColumn], right.Output()[rightColumn])}
}

func (a *algebra) evaluate(ctx context.Context, node plan.Node) (rows storage.Source) {
	if a.err == nil {
		rows, a.err = a.statement.Evaluate(ctx, node)
	}
	return rows
}

func null(t value.Type) plan.Expr { return plan.NewLiteral(value.NullValue, t) }

func text(s string) plan.Expr { return plan.NewLiteral(value.OfText(s), value.LongText) }

func integer(n int64) plan.Expr { return plan.NewLiteral(value.OfInt(n), value.BigInt) }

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
	return first
}
