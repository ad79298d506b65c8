package compile

import (
	"slices"

	"bourse/plan"
)

// veilUnequals works around DuckDB's deliminator. It moves a correlated <> out of a subquery before it knows that the
// other correlated expressions can follow, and may take a NULL for unequal. So a condition that may become a <> is
// spelled so that DuckDB cannot join by it, unless it is never NULL and all else that is correlated is equal columns.
func (c *compiler) veilUnequals(query plan.Node) {
	correlated := slices.DeleteFunc(correlatedParts(query), equatesColumns)
	for _, e := range correlated {
		call, ok := e.(*plan.Call)
		if ok && (len(correlated) > 1 || e.Nullable()) && plan.Contains(e, isNegation) && len(plan.Subqueries(e)) == 0 {
			c.veiled[call] = true
		}
	}
}

// correlatedParts returns those conjuncts and other expressions of a query that read a column from outside it.
func correlatedParts(query plan.Node) []plan.Expr {
	own := map[*plan.Column]bool{}
	var conjuncts []plan.Expr
	plan.Walk(query, func(n plan.Node) {
		for _, column := range n.Output() {
			own[column] = true
		}
		for _, e := range plan.Expressions(n) {
			conjuncts = append(conjuncts, plan.Conjuncts(e)...)
		}
	})
	isOuter := func(e plan.Expr) bool {
		column, ok := e.(*plan.Column)
		return ok && !own[column]
	}
	return slices.DeleteFunc(conjuncts, func(e plan.Expr) bool { return !plan.Contains(e, isOuter) })
}

func equatesColumns(e plan.Expr) bool {
	call, ok := e.(*plan.Call)
	return ok && call.Name == plan.OpEqual && isColumn(call.Args[0]) && isColumn(call.Args[1])
}

func isNegation(e plan.Expr) bool {
	call, ok := e.(*plan.Call)
	return ok && (call.Name == plan.OpNotEqual || call.Name == plan.OpNot)
}
