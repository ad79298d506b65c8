package bind

import (
	"slices"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/value"
)

// markLookups finds the subqueries that read one column of a table by a unique key, which a view can keep as left joins.
func (b *Binder) markLookups(e plan.Expr) {
	subquery, ok := e.(*plan.Subquery)
	if !ok || subquery.Kind != plan.Scalar {
		for _, operand := range plan.Operands(e) {
			b.markLookups(operand)
		}
		return
	}
	node, column := subquery.Query, subquery.Query.Output()[0]
	for project, ok := node.(*plan.Project); ok && column != nil; project, ok = node.(*plan.Project) {
		at := slices.Index(project.Output(), column)
		if column, node = nil, project.Input; at >= 0 {
			column, _ = project.Items[at].Expr.(*plan.Column)
		}
	}
	if filter, ok := node.(*plan.Filter); ok && slices.Contains(filter.Output(), column) && b.findsOneRow(filter) {
		subquery.Query, subquery.Lookup = &plan.Project{Input: filter, Items: plan.Keep(column)}, true
	}
}

func (b *Binder) findsOneRow(filter *plan.Filter) bool {
	scan, _ := filter.Input.(*plan.Scan)
	table := b.shared.scanned[scan]
	if table == nil || !isDeterministic(filter.Predicate) {
		return false
	}
	isFree := func(part catalog.KeyPart) bool {
		return !slices.ContainsFunc(plan.Conjuncts(filter.Predicate), func(e plan.Expr) bool { return pins(e, scan.Columns[part.Column], scan) })
	}
	return slices.ContainsFunc(table.Keys, func(key catalog.Key) bool { return key.Unique && !slices.ContainsFunc(key.Parts, isFree) })
}

// pins reports whether a condition equates a column, by its own collation, to a value from outside its table.
func pins(condition plan.Expr, column *plan.Column, scan *plan.Scan) bool {
	call, ok := condition.(*plan.Call)
	if !ok || call.Name != plan.OpEqual {
		return false
	}
	for i, side := range call.Args {
		if cast, ok := side.(*plan.Call); ok && cast.Name == plan.OpCast && column.Type().Kind == value.Int && widens(cast) {
			side = cast.Args[0]
		}
		other := call.Args[1-i]
		if side == column && other.Type().Collation == column.Type().Collation {
			return !slices.ContainsFunc(columnsIn(other), func(c *plan.Column) bool { return slices.Contains(scan.Columns, c) })
		}
	}
	return false
}

// widens reports whether a cast keeps different integers apart.
func widens(cast *plan.Call) bool {
	from, to := cast.Args[0].Type(), cast.Result
	return to.Kind == value.Int && to.TextLength() >= from.TextLength() || to.Kind == value.Decimal && to.TextLength()-int64(to.Scale) > from.TextLength()
}
