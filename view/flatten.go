package view

import (
	"cmp"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/timewindow"
	"bourse/sqlerr"
)

// maxScans bounds the tables of one definition. The plan of a change grows with their square.
const maxScans = 128

// flattener makes trees of scans, values, filters, projections, joins and unions, in which no column appears twice.
// Any other operator becomes a stage, which the tree above reads as a table.
type flattener struct {
	*algebra
	// snapshot is nil for a definition that was admitted before.
	snapshot *catalog.Snapshot
	// stages each come after those that they read.
	stages []*Shape
	scans  int
	// mentioned has the columns that anything reads.
	mentioned map[*plan.Column]bool
	windows   []*timewindow.Window
	// closing is set below EMIT ON WINDOW CLOSE.
	closing *closing
}

func (f *flattener) fail(err error) plan.Node {
	f.Err = cmp.Or(f.Err, err)
	return nil
}

// admits refuses a node that no view may hold. It does not look at the node's inputs.
func (f *flattener) admits(node plan.Node) bool {
	if part := refusedPart(node); part != "" {
		f.fail(Refuse(part))
	}
	return f.Err == nil
}

// node returns a flat plan with the same columns by position, or nil after an error.
func (f *flattener) node(node plan.Node) plan.Node { return f.capped(node, nil) }

// capped may leave out the rows that are above a cap.
func (f *flattener) capped(node plan.Node, limits caps) plan.Node {
	if staged, ok := f.timed(node); ok {
		return staged
	}
	if node = f.withRates(node); !f.admits(node) {
		return nil
	}
	switch n := node.(type) {
	case *plan.Sort:
		return f.capped(n.Input, limits)
	case *plan.With:
		return f.capped(n.Input, limits)
	case *plan.Reference:
		return f.capped(n.Target.Query, limits.renamed(n.Columns, outputs(n.Target.Query)))
	case *plan.Distinct:
		return f.grouped(distinctGroup(n))
	case *plan.Group:
		return f.grouped(n)
	case *plan.Window:
		return f.windowed(n, limits)
	case *plan.Limit:
		return f.limited(n)
	case *plan.Scan, *plan.Values:
		if f.scans++; f.scans > maxScans {
			return f.fail(sqlerr.Unsupported("more than %d tables in a materialized view or cube", maxScans))
		}
	}
	flat := overEach(node, func(input plan.Node) plan.Node { return f.capped(input, limits.below(node, input)) })
	if f.Err != nil {
		return nil
	}
	return flat
}

func distinctGroup(n *plan.Distinct) *plan.Group {
	return &plan.Group{Input: n.Input, Keys: plan.Keep(n.Output()...)}
}

func (f *flattener) grouped(group *plan.Group) plan.Node {
	s := f.newStage()
	if s.takeGroup(f, group); f.Err != nil {
		return nil
	}
	s.layOut()
	f.stages = append(f.stages, s)
	scan := s.scan()
	var columns []plan.Expr
	for _, column := range group.Output() {
		columns = append(columns, scan.Columns[s.stored[s.inCore[column]]])
	}
	return project(scan, columns...)
}

// mention notes the columns that a plan reads or gives.
func (f *flattener) mention(root plan.Node) {
	note := func(exprs []plan.Expr) {
		for _, e := range exprs {
			markColumns(f.mentioned, e)
		}
	}
	note(outputs(root))
	plan.Walk(root, func(node plan.Node) {
		note(plan.Expressions(node))
		switch node.(type) {
		case *plan.Union, *plan.Distinct, *plan.With:
			for _, input := range plan.Inputs(node) {
				note(outputs(input))
			}
		}
	})
}

func markColumns(marked map[*plan.Column]bool, e plan.Expr) {
	if column, ok := e.(*plan.Column); ok {
		marked[column] = true
	}
	for _, operand := range plan.Operands(e) {
		markColumns(marked, operand)
	}
}
