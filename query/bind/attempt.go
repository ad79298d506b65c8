package bind

import (
	"bourse/plan"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/warehouse"
)

// isAttempt reports whether a call is one of those in which a mapping's view wraps each expression.
func isAttempt(call *syntax.Call) bool {
	if call.Name != warehouse.AttemptFunction && call.Name != warehouse.FaultFunction || len(call.Args) != 2 {
		return false
	}
	_, named := call.Args[1].(*syntax.Literal)
	return named
}

// attempt binds its expression strictly, so that a doubtful value makes a reject rather than a wrong number.
func (s *Scope) attempt(call *syntax.Call) plan.Expr {
	b, usual := s.binder, s.binder.Builtins
	b.Builtins = new(*usual)
	b.Builtins.Strict = true
	defer func() { b.Builtins = usual }()
	e := s.expr(call.Args[0])
	result, fault := warehouse.Attempt(e, call.Args[1].(*syntax.Literal).Value.Text)
	switch {
	case call.Name == warehouse.FaultFunction:
		return fault
	case e.Type().Kind == value.Timestamp:
		return must(usual.Convert(result, value.DateTimeType(e.Type().Scale))) // Its day is that on the mapping's clocks.
	default:
		return result
	}
}
