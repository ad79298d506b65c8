package bind

import (
	"cmp"
	"slices"

	"bourse/plan"
	"bourse/sqlerr"
)

// project computes the select list over input, and applies DISTINCT and ORDER BY.
func (blk *block) project(input plan.Node, keys []plan.SortKey) *Relation {
	relation, project := &Relation{}, &plan.Project{Input: input}
	for _, it := range blk.items {
		named := plan.Name(it.label, it.bound)
		column := Column{Label: it.label, Value: named.Column, Assigns: it.assigns, computed: it.bound}
		if it.field != nil && it.field.Source != nil {
			column.Origin = it.field.origin
			column.Origin.Alias = it.field.Source.Alias
		}
		project.Items, relation.Columns = append(project.Items, named), append(relation.Columns, column)
	}
	relation.Node = project
	switch {
	case blk.syntax.Distinct:
		relation.Node = sort(&plan.Distinct{Input: project}, keysOverResults(project, keys))
	case len(keys) > 0:
		project.Input = sort(input, keys)
	}
	return relation
}

func sort(input plan.Node, keys []plan.SortKey) plan.Node {
	if len(keys) == 0 {
		return input
	}
	for i, key := range keys {
		keys[i].Expr = cmp.Or(instant(key.Expr), key.Expr)
	}
	return &plan.Sort{Input: input, Keys: keys}
}

// keysOverResults restates sort keys in terms of the select list, which is all that is left after DISTINCT.
func keysOverResults(project *plan.Project, keys []plan.SortKey) []plan.SortKey {
	dropped := project.Input.Output()
	for i := range keys {
		keys[i].Expr = plan.Rewrite(keys[i].Expr, func(e plan.Expr) plan.Expr {
			for _, item := range project.Items {
				if plan.Equal(item.Expr, e) {
					return item.Column
				}
			}
			column, _ := e.(*plan.Column)
			if _, isSubquery := e.(*plan.Subquery); isSubquery || slices.Contains(dropped, column) {
				fail(sqlerr.OrderNotInDistinct, "Expression #%d of ORDER BY clause is not in SELECT list; this is incompatible with DISTINCT", i+1)
			}
			return nil
		})
	}
	return keys
}
