package bind

import (
	"slices"

	"bourse/catalog"
	"bourse/cube"
	"bourse/plan"
	"bourse/plan/timewindow"
	"bourse/view"
)

// cells is one reading of a cube.
type cells struct {
	table *catalog.Table
	// columns has one for each of the table's.
	columns []*plan.Column
	// depth is set in cube_tree(), which gives a cell once for each node that it counts towards.
	depth *plan.Column
}

// cellUse is a column of a cube that some value above it is computed from.
type cellUse struct {
	*cells
	position int
	// path has the projections in between.
	path []*plan.Project
	// computed says that the value is not the column itself, and sealed that the cube's other columns cannot follow it.
	computed, sealed bool
}

func (b *Binder) layoutOf(table *catalog.Table) *cube.Layout {
	definer := b.ForMaintained(table.Definition)
	return must(cube.NewLayout(table, view.Query{Node: must(definer.Maintained(table)).Node, Columns: table.Visible(), Builtins: definer.Builtins}))
}

// cellsUsed returns the columns of cubes that an expression over node's output reads, short of any grouping.
func (b *Binder) cellsUsed(node plan.Node, e plan.Expr) (uses []cellUse) {
	if stored := instant(e); stored != nil {
		e = stored
	}
	columns := columnsIn(e)
	for i, column := range columns {
		if position := slices.Index(node.Output(), column); position >= 0 && !slices.Contains(columns[:i], column) {
			for _, use := range b.cellsBehind(node, position) {
				use.computed = use.computed || e != plan.Expr(column)
				uses = append(uses, use)
			}
		}
	}
	return uses
}

// output is one column of a node.
type output struct {
	node     plan.Node
	position int
}

// cellsBehind remembers its answers, as the ways from a column down to a cube may double with each view.
func (b *Binder) cellsBehind(node plan.Node, position int) []cellUse {
	if b.shared.cells == nil {
		return nil
	}
	uses, known := b.shared.uses[output{node, position}]
	if !known {
		uses = b.findCells(node, position)
		b.shared.uses[output{node, position}] = uses
	}
	return slices.Clone(uses)
}

func (b *Binder) findCells(node plan.Node, position int) (uses []cellUse) {
	column := node.Output()[position]
	if c := b.shared.cells[node]; c != nil {
		if position := slices.Index(c.columns, column); position >= 0 {
			return []cellUse{{cells: c, position: position}}
		}
		return nil
	}
	sealed := slices.ContainsFunc(b.shared.windows, func(w *timewindow.Window) bool { return w.Node == node })
	switch n := node.(type) {
	case *plan.Project:
		uses = b.cellsUsed(n.Input, n.Items[position].Expr)
		for i := range uses {
			uses[i].path = append(slices.Clip(uses[i].path), n)
		}
	case *plan.Filter, *plan.Sort, *plan.Limit, *plan.Window, *plan.Join, *plan.With:
		for _, input := range plan.Inputs(n) {
			uses = append(uses, b.cellsUsed(input, column)...)
		}
	case *plan.Union, *plan.Distinct:
		for _, input := range plan.Inputs(n) {
			uses, sealed = append(uses, b.cellsBehind(input, position)...), true
		}
	case *plan.Reference:
		uses, sealed = b.cellsBehind(n.Target.Query, position), true
	}
	var distinct []cellUse
	for _, use := range uses {
		use.sealed = use.sealed || sealed
		if !slices.ContainsFunc(distinct, func(u cellUse) bool { return u.cells == use.cells && u.position == use.position }) {
			distinct = append(distinct, use)
		}
	}
	return distinct
}

func (b *Binder) noteCells(node plan.Node, c *cells) {
	if b.shared.cells == nil {
		b.shared.cells, b.shared.uses = map[plan.Node]*cells{}, map[output][]cellUse{}
	}
	b.shared.cells[node] = c
}

// expose carries the cube's columns that e reads up through the projections, which are still being built.
func (u cellUse) expose(e plan.Expr) plan.Expr {
	for _, column := range columnsIn(e) {
		for _, project := range u.path {
			if !slices.Contains(project.Output(), column) {
				project.Items = append(project.Items, plan.Keep(column)...)
			}
			column.NotNull = false // An outer join may have been bound since.
		}
	}
	return e
}

// passesCells reports whether a common table gives measures of cubes, and gives the same rows each time that it runs.
// Each reader of such a table gets a plan of its own, through which the parts of those measures can pass.
func (b *Binder) passesCells(node plan.Node) bool {
	if b.shared.cells == nil {
		return false
	}
	repeatable := true
	plan.Walk(node, func(n plan.Node) {
		_, cuts := n.(*plan.Limit)
		_, ranks := n.(*plan.Window)
		repeatable = repeatable && !cuts && !ranks && !slices.ContainsFunc(plan.Expressions(n), plan.IsVolatile)
	})
	return repeatable && slices.ContainsFunc(node.Output(), func(column *plan.Column) bool {
		return slices.ContainsFunc(b.cellsUsed(node, column), func(use cellUse) bool { return !use.sealed })
	})
}
