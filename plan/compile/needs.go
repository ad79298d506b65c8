package compile

import (
	"slices"

	"bourse/plan"
)

// need is what the nodes above a scan outside DuckDB ask of it, besides hints.
type need struct {
	matches []plan.Match
	limit   int64
	order   []plan.SortKey
}

func isOutside(scan *plan.Scan) bool {
	_, stored := scan.Source.(*plan.Stored)
	return !stored
}

// limitScan passes a limit to the scan below it, if every filter in between reaches that scan as a hint.
func (c *compiler) limitScan(n *plan.Limit) {
	if n.Count <= 0 || n.Count >= maxLimit || n.Offset >= maxLimit {
		return
	}
	var order []plan.SortKey
	var filters []plan.Expr
	for node := n.Input; ; node = plan.Inputs(node)[0] {
		count := len(filters)
		switch below := node.(type) {
		case *plan.Filter:
			filters = append(filters, plan.Conjuncts(below.Predicate)...)
		case *plan.Sort:
			if order != nil {
				return
			}
			order = slices.Clone(below.Keys)
		case *plan.Project:
			if filters = hintsThrough(filters, below.Items); len(filters) < count {
				return
			}
			for i, key := range order {
				order[i].Expr = definitionOf(key.Expr, below.Items)
			}
		case *plan.Scan:
			if isOutside(below) && len(hintsOver(filters, below.Columns)) == count {
				c.needs[below] = need{limit: n.Count + n.Offset, order: order}
			}
			return
		default:
			return
		}
	}
}

// definitionOf returns what a projection computes e from, if e is one of its columns.
func definitionOf(e plan.Expr, items []plan.Named) plan.Expr {
	for _, item := range items {
		if item.Column == e {
			return item.Expr
		}
	}
	return e
}

// match tells the scans in side of the equalities that tie their rows to those of other, of which hints hold.
func (c *compiler) match(side, other plan.Node, conditions, hints []plan.Expr) {
	equals := map[*plan.Scan][]*plan.Call{}
	for _, condition := range conditions {
		call, ok := condition.(*plan.Call)
		if !ok || call.Name != plan.OpEqual {
			continue
		}
		for i, subject := range call.Args {
			scan, column := scanOf(side, castColumn(subject))
			if scan != nil && slices.Contains(other.Output(), castColumn(call.Args[1-i])) {
				equal := *call
				equal.Args = []plan.Expr{withColumn(subject, column), call.Args[1-i]}
				equals[scan] = append(equals[scan], &equal)
			}
		}
	}
	for scan, calls := range equals {
		var columns []*plan.Column
		for _, call := range calls {
			columns = append(columns, castColumn(call.Args[1]))
		}
		if rows := supply(other, columns, hints); rows != nil {
			c.needs[scan] = need{matches: append(c.needs[scan].matches, plan.Match{Rows: rows, Equals: calls})}
		}
	}
}

// matchSubqueries treats "column IN (SELECT …)" as a join.
func (c *compiler) matchSubqueries(n *plan.Filter) {
	for _, condition := range plan.Conjuncts(n.Predicate) {
		in, ok := condition.(*plan.Subquery)
		if !ok || in.Kind != plan.Any || in.Op != plan.OpEqual || len(in.Left) != 1 {
			continue
		}
		keys, ok := in.Query.(*plan.Project)
		if !ok {
			continue
		}
		equal := &plan.Call{Name: plan.OpEqual, Args: []plan.Expr{in.Left[0], keys.Items[0].Expr}}
		equal.Collation = in.Left[0].Type().Collation
		for i, side := range equal.Args {
			if key, ok := side.(*plan.Call); ok && key.Name == "collation_key" {
				equal.Args[i], equal.Collation = key.Args[0], key.Collation
			}
		}
		c.match(n.Input, keys.Input, []plan.Expr{equal}, nil)
	}
}

// castColumn returns the column that e is, within any casts, or nil.
func castColumn(e plan.Expr) *plan.Column {
	if cast, ok := e.(*plan.Call); ok && cast.Name == plan.OpCast && len(cast.Args) == 1 {
		return castColumn(cast.Args[0])
	}
	column, _ := e.(*plan.Column)
	return column
}

func withColumn(e plan.Expr, column *plan.Column) plan.Expr {
	return plan.Rewrite(e, func(e plan.Expr) plan.Expr {
		if isColumn(e) {
			return column
		}
		return nil
	})
}

// scanOf returns the scan outside DuckDB that a column of node comes from, and its column there, if leaving out a row
// of that scan only leaves out the rows of node that have its values.
func scanOf(node plan.Node, column *plan.Column) (*plan.Scan, *plan.Column) {
	if column == nil {
		return nil, nil
	}
	switch n := node.(type) {
	case *plan.Scan:
		if isOutside(n) && slices.Contains(n.Columns, column) {
			return n, column
		}
	case *plan.Filter:
		return scanOf(n.Input, column)
	case *plan.Project:
		renamed, _ := definitionOf(column, n.Items).(*plan.Column)
		return scanOf(n.Input, renamed)
	case *plan.Join:
		if n.Kind == plan.FullJoin {
			break
		}
		if scan, found := scanOf(n.Left, column); scan != nil || n.Kind != plan.InnerJoin || n.Lateral {
			return scan, found
		}
		return scanOf(n.Right, column)
	}
	return nil, nil
}
