package compile

import (
	"maps"
	"slices"

	"bourse/plan"
)

// owning returns the input of aggregates or windows, with a copy of each column of an outer query that they read:
// DuckDB would otherwise compute them in that outer query. Call restore once they are spelled.
func (c *compiler) owning(input plan.Node, exprs []plan.Expr) (extended plan.Node, restore func()) {
	own, outer := input.Output(), map[*plan.Column]string{}
	var copies []plan.Named
	for _, e := range exprs {
		plan.Contains(e, func(e plan.Expr) bool {
			if column, ok := e.(*plan.Column); ok && outer[column] == "" && !slices.Contains(own, column) {
				outer[column], copies = c.expr(column), append(copies, plan.Keep(column)...)
			}
			return false
		})
	}
	if len(copies) > 0 {
		input = plan.Extend(input, copies...)
	}
	return input, func() { maps.Copy(c.spelled, outer) }
}

// renamesOuter reports whether a projection gives a column of an outer query as one of its own.
func renamesOuter(n *plan.Project, items []plan.Named) bool {
	own := n.Input.Output()
	return slices.ContainsFunc(items, func(item plan.Named) bool {
		column, ok := item.Expr.(*plan.Column)
		return ok && !slices.Contains(own, column)
	})
}
