package view

import (
	"slices"

	"bourse/plan"
	"bourse/plan/value"
)

// withLineage adds to a flat plan the numbers that tell each of its rows from all others: the IDs of the rows that
// it was made from, and which branch of a union it came by. Columns are the plan's own.
func withLineage(node plan.Node) (traced plan.Node, columns, lineage []*plan.Column) {
	switch n := node.(type) {
	case *plan.Scan:
		return n, n.Columns, []*plan.Column{rowID(n)}
	case *plan.Values:
		numbered := &plan.Values{Columns: append(slices.Clip(n.Columns), plan.Name("row", plan.Integer(0)).Column)}
		for i, row := range n.Rows {
			numbered.Rows = append(numbered.Rows, append(slices.Clip(row), plan.Integer(int64(i))))
		}
		return numbered, n.Columns, []*plan.Column{rowID(numbered)}
	case *plan.Filter:
		input, columns, lineage := withLineage(n.Input)
		return &plan.Filter{Input: input, Predicate: n.Predicate}, columns, lineage
	case *plan.Project:
		input, _, lineage := withLineage(n.Input)
		carried := nullable(plan.Exprs(lineage)...)
		return &plan.Project{Input: input, Items: slices.Concat(n.Items, carried)}, n.Output(), plan.ColumnsOf(carried)
	case *plan.Join:
		left, _, leftLineage := withLineage(n.Left)
		right, _, rightLineage := withLineage(n.Right)
		return &plan.Join{Kind: n.Kind, Left: left, Right: right, On: n.On}, n.Output(), slices.Concat(leftLineage, rightLineage)
	default:
		return unionWithLineage(node.(*plan.Union))
	}
}

func unionWithLineage(n *plan.Union) (traced plan.Node, columns, lineage []*plan.Column) {
	union, branches := &plan.Union{}, make([]*plan.Project, len(n.Inputs))
	width := 0
	for i, input := range n.Inputs {
		input, columns, lineage := withLineage(input)
		branches[i] = project(input, slices.Concat(plan.Exprs(columns), []plan.Expr{plan.Integer(int64(i))}, plan.Exprs(lineage))...)
		width = max(width, len(branches[i].Items))
	}
	for _, branch := range branches {
		for len(branch.Items) < width {
			branch.Items = append(branch.Items, nullable(plan.Null(value.BigInt))...)
		}
		union.Inputs = append(union.Inputs, branch)
	}
	lineage = freshColumns(branches[0].Output()[len(n.Columns):])
	union.Columns = slices.Concat(n.Columns, lineage)
	return union, n.Columns, lineage
}

// firstRowID returns the position in a flat plan's lineage of its first table's RowID.
func firstRowID(node plan.Node) (position int) {
	for ; len(plan.Inputs(node)) > 0; node = plan.Inputs(node)[0] {
		if _, isUnion := node.(*plan.Union); isUnion {
			position++
		}
	}
	return position
}

// rowID returns the last column of a table's rows.
func rowID(rows plan.Node) *plan.Column {
	columns := rows.Output()
	return columns[len(columns)-1]
}
