// Package lineage finds the scanned columns from which a plan computes each of its own. What only filters, joins or
// groups rows is no part of a value's lineage.
package lineage

import (
	"slices"

	"bourse/plan"
)

// Rows is the Field of a value that depends on a scan's rows but on none of its columns, as COUNT(*) does.
const Rows = -1

// Origin is one field of a scan's source.
type Origin struct {
	Scan  *plan.Scan
	Field int
}

// Graph knows where each column of a plan comes from.
type Graph struct {
	inputs  func(plan.Source) []plan.Node
	scanned map[*plan.Column]Origin
	from    map[*plan.Column][]plan.Expr
	// counted has the input of each aggregate that reads no column.
	counted map[*plan.Column]plan.Node
}

// Of reads a plan. Inputs returns the plans from which a source is computed, if any: each of its columns is then taken
// to depend on all of theirs.
func Of(root plan.Node, inputs func(plan.Source) []plan.Node) *Graph {
	g := &Graph{inputs, map[*plan.Column]Origin{}, map[*plan.Column][]plan.Expr{}, map[*plan.Column]plan.Node{}}
	plan.Walk(root, g.learn)
	return g
}

func (g *Graph) link(column *plan.Column, from ...plan.Expr) {
	g.from[column] = append(g.from[column], from...)
}

func (g *Graph) linkByPosition(columns []*plan.Column, from []plan.Expr) {
	for i, column := range columns {
		g.link(column, from[i])
	}
}

func (g *Graph) linkAggregate(column *plan.Column, aggregate plan.Expr, input plan.Node) {
	g.link(column, aggregate)
	if readsNoColumn(aggregate) {
		g.counted[column] = input
	}
}

func readsNoColumn(e plan.Expr) bool {
	return !plan.Contains(e, func(e plan.Expr) bool { _, ok := e.(*plan.Column); return ok })
}

func (g *Graph) learn(node plan.Node) {
	switch n := node.(type) {
	case *plan.Scan:
		g.learnScan(n)
	case *plan.Values:
		for _, row := range n.Rows {
			g.linkByPosition(n.Columns, row)
		}
	case *plan.Lines:
		g.link(n.Column, n.Text)
	case *plan.Project:
		g.linkByPosition(plan.ColumnsOf(n.Items), plan.ExprsOf(n.Items))
	case *plan.Group:
		g.linkByPosition(plan.ColumnsOf(n.Keys), plan.ExprsOf(n.Keys))
		g.linkByPosition(n.Absent, plan.ExprsOf(n.Keys))
		for _, aggregate := range n.Aggregates {
			g.linkAggregate(aggregate.Column, aggregate.Expr, n.Input)
		}
	case *plan.Window:
		for _, call := range n.Calls {
			g.linkAggregate(call.Column, call.Function, n.Input)
			for _, key := range call.Order {
				g.link(call.Column, key.Expr)
			}
		}
	case *plan.Union:
		for _, input := range n.Inputs {
			g.linkByPosition(n.Columns, plan.Exprs(input.Output()))
		}
	case *plan.Reference:
		g.linkByPosition(n.Columns, plan.Exprs(n.Target.Query.Output()))
		if n.Target.Step != nil {
			g.linkByPosition(n.Columns, plan.Exprs(n.Target.Step.Output()))
		}
	}
}

func (g *Graph) learnScan(scan *plan.Scan) {
	inputs := g.inputs(scan.Source)
	for _, input := range inputs {
		plan.Walk(input, g.learn)
		for _, column := range scan.Columns {
			g.link(column, plan.Exprs(input.Output())...)
		}
	}
	if len(inputs) == 0 {
		for i, column := range scan.Columns {
			g.scanned[column] = Origin{scan, scan.Fields[i]}
		}
	}
}

// Aggregate returns the origins of an aggregate over one of the plan's nodes.
func (g *Graph) Aggregate(aggregate *plan.Aggregate, input plan.Node) []Origin {
	if readsNoColumn(aggregate) {
		return g.Rows(input)
	}
	return g.Value(aggregate)
}

// Value returns the origins of an expression over the plan's columns. A constant has none.
func (g *Graph) Value(value plan.Expr) (origins []Origin) {
	seen := map[plan.Expr]bool{}
	for pending := []plan.Expr{value}; len(pending) > 0; pending = pending[1:] {
		if seen[pending[0]] {
			continue
		}
		seen[pending[0]], pending = true, append(pending, plan.Operands(pending[0])...)
		switch e := pending[0].(type) {
		case *plan.Column:
			if origin, ok := g.scanned[e]; ok {
				origins = append(origins, origin)
			}
			if input := g.counted[e]; input != nil {
				origins = append(origins, g.Rows(input)...)
			}
			pending = append(pending, g.from[e]...)
		case *plan.Subquery:
			if e.Kind == plan.Exists {
				origins = append(origins, g.Rows(e.Query)...)
			} else {
				pending = append(pending, plan.Exprs(e.Query.Output())...)
			}
		}
	}
	return origins
}

// Rows returns the scans that a node's rows come from.
func (g *Graph) Rows(node plan.Node) (origins []Origin) {
	seen := map[plan.Node]bool{}
	for pending := []plan.Node{node}; len(pending) > 0; pending = pending[1:] {
		if pending[0] == nil || seen[pending[0]] {
			continue
		}
		seen[pending[0]] = true
		switch n := pending[0].(type) {
		case *plan.Scan:
			inputs := g.inputs(n.Source)
			if pending = slices.Concat(pending, inputs); len(inputs) == 0 {
				origins = append(origins, Origin{n, Rows})
			}
		case *plan.Reference:
			pending = append(pending, n.Target.Query, n.Target.Step)
		case *plan.With:
			pending = append(pending, n.Input)
		default:
			pending = append(pending, plan.Inputs(n)...)
		}
	}
	return origins
}
