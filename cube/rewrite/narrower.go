package rewrite

import (
	"slices"
	"strings"

	"bourse/plan"
	"bourse/plan/builtin"
)

// test is a comparison of some subject with constants.
type test struct {
	*plan.Call
	operator  string
	subject   plan.Expr
	constants []plan.Expr
}

func testOf(e plan.Expr) (test, bool) {
	call := callNamed(e, plan.OpEqual, plan.OpNotEqual, plan.OpLess, plan.OpLessEqual, plan.OpGreater, plan.OpGreaterEqual, plan.OpIn)
	if call == nil {
		return test{}, false
	}
	isConstant := func(e plan.Expr) bool { _, ok := e.(*plan.Literal); return ok }
	t := test{call, call.Name, call.Args[0], call.Args[1:]}
	if isConstant(t.subject) && call.Name != plan.OpIn {
		t = test{call, mirrored[call.Name], call.Args[1], call.Args[:1]}
	}
	return t, !slices.ContainsFunc(t.constants, func(e plan.Expr) bool { return !isConstant(e) })
}

// isNarrowed reports whether one of the query's own filters keeps only rows that a filter of the roll-up keeps.
func (m *match) isNarrowed(filter plan.Expr) bool {
	theirs, ok := testOf(filter)
	return ok && slices.ContainsFunc(m.residual, func(predicate plan.Expr) bool {
		ours, ok := testOf(predicate)
		if !ok || m.ours.sign(ours.subject) != m.theirs.sign(theirs.subject) || ours.Collation != theirs.Collation {
			return false
		}
		// What holds at a bound holds beyond it, if both point the same way.
		sameWay := ours.operator != plan.OpNotEqual && theirs.operator != plan.OpNotEqual && strings.HasPrefix(theirs.operator, ours.operator[:1])
		return (sameWay || ours.operator == plan.OpEqual || ours.operator == plan.OpIn) &&
			!slices.ContainsFunc(ours.constants, func(constant plan.Expr) bool { return !theirs.holdsAt(constant) })
	})
}

func (t test) holdsAt(constant plan.Expr) bool {
	v, ok, err := builtin.Fold(replaced(t.Call, t.subject, constant))
	return ok && err == nil && !v.Null && v.Int != 0
}

func replaced(e, part, by plan.Expr) plan.Expr {
	return plan.Rewrite(e, func(e plan.Expr) plan.Expr {
		if e == part {
			return by
		}
		return nil
	})
}
