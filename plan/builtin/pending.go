package builtin

import (
	"bourse/plan"
	"bourse/plan/value"
)

const digitsIn64 = 18

// AggregateOptions are the clauses of an aggregate's call.
type AggregateOptions struct {
	Distinct, Window bool
	OrderBy          []plan.SortKey
	Separator        *string
}

var aggregates, windowFunctions = table{}, table{}

// Aggregate applies an aggregate or a window function.
func (c *Context) Aggregate(name string, options AggregateOptions, args ...plan.Expr) (plan.Expr, error) {
	return aggregates.build(&builder{Context: c, name: name, args: args, options: options})
}

// IsAggregate reports whether name is an aggregate.
func IsAggregate(name string) bool { return aggregates[name].build != nil }

// IsWindowOnly reports whether name needs an OVER clause.
func IsWindowOnly(name string) bool { return windowFunctions[name].build != nil }

// Parts splits an aggregate into states that can be computed over pieces of a group. The first state is the
// aggregate's own value. Given the pieces' states, merge returns the aggregates that compute the whole group's.
func Parts(a *plan.Aggregate) (states []*plan.Aggregate, merge func([]plan.Expr) []*plan.Aggregate, ok bool) {
	return nil, nil, false
}

func (b *builder) unrounded(e plan.Expr, _ value.Type) plan.Expr { return e }

func (b *builder) comparable(exprs ...plan.Expr) ([]plan.Expr, value.Type) {
	t := b.common(exprs)
	return b.allTo(exprs, t), t
}
