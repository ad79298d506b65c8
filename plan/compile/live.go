package compile

import (
	"slices"

	"bourse/plan"
)

// liveSet holds the columns that something reads. The others are neither computed nor fetched.
type liveSet map[*plan.Column]use

// use says how a column is read.
type use uint8

const (
	unread use = iota
	summed     // only by sums, for which it may have a narrower type
	read
)

func (l liveSet) of(columns []*plan.Column) []*plan.Column {
	return slices.DeleteFunc(slices.Clone(columns), func(c *plan.Column) bool { return l[c] == unread })
}

func (l liveSet) items(items []plan.Named) []plan.Named {
	return slices.DeleteFunc(slices.Clone(items), func(item plan.Named) bool { return l[item.Column] == unread })
}

func (l liveSet) markAll(node plan.Node) {
	for _, column := range node.Output() {
		l[column] = read
	}
	l.mark(node)
}

// mark goes from readers to what they read, so a column's liveness is known by the time its maker is reached.
func (l liveSet) mark(node plan.Node) {
	switch n := node.(type) {
	case *plan.Project:
		for _, item := range l.items(n.Items) {
			l.markAs(item.Expr, l[item.Column])
		}
		l.mark(n.Input)
	case *plan.Group:
		l.markExprs(plan.ExprsOf(n.Keys))
		for _, item := range n.Aggregates {
			if a := item.Expr.(*plan.Aggregate); a.Name == "sum" {
				l.markAs(a.Args[0], summed)
			} else {
				l.markExprs(a.Args)
			}
		}
		l.mark(n.Input)
	case *plan.Distinct:
		l.markAll(n.Input)
	case *plan.Union:
		for _, input := range n.Inputs {
			for i, column := range input.Output() {
				if l[n.Columns[i]] != unread {
					l[column] = read
				}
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

// markAs passes a use on to e if that is a plain column.
func (l liveSet) markAs(e plan.Expr, how use) {
	if column, ok := e.(*plan.Column); ok {
		l[column] = max(l[column], how)
	} else {
		l.markExprs([]plan.Expr{e})
	}
}

func (l liveSet) markExprs(exprs []plan.Expr) {
	for _, e := range exprs {
		switch e := e.(type) {
		case *plan.Column:
			l[e] = read
		case *plan.Subquery:
			l.markAll(e.Query)
		}
		l.markExprs(plan.Operands(e))
	}
}
