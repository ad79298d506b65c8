package compile

import (
	"slices"

	"bourse/plan"
)

// supply returns a plan that can run by itself, and that gives at least the values that columns have in those rows of
// node for which hints hold. It returns nil if it knows of none.
func supply(node plan.Node, columns []*plan.Column, hints []plan.Expr) plan.Node {
	if !hasAll(node, columns) {
		return nil
	}
	if isRepeatable(node) {
		for _, hint := range hintsOver(hints, node.Output()) {
			node = &plan.Filter{Input: node, Predicate: hint}
		}
		return node
	}
	switch n := node.(type) {
	case *plan.Filter:
		return supply(n.Input, columns, slices.Concat(hints, plan.Conjuncts(n.Predicate)))
	case *plan.Limit, *plan.Sort, *plan.Window:
		return supply(plan.Inputs(n)[0], columns, hints)
	case *plan.Distinct:
		return supply(&plan.Group{Input: n.Input, Keys: plan.Keep(n.Output()...)}, columns, nil)
	case *plan.Project:
		return supplyThrough(n.Input, n.Items, columns, hintsThrough(hints, n.Items))
	case *plan.Group:
		if len(columns) > 1 {
			return nil // A group may show each key as another of its rows spells it.
		}
		return supplyThrough(n.Input, n.Keys, columns, nil)
	case *plan.Reference:
		if n.Target.Step != nil {
			return nil
		}
		items := plan.Keep(n.Target.Query.Output()...)
		for i := range items {
			items[i].Column = n.Columns[i]
		}
		return supplyThrough(n.Target.Query, items, columns, hintsThrough(hints, items))
	case *plan.Join:
		if hasAll(n.Left, columns) {
			return supply(n.Left, columns, hints)
		}
		return supply(n.Right, columns, hints)
	default:
		return nil
	}
}

// supplyThrough supplies columns that items only rename.
func supplyThrough(input plan.Node, items []plan.Named, columns []*plan.Column, hints []plan.Expr) plan.Node {
	var renamed []plan.Named
	var sources []*plan.Column
	for i, column := range columns {
		source, ok := definitionOf(column, items).(*plan.Column)
		if !ok {
			return nil
		}
		if slices.Index(columns, column) == i {
			renamed, sources = append(renamed, plan.Named{Column: column, Expr: source}), append(sources, source)
		}
	}
	if rows := supply(input, sources, hints); rows != nil {
		return &plan.Project{Input: rows, Items: renamed}
	}
	return nil
}

func hasAll(node plan.Node, columns []*plan.Column) bool {
	own := node.Output()
	return !slices.ContainsFunc(columns, func(c *plan.Column) bool { return !slices.Contains(own, c) })
}

// isRepeatable reports whether node needs nothing from around it, and gives the same rows each time on one snapshot.
func isRepeatable(node plan.Node) bool {
	switch n := node.(type) {
	case *plan.Scan:
		return !isOutside(n)
	case *plan.Values, *plan.Filter, *plan.Project, *plan.Join, *plan.Union:
		var columns []*plan.Column
		for _, input := range plan.Inputs(n) {
			if !isRepeatable(input) {
				return false
			}
			columns = append(columns, input.Output()...)
		}
		exprs := plan.Expressions(n)
		return len(hintsOver(exprs, columns)) == len(exprs)
	default:
		return false
	}
}
