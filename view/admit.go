package view

import (
	"strings"

	"bourse/plan"
	"bourse/sqlerr"
)

// Refuse returns the error for a part of a definition that cannot be kept up to date.
func Refuse(part string) error {
	return sqlerr.Unsupported("%s in a materialized view or cube: it cannot be maintained incrementally. "+
		"With REFRESH EVERY '1m', a materialized view takes any query", part)
}

var refusedJoins = map[plan.JoinKind]string{
	plan.FullJoin: "FULL JOIN", plan.SemiJoin: "INTERSECT", plan.AntiJoin: "EXCEPT",
	plan.AsOfJoin: "ASOF JOIN", plan.AsOfLeftJoin: "ASOF JOIN",
}

func refusedPart(node plan.Node) string {
	for _, e := range plan.Expressions(node) {
		if part := refusedOperand(e); part != "" {
			return part
		}
	}
	switch n := node.(type) {
	case *plan.Scan:
		if _, stored := n.Source.(*plan.Stored); !stored {
			return "a table that is not columnar"
		}
	case *plan.Join:
		if n.Lateral {
			return "a lateral table"
		}
		return refusedJoins[n.Kind]
	case *plan.Group:
		if n.Sets != nil {
			return "ROLLUP, CUBE or GROUPING SETS"
		}
	case *plan.Reference:
		if n.Target.Step != nil {
			return "WITH RECURSIVE"
		}
	case *plan.Lines:
		return "JSON_TABLE"
	}
	return ""
}

func refusedOperand(e plan.Expr) string {
	for _, operand := range plan.Operands(e) {
		if part := refusedOperand(operand); part != "" {
			return part
		}
	}
	switch e := e.(type) {
	case *plan.Subquery:
		if _, rate := rateLookup(e); rate != nil {
			return "convert_currency() in ON, ORDER BY or a window function, and not in a derived table below it,"
		}
		return "a subquery in an expression (write it as a join)"
	case *plan.Call:
		if e.Varies != plan.Pure {
			return strings.ToUpper(e.Name) + "()"
		}
	case *plan.Aggregate:
		// Without an order these have no one right value, so nothing could check them.
		if e.Name == "group_concat" && !e.Distinct && !strings.Contains(e.Form, "ORDER BY") {
			return "GROUP_CONCAT() without ORDER BY"
		} else if strings.HasPrefix(e.Name, "json_") {
			return strings.ToUpper(e.Name) + "()"
		}
	}
	return ""
}
