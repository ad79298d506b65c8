package bind

import (
	"slices"
	"strings"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

var (
	arithmetic = []string{"+", "-", "*", "/", "%", "div", "mod", "neg", "abs", "round", "truncate"}
	// alike are the calls other than comparisons whose arguments are all of one kind.
	alike = []string{plan.OpIn, "between", "coalesce", "ifnull", "nullif", "least", "greatest"}
)

// noteParameterTypes tells the Trace, if it asks, what a call shows of the parameters among its arguments.
func (s *Scope) noteParameterTypes(call *syntax.Call) {
	if trace := s.binder.Trace; trace == nil || trace.Parameters == nil {
		return
	}
	isArithmetic := slices.Contains(arithmetic, call.Name)
	args := call.Args
	if !isArithmetic && !isComparison(call.Name) && !slices.Contains(alike, call.Name) {
		args = branchesOf(call)
	}
	other := slices.IndexFunc(args, func(arg syntax.Expr) bool {
		_, isParameter := arg.(*syntax.Parameter)
		return !isParameter
	})
	for _, arg := range args {
		s.binder.noteParameterType(arg, func() value.Type {
			switch {
			case isArithmetic:
				return value.BigInt
			case other < 0:
				return value.NullType
			default:
				return s.row(args[other])[0].Type()
			}
		})
	}
}

// branchesOf returns what an IF or a CASE may give, and nothing for any other call.
func branchesOf(call *syntax.Call) (branches []syntax.Expr) {
	args := call.Args
	switch call.Name {
	case "case_of":
		args = args[min(1, len(args)):]
	case "if", "case":
	default:
		return nil
	}
	for pair := range slices.Chunk(args, 2) {
		branches = append(branches, pair[len(pair)-1])
	}
	return branches
}

// withNumericParameters reads as a number each text that is bound to an operand of arithmetic. Many clients send
// a DECIMAL as a text, which would otherwise pass through a DOUBLE.
func (b *Binder) withNumericParameters(call *syntax.Call) *syntax.Call {
	if len(b.Parameters) == 0 || !slices.Contains(arithmetic, call.Name) {
		return call
	}
	exact := *call
	exact.Args = slices.Clone(call.Args)
	for i, arg := range call.Args {
		parameter, isParameter := arg.(*syntax.Parameter)
		if !isParameter || parameter.Index >= len(b.Parameters) {
			continue
		}
		if given := b.Parameters[parameter.Index]; given.Type.IsText() && !given.Value.Null {
			if number, err := value.ParseNumber(value.Format(given.Value, given.Type)); err == nil {
				b.noteUnstable("a parameter")
				exact.Args[i] = &syntax.Literal{Typed: number}
			}
		}
	}
	return &exact
}

func (b *Binder) noteParameterType(e syntax.Expr, find func() value.Type) {
	parameter, isParameter := e.(*syntax.Parameter)
	if !isParameter || b.Trace == nil || b.Trace.Parameters == nil {
		return
	}
	if _, known := b.Trace.Parameters[parameter.Index]; !known {
		b.Trace.Parameters[parameter.Index] = find()
	}
}

// IsFaultOfText reports whether no values of a statement's parameters could mend err.
func IsFaultOfText(err error) bool {
	state := sqlerr.CodeOf(err).State()
	return strings.HasPrefix(state, "42") || strings.HasPrefix(state, "21") || state == "3D000" || sqlerr.CodeOf(err) == sqlerr.AmbiguousColumn
}
