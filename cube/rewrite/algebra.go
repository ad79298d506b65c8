package rewrite

import (
	"cmp"
	"slices"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
)

// algebra builds expressions. The first error sticks, and the plan that was being built is dropped.
type algebra struct {
	builtins *builtin.Context
	err      error
}

func (a *algebra) keep(e plan.Expr, err error) plan.Expr {
	if a.err = cmp.Or(a.err, err); err != nil {
		return plan.NewLiteral(value.NullValue, value.NullType)
	}
	return e
}

func (a *algebra) call(name string, args ...plan.Expr) plan.Expr {
	return a.keep(a.builtins.Call(name, args...))
}

func (a *algebra) convert(e plan.Expr, to value.Type) plan.Expr {
	return a.keep(a.builtins.Convert(e, to))
}

func (a *algebra) bytesOf(e plan.Expr) plan.Expr {
	return a.keep(a.builtins.Cast(e, value.Type{Kind: value.Binary, Length: -1}))
}

func (a *algebra) isPresent(e plan.Expr) plan.Expr {
	return a.call(plan.OpNot, a.call(plan.OpIsNull, e))
}

func (a *algebra) filtered(node plan.Node, predicates ...plan.Expr) plan.Node {
	if len(predicates) == 0 {
		return node
	}
	return &plan.Filter{Input: node, Predicate: a.call(plan.OpAnd, predicates...)}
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

func integer(n int64) plan.Expr { return plan.NewLiteral(value.OfInt(n), value.BigInt) }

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

func isExact(t value.Type) bool { return t.Kind == value.Int || t.Kind == value.Decimal }

// unwidened strips the conversions that keep an exact number's value.
func unwidened(e plan.Expr) plan.Expr {
	if cast := callNamed(e, plan.OpCast); cast != nil && cast.Form != "" {
		if from := cast.Args[0].Type(); isExact(from) && isExact(cast.Result) && cast.Result.Scale >= from.Scale {
			return unwidened(cast.Args[0])
		}
	}
	return e
}

// isCollated reports whether values that differ in their bytes may be equal.
func isCollated(e plan.Expr) bool { return builtin.Key(e) != e }

// followsCollation reports whether a call gives the same for all the spellings of an argument.
func followsCollation(call *plan.Call, arg plan.Expr) bool {
	key, collated := builtin.Key(arg).(*plan.Call)
	if !collated || call.Name == plan.OpIsNull {
		return true
	}
	_, compares := mirrored[call.Name]
	return (compares || call.Name == plan.OpIn || call.Name == key.Name) && call.Collation == key.Collation
}
