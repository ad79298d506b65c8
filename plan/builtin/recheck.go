package builtin

import (
	"slices"

	"bourse/plan"
)

// maxRecheckedList is the longest IN list that is worth searching item by item.
const maxRecheckedList = 200

var rechecked = []string{plan.OpAnd, plan.OpOr, plan.OpNot, plan.OpIn, plan.OpLike, plan.OpIsNull}

// Recheckable returns e with its constants folded, and whether it then only compares. Evaluate computes such an
// expression cheaply, without warnings, and exactly as DuckDB does.
func Recheckable(e plan.Expr) (plan.Expr, bool) {
	folded := plan.Rewrite(e, func(e plan.Expr) plan.Expr {
		if _, computed := e.(*plan.Call); !computed {
			return e
		}
		if v, ok, err := Fold(e); ok && err == nil {
			return plan.NewLiteral(v, e.Type())
		}
		return nil
	})
	return folded, !plan.Contains(folded, doesMoreThanCompare)
}

func doesMoreThanCompare(e plan.Expr) bool {
	switch e := e.(type) {
	case *plan.Column, *plan.Literal:
		return false
	case *plan.Call:
		if e.Name == plan.OpCast && e.Kernel != nil {
			from, to := e.Args[0].Type(), e.Result
			alike := from.Kind == to.Kind || isExact(from) && to.IsNumber() || from.HasDate() && to.HasDate()
			return !alike
		}
		return e.Kernel == nil || len(e.Args) > maxRecheckedList || comparisons[e.Name] == nil && !slices.Contains(rechecked, e.Name)
	default:
		return true
	}
}
