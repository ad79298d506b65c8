// Package cube answers questions from the cells of a cube, which is a grouped view whose keys are its dimensions.
package cube

import (
	"bourse/catalog"
	"bourse/plan"
	"bourse/sqlerr"
	"bourse/view"
)

// Measure returns a measure over all the rows behind some cells, as an expression over aggregates of those cells.
// The query is the cube's, and cells has a value for each of its table's columns, as they are stored. So is the result.
func Measure(table *catalog.Table, query view.Query, column int, cells []plan.Expr) (plan.Expr, error) {
	shape, err := view.NewShape(query)
	if err != nil {
		return nil, err
	}
	if err := shape.Fits(table); err != nil {
		return nil, err
	}
	formula, ok := shape.Formula(column)
	mergeable := ok && plan.Contains(formula, isColumn)
	if mergeable {
		formula = plan.Rewrite(formula, func(e plan.Expr) plan.Expr {
			if !isColumn(e) {
				return nil
			}
			if merged := shape.Merged(e.(*plan.Column), cells); merged != nil {
				return merged
			}
			mergeable = false
			return e
		})
	}
	if !mergeable {
		return nil, sqlerr.Unsupported("MEASURE(%s): it cannot be combined from the cells of '%s', as it uses a dimension, or an "+
			"aggregate such as a distinct count or a median", table.Columns[column].Name, table.Label())
	}
	return query.Builtins.ToUTC(formula)
}

func isColumn(e plan.Expr) bool {
	_, ok := e.(*plan.Column)
	return ok
}
