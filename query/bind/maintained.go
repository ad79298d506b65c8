package bind

import (
	"slices"

	"bourse/catalog"
	"bourse/cube"
	"bourse/plan/builtin"
	"bourse/plan/calendar"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
)

// ForMaintained returns a binder for a materialized view or a cube. None of the session's settings reaches it, so that
// every writer computes the same view. It checks no privilege, and traces nothing.
func (b *Binder) ForMaintained(d *catalog.Definition) *Binder {
	inner, settings := b.ForDefinition(d), builtin.Defaults()
	settings.Mode, settings.Done = inner.Builtins.Mode, b.Builtins.Done
	settings.Zone, _ = calendar.Zone(d.TimeZone)
	settings.GroupConcatMaxLen = 0 // No reader would be warned of a cut.
	inner.Builtins, inner.Unchecked, inner.Trace, inner.maintained = settings, true, nil, true
	return inner
}

// Maintained binds the definition of a materialized view or a cube, on a binder that ForMaintained gave.
func (b *Binder) Maintained(table *catalog.Table) (relation *Relation, err error) {
	defer catch(&err)
	d := table.Definition
	if b = b.begun(); table.Kind == catalog.Cube {
		return b.cubeDefinition(table), nil
	}
	written := must(syntax.ParseMaintained(d.Text, syntax.ModeOf(d.SQLMode)))
	relation = must(b.Query(written.Query))
	relation.Windows, relation.Watermark = b.shared.windows, b.watermarkDelay(written.Watermark)
	return relation, nil
}

// requireDefinerAccess stops a materialized view from passing on rows that its definer may no longer read.
func (b *Binder) requireDefinerAccess(table *catalog.Table) {
	if b.Unchecked || b.Environment.Require(table.Definition.Definer, system.Select, "", "") == nil {
		return
	}
	definer := b.ForMaintained(table.Definition)
	definer.Unchecked = false
	if _, err := definer.Maintained(table); err != nil {
		invalidView(table)
	}
}

func (b *Binder) cubeDefinition(table *catalog.Table) *Relation {
	written := definitionOfCube(table)
	has := func(matches func(syntax.Expr) bool) bool {
		return slices.ContainsFunc(written.Measures, func(m syntax.Item) bool { return syntax.Contains(m.Expr, matches) })
	}
	// Above a window function, the cube's table no longer holds the parts that these are combined from.
	if has(isWindowCall) && (has(isBalanceCall) || len(treesOf(written)) > 0) {
		refuse("a window function in a cube that has a balance or a parent-child hierarchy; apply it when you query the cube")
	}
	query := cellsOf(written, table.Rollup)
	b.cubeSelect = query.Body.(*syntax.Select)
	relation := must(b.Query(query))
	relation.Windows = b.shared.windows
	check(cube.AddParts(relation.Node, table.Definition.KeepsValues))
	// No cell holds a tree, but the cube depends on it, and its definer must be able to read it.
	for _, hierarchy := range treesOf(written) {
		b.ancestry(table, hierarchy)
	}
	return relation
}

// cellsOf returns the query that gives a cube's finest cells, or those of one of its roll-ups.
func cellsOf(c *syntax.Cube, rollup *catalog.Rollup) *syntax.Query {
	if rollup != nil {
		c.Dimensions = slices.DeleteFunc(c.Dimensions, func(d syntax.Item) bool { return !slices.Contains(rollup.Dimensions, d.Label) })
		// Such a balance is right only in a cell that has one value of each of its keys.
		c.Measures = slices.DeleteFunc(c.Measures, func(m syntax.Item) bool { return syntax.Contains(m.Expr, isBalanceOfEach) })
		if len(c.Measures) == 0 {
			c.Measures = []syntax.Item{{Expr: syntax.NewCall("count"), Label: "COUNT(*)"}}
		}
	}
	cells := &syntax.Select{Items: slices.Concat(c.Dimensions, c.Measures), From: c.From, Where: c.Where}
	for i := range c.Dimensions {
		cells.GroupBy = append(cells.GroupBy, &syntax.Literal{Typed: value.Typed{Value: value.OfInt(int64(i + 1)), Type: value.BigInt}})
	}
	for _, measure := range c.Measures {
		if !syntax.Contains(measure.Expr, isAggregateCall) {
			fail(sqlerr.InvalidGroupFunction, "The measure '%s' has no aggregate. Write it from the columns, as in SUM(amount), "+
				"SUM(profit) / SUM(sales) or closing_balance(amount, day, account)", measure.Label)
		}
	}
	return &syntax.Query{Body: cells}
}
