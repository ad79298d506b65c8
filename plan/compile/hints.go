package compile

import (
	"slices"

	"bourse/plan"
)

// hintsOver keeps the hints that can be decided from columns alone.
func hintsOver(hints []plan.Expr, columns []*plan.Column) []plan.Expr {
	foreign := func(e plan.Expr) bool {
		switch e := e.(type) {
		case *plan.Column:
			return !slices.Contains(columns, e)
		case *plan.Subquery:
			return true
		default:
			return false
		}
	}
	return slices.DeleteFunc(slices.Clone(hints), func(hint plan.Expr) bool {
		return plan.IsVolatile(hint) || plan.Contains(hint, foreign)
	})
}

// hintsThrough restates hints about the renamed columns of a projection in terms of its input.
func hintsThrough(hints []plan.Expr, items []plan.Named) []plan.Expr {
	if len(hints) == 0 {
		return nil
	}
	renamed := slices.DeleteFunc(slices.Clone(items), func(item plan.Named) bool { return !isColumn(item.Expr) })
	columns := plan.ColumnsOf(renamed)
	hints = hintsOver(hints, columns)
	for i, hint := range hints {
		hints[i] = plan.Rewrite(hint, func(e plan.Expr) plan.Expr {
			if column, ok := e.(*plan.Column); ok {
				return renamed[slices.Index(columns, column)].Expr
			}
			return nil
		})
	}
	return hints
}

// joinHints divides what is known above a join, and its own condition, between its sides. A side that the join pads
// with NULL takes nothing from above: leaving out a row there would make a padded one.
func joinHints(n *plan.Join, above []plan.Expr) (left, right []plan.Expr) {
	on := plan.Conjuncts(n.On)
	switch n.Kind {
	case plan.InnerJoin:
		both := slices.Concat(above, on)
		return both, hintsOver(both, n.Right.Output())
	case plan.LeftJoin, plan.SemiJoin, plan.AntiJoin:
		return above, hintsOver(on, n.Right.Output())
	case plan.AsOfJoin, plan.AsOfLeftJoin:
		return above, nil
	default:
		return nil, nil
	}
}
