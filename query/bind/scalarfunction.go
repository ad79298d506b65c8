package bind

import (
	"bourse/plan"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/udf"
)

// scalarFunction binds a call of a function that package udf computes row by row.
func (s *Scope) scalarFunction(f *udf.Function, call *syntax.Call) plan.Expr {
	operands := make([]udf.Operand, len(call.Args))
	for i, arg := range call.Args {
		name, written := syntax.SplitNamed(arg)
		operands[i] = udf.Operand{Name: name, Value: s.expr(written)}
	}
	args := must(f.Arrange(operands))
	for i, arg := range args {
		if arg.Type().IsNumber() && f.Signature.Parameters[i].Kind == udf.NumberParameter {
			args[i] = must(s.binder.Builtins.Convert(arg, value.DoubleType))
		}
	}
	return must(s.binder.Builtins.Apply(f.Name, f.Results[0].Type, f.Kernel(args), args...))
}
