package bind

import (
	"slices"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/warehouse"
)

var attemptFunctions = []string{warehouse.AttemptFunction, warehouse.FaultFunction, warehouse.ConditionFunction, warehouse.ConditionFaultFunction}

// isAttempt reports whether a call is one of those in which a mapping's view wraps each expression.
func isAttempt(call *syntax.Call) bool {
	if !slices.Contains(attemptFunctions, call.Name) || len(call.Args) != 2 {
		return false
	}
	_, named := call.Args[1].(*syntax.Literal)
	return named
}

func (s *Scope) attempt(call *syntax.Call) plan.Expr {
	label := call.Args[1].(*syntax.Literal).Value.Text
	switch call.Name {
	case warehouse.ConditionFunction:
		admits, _ := s.attemptCondition(call.Args[0], label)
		return admits
	case warehouse.ConditionFaultFunction:
		_, fault := s.attemptCondition(call.Args[0], label)
		return fault
	}
	result, fault := warehouse.Attempt(s.strictly(s.expr, call.Args[0]), label)
	switch {
	case call.Name == warehouse.FaultFunction:
		return fault
	case result.Type().Kind == value.Timestamp:
		return must(s.binder.Builtins.Convert(result, value.DateTimeType(result.Type().Scale))) // Its day is that on the mapping's clocks.
	default:
		return result
	}
}

// strictly binds an expression so that a doubtful value makes a reject rather than a wrong number.
func (s *Scope) strictly(bind func(syntax.Expr) plan.Expr, e syntax.Expr) plan.Expr {
	b, usual := s.binder, s.binder.Builtins
	b.Builtins = new(*usual)
	b.Builtins.Strict = true
	defer func() { b.Builtins = usual }()
	bound := bind(e)
	b.markLookups(bound)
	return bound
}

// attemptCondition admits a row that no operand of AND rules out, and gives the first fault among the operands.
func (s *Scope) attemptCondition(e syntax.Expr, label string) (admits, fault plan.Expr) {
	b := s.binder
	call, _ := e.(*syntax.Call)
	switch {
	case call != nil && call.Name == plan.OpAnd:
		terms, faults := make([]plan.Expr, len(call.Args)), make([]plan.Expr, len(call.Args))
		for i, arg := range call.Args {
			terms[i], faults[i] = s.attemptCondition(arg, label)
		}
		return b.call(plan.OpAnd, terms...), b.call("coalesce", faults...)
	case call != nil && call.Name == plan.OpEqual && s.spansTables(call):
		return s.predicate(e), plan.Null(value.LongText) // Hidden in a kernel, it would join every pair of rows.
	}
	holds, fault := warehouse.Attempt(s.strictly(s.predicate, e), label)
	return b.call("coalesce", holds, b.call(plan.OpNot, b.call(plan.OpIsNull, fault))), fault
}

// spansTables reports whether an expression names columns of more than one table.
func (s *Scope) spansTables(e syntax.Expr) bool {
	var first *Field
	return syntax.Contains(e, func(part syntax.Expr) bool {
		name, ok := part.(*syntax.Name)
		if !ok {
			return false
		}
		field := s.find(name)
		if first == nil {
			first = field
		}
		return field != nil && field.Source != first.Source
	})
}
