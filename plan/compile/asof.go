package compile

import (
	"fmt"
	"slices"
	"strings"

	"bourse/plan"
	"bourse/plan/value"
)

// asOfCondition shows no NULL to DuckDB's ASOF join, which matches a NULL time or key with the wrong rows. A NULL is
// compared as zero, and one more equality tells it from a true zero.
func (c *compiler) asOfCondition(on plan.Expr) string {
	var terms []string
	for _, conjunct := range plan.Conjuncts(on) {
		call := *conjunct.(*plan.Call)
		if slices.ContainsFunc(call.Args, plan.Expr.Nullable) {
			sign := "-" // so that not even two NULLs agree
			if call.Name == plan.OpNullSafe {
				sign = ""
			}
			a, b := call.Args[0], call.Args[1]
			terms = append(terms, fmt.Sprintf("(%s IS NULL)::TINYINT = %s(%s IS NULL)::TINYINT", c.expr(a), sign, c.expr(b)))
			call.Args = []plan.Expr{zeroIfNull(a), zeroIfNull(b)}
		}
		terms = append(terms, c.expr(&call))
	}
	return strings.Join(terms, " AND ")
}

func zeroIfNull(e plan.Expr) plan.Expr {
	return &plan.Call{
		Typing: plan.Typing{Result: e.Type(), NotNull: true}, Name: "coalesce", Form: "COALESCE($1, $2)",
		Args: []plan.Expr{e, plan.NewLiteral(value.Value{}, e.Type())},
	}
}
