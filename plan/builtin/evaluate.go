package builtin

import (
	"bourse/plan"
	"bourse/plan/value"
	"bourse/sqlerr"
)

const (
	// MaxConstantBytes bounds the texts that a statement holds as constants, which the memory limit does not count.
	MaxConstantBytes = 512 << 20
	// longConstant is the least that counts as it is folded. Shorter ones are spread over many batches of an INSERT.
	longConstant = 256 << 10
)

// ErrLongConstants refuses a statement that is past MaxConstantBytes.
var ErrLongConstants = sqlerr.New(sqlerr.OutOfMemory, "The statement's constants would take more than %d MiB of text", MaxConstantBytes>>20)

// Evaluate computes e for one row, whose values column gives. It reports false if it meets a part that only DuckDB
// can compute: a subquery, an aggregate, a call with no kernel, or a column when column is nil.
func Evaluate(e plan.Expr, column func(*plan.Column) value.Value) (value.Value, bool, error) {
	switch e := e.(type) {
	case *plan.Literal:
		return e.Value, true, nil
	case *plan.Column:
		if column != nil {
			return column(e), true, nil
		}
	case *plan.Call:
		if e.Kernel != nil {
			return evaluateCall(e, column)
		}
	}
	return value.NullValue, false, nil
}

func evaluateCall(call *plan.Call, column func(*plan.Column) value.Value) (value.Value, bool, error) {
	args, built := make([]value.Value, len(call.Args)), 0
	for i, arg := range call.Args {
		if !isNeeded(call.Name, args, i) {
			args[i] = value.NullValue
			continue
		}
		v, ok, err := Evaluate(arg, column)
		if !ok || err != nil {
			return value.NullValue, ok, err
		}
		if _, isCall := arg.(*plan.Call); isCall {
			if built += len(v.Text); built > MaxConstantBytes {
				return value.NullValue, true, ErrLongConstants
			}
		}
		if args[i] = v; decides(call.Name, args, i) {
			for rest := i + 1; rest < len(args); rest++ {
				args[rest] = value.NullValue
			}
			break
		}
	}
	v, err := call.Kernel(args)
	return v, true, err
}

// isNeeded and decides keep a branch that is not taken from being computed, since it might fail.
func isNeeded(name string, args []value.Value, i int) bool {
	if name == guardedName {
		return i == len(args)-1
	}
	return name != "case" || i%2 == 0 || isTrue(args[i-1])
}

func decides(name string, args []value.Value, i int) bool {
	switch name {
	case "case":
		return i%2 == 1
	case "coalesce":
		return !args[i].Null
	case plan.OpAnd:
		return !args[i].Null && args[i].Int == 0
	case plan.OpOr:
		return isTrue(args[i])
	default:
		return false
	}
}

func isTrue(v value.Value) bool { return !v.Null && v.Int != 0 }

// Fold returns e's value if that is the same for every row of the statement.
func Fold(e plan.Expr) (value.Value, bool, error) {
	if !isConstant(e) {
		return value.NullValue, false, nil
	}
	return Evaluate(e, nil)
}

func isConstant(e plan.Expr) bool {
	return !plan.Contains(e, func(e plan.Expr) bool {
		switch e := e.(type) {
		case *plan.Literal:
			return false
		case *plan.Call:
			return e.Varies == plan.ByRow || e.Kernel == nil
		default:
			return true
		}
	})
}

// constant returns e's value if it has one that is not NULL.
func constant(e plan.Expr) (value.Value, bool) {
	v, ok, err := Fold(e)
	return v, ok && err == nil && !v.Null
}

// folded returns a literal in place of a constant call, unless the call says more than a literal can: that it
// varies by statement, that it imposes its collation, that it is a date, or that it has more digits than it shows.
func folded(call *plan.Call) plan.Expr {
	if !isConstant(call) || plan.Contains(call, varies) || hidesDigits(call) || imposesCollation(call) || isMovedText(call) {
		return call
	}
	v, _, err := Evaluate(call, nil)
	if err != nil {
		// The error waits for a row that needs the value. The kernel words it better than DuckDB would.
		call.Form, call.NarrowForm = "", ""
		return call
	}
	return plan.NewLiteral(v, call.Result)
}

// addedText returns how much longer a folded call is than its longest argument.
func addedText(e plan.Expr, args []plan.Expr) int {
	longest := 0
	for _, arg := range args {
		longest = max(longest, literalBytes(arg))
	}
	return literalBytes(e) - longest
}

func literalBytes(e plan.Expr) int {
	if literal, ok := e.(*plan.Literal); ok {
		return len(literal.Value.Text)
	}
	return 0
}

func varies(e plan.Expr) bool {
	call, ok := e.(*plan.Call)
	return ok && call.Varies != plan.Pure
}
