package view

import (
	"slices"

	"bourse/plan"
	"bourse/storage"
	"bourse/txn"
)

// reading finds the columns of each table that a flat plan's values depend on.
type reading struct {
	used   map[*plan.Column]bool
	fields map[int64][]int
}

func (r reading) use(exprs ...plan.Expr) {
	for _, e := range exprs {
		markColumns(r.used, e)
	}
}

func (r reading) visit(node plan.Node) {
	switch n := node.(type) {
	case *plan.Scan:
		id := n.Source.(*plan.Stored).TableID
		for i, column := range n.Columns {
			if r.used[column] {
				r.fields[id] = append(r.fields[id], n.Fields[i])
			}
		}
	case *plan.Project:
		for _, item := range n.Items {
			if r.used[item.Column] {
				r.use(item.Expr)
			}
		}
	case *plan.Union:
		for _, input := range n.Inputs {
			for i, column := range input.Output() {
				r.used[column] = r.used[n.Columns[i]]
			}
		}
	default:
		r.use(plan.Expressions(node)...)
	}
	for _, input := range plan.Inputs(node) {
		r.visit(input)
	}
}

// deltaOf leaves out the updates of columns that the view never reads.
func (s *Shape) deltaOf(changes map[int64]txn.Change) delta {
	r := reading{map[*plan.Column]bool{}, map[int64][]int{}}
	r.use(s.coreExprs()...)
	r.visit(s.input)
	for _, input := range s.inputs {
		r.use(outputs(input)...)
		r.visit(input)
	}
	d := delta{algebra: s.algebra, changes: map[int64]txn.Change{}}
	for id, change := range changes {
		if !slices.ContainsFunc(change.Updated, func(field int) bool { return slices.Contains(r.fields[id], field) }) {
			change.Before, change.After = storage.Source{}, storage.Source{}
		}
		d.changes[id] = change
	}
	return d
}
