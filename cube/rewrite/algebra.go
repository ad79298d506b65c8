package rewrite

import (
	"slices"

	"bourse/plan"
	"bourse/plan/builtin"
)

// algebra builds expressions. The first error sticks, and the plan that was being built is dropped.
type algebra struct{ builtin.Builder }

func (a *algebra) isPresent(e plan.Expr) plan.Expr {
	return a.Call(plan.OpNot, a.Call(plan.OpIsNull, e))
}

func (a *algebra) filtered(node plan.Node, predicates ...plan.Expr) plan.Node {
	if len(predicates) == 0 {
		return node
	}
	return &plan.Filter{Input: node, Predicate: a.Call(plan.OpAnd, predicates...)}
}

// countOf is COUNT(*), or COUNT of one argument. Neither can be refused.
func countOf(distinct bool, args ...plan.Expr) *plan.Aggregate {
	count, _ := builtin.Defaults().Aggregate("count", builtin.AggregateOptions{Distinct: distinct}, args...)
	return count.(*plan.Aggregate)
}

// totalOf adds up counts.
func totalOf(counts plan.Expr) *plan.Aggregate {
	_, merge, _ := builtin.Parts(countOf(false))
	return merge([]plan.Expr{counts})[0]
}

// named binds e to a column that may be NULL.
func named(name string, e plan.Expr) plan.Named {
	item := plan.Name(name, e)
	item.Column.NotNull = false
	return item
}

// callNamed returns e if it is a call of one of some functions, or else nil.
func callNamed(e plan.Expr, names ...string) *plan.Call {
	if call, ok := e.(*plan.Call); ok && slices.Contains(names, call.Name) {
		return call
	}
	return nil
}

// unwidened strips the conversions that keep an exact number's value.
func unwidened(e plan.Expr) plan.Expr {
	if cast := callNamed(e, plan.OpCast); cast != nil && cast.Form != "" {
		if from := cast.Args[0].Type(); from.IsExact() && cast.Result.IsExact() && cast.Result.Scale >= from.Scale {
			return unwidened(cast.Args[0])
		}
	}
	return e
}

// followsCollation reports whether a call gives the same for all the spellings of an argument.
func followsCollation(call *plan.Call, arg plan.Expr) bool {
	key, collated := builtin.Key(arg).(*plan.Call)
	if !collated || call.Name == plan.OpIsNull {
		return true
	}
	_, compares := mirrored[call.Name]
	return (compares || call.Name == plan.OpIn || call.Name == key.Name) && call.Collation == key.Collation
}
