package view

import (
	"slices"

	"bourse/plan"
)

// A column's pointer is its identity, so a plan that reads something twice needs two copies of it. Copies
// correspond by the positions of their columns.

func freshColumns(columns []*plan.Column) []*plan.Column {
	copies := make([]*plan.Column, len(columns))
	for i, column := range columns {
		copies[i] = new(*column)
	}
	return copies
}

// renaming says which column stands for which.
type renaming map[*plan.Column]*plan.Column

func newRenaming(from, to []*plan.Column) renaming {
	names := make(renaming, len(from))
	for i, column := range from {
		names[column] = to[i]
	}
	return names
}

func (r renaming) expr(e plan.Expr) plan.Expr {
	if e == nil {
		return nil
	}
	return plan.Rewrite(e, func(e plan.Expr) plan.Expr {
		if column, ok := e.(*plan.Column); ok && r[column] != nil {
			return r[column]
		}
		return nil
	})
}

func (r renaming) exprs(exprs []plan.Expr) []plan.Expr {
	return plan.ExprsOf(r.items(nullable(exprs...)))
}

func (r renaming) items(items []plan.Named) []plan.Named {
	copies := make([]plan.Named, len(items))
	for i, item := range items {
		copies[i] = plan.Named{Column: new(*item.Column), Expr: r.expr(item.Expr)}
	}
	return copies
}

// over returns a copy of node that reads other inputs, where nil stands for no rows. The copy is nil if it has none.
func over(node plan.Node, inputs ...plan.Node) plan.Node {
	if _, isUnion := node.(*plan.Union); isUnion {
		return unionAll(inputs...)
	}
	if slices.Contains(inputs, nil) {
		return nil
	}
	switch n := node.(type) {
	case *plan.Scan:
		return &plan.Scan{Source: n.Source, Fields: n.Fields, Columns: freshColumns(n.Columns)}
	case *plan.Values:
		return &plan.Values{Columns: freshColumns(n.Columns), Rows: n.Rows}
	case *plan.Filter:
		return &plan.Filter{Input: inputs[0], Predicate: newRenaming(n.Input.Output(), inputs[0].Output()).expr(n.Predicate)}
	case *plan.Project:
		return &plan.Project{Input: inputs[0], Items: newRenaming(n.Input.Output(), inputs[0].Output()).items(n.Items)}
	default:
		join := node.(*plan.Join)
		return joinLike(join, join.Kind, inputs[0], inputs[1])
	}
}

// joinLike joins other sides on the condition of a join. It is nil if either is.
func joinLike(join *plan.Join, kind plan.JoinKind, left, right plan.Node) plan.Node {
	if left == nil || right == nil {
		return nil
	}
	names := newRenaming(join.Output(), slices.Concat(left.Output(), right.Output()))
	return &plan.Join{Kind: kind, Left: left, Right: right, On: names.expr(join.On)}
}

// overEach returns a copy of node that reads what change makes of each of its inputs.
func overEach(node plan.Node, change func(plan.Node) plan.Node) plan.Node {
	inputs := slices.Clone(plan.Inputs(node))
	for i, input := range inputs {
		inputs[i] = change(input)
	}
	return over(node, inputs...)
}

func clone(node plan.Node) plan.Node { return overEach(node, clone) }
