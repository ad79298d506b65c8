package compile

import (
	"slices"

	"bourse/plan"
)

// liveSet holds the columns that something reads. The others are neither computed nor fetched.
type liveSet map[*plan.Column]bool

func (l liveSet) of(columns []*plan.Column) []*plan.Column {
	return slices.DeleteFunc(slices.Clone(columns), func(c *plan.Column) bool { return !l[c] })
}

func (l liveSet) items(items []plan.Named) []plan.Named {
	return slices.DeleteFunc(slices.Clone(items), func(item plan.Named) bool { return !l[item.Column] })
}

func (l liveSet) markAll(node plan.Node) {
	for _, column := range node.Output() {
		l[column] = true
	}
	l.mark(node)
}

// mark goes from readers to what they read, so a column's liveness is known by the time its maker is reached.
func (l liveSet) mark(node plan.Node) {
	switch n := node.(type) {
	case *plan.Project:
		l.markExprs(plan.ExprsOf(l.items(n.Items)))
		l.mark(n.Input)
	case *plan.Distinct:
		l.markAll(n.Input)
	case *plan.Union:
		for _, input := range n.Inputs {
			for i, column := range input.Output() {
				l[column] = l[column] || l[n.Columns[i]]
			}
			l.mark(input)
		}
	case *plan.With:
		l.mark(n.Input)
		inputs := plan.Inputs(n)
		for _, definition := range inputs[:len(inputs)-1] {
			l.markAll(definition)
		}
	default:
		l.markExprs(plan.Expressions(node))
		// Right before left, since a lateral right side reads the left.
		for _, input := range slices.Backward(plan.Inputs(node)) {
			l.mark(input)
		}
	}
}

func (l liveSet) markExprs(exprs []plan.Expr) {
	for _, e := range exprs {
		switch e := e.(type) {
		case *plan.Column:
			l[e] = true
		case *plan.Subquery:
			l.markAll(e.Query)
		}
		l.markExprs(plan.Operands(e))
	}
}
