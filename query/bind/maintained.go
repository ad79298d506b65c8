package bind

import (
	"slices"

	"bourse/catalog"
	"bourse/cube"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/calendar"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/view"
)

// measureName is the aggregate that combines a cube's cells.
const measureName = "measure"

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
	written := &syntax.Maintained{}
	if mode := syntax.ModeOf(d.SQLMode); table.Kind == catalog.Cube {
		written.Query = cellsOf(must(syntax.ParseCube(d.Text, mode)), table.Rollup)
	} else {
		written = must(syntax.ParseMaintained(d.Text, mode))
	}
	b = b.begun()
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

// cellsOf returns the query that gives a cube's finest cells, or those of one of its roll-ups.
func cellsOf(c *syntax.Cube, rollup *catalog.Rollup) *syntax.Query {
	if rollup != nil {
		c.Dimensions = slices.DeleteFunc(c.Dimensions, func(d syntax.Item) bool { return !slices.Contains(rollup.Dimensions, d.Label) })
	}
	cells := &syntax.Select{Items: slices.Concat(c.Dimensions, c.Measures), From: c.From, Where: c.Where}
	for i := range c.Dimensions {
		cells.GroupBy = append(cells.GroupBy, &syntax.Literal{Typed: value.Typed{Value: value.OfInt(int64(i + 1)), Type: value.BigInt}})
	}
	for _, measure := range c.Measures {
		if !syntax.Contains(measure.Expr, isAggregateCall) {
			fail(sqlerr.InvalidGroupFunction, "The measure '%s' has no aggregate, such as SUM or COUNT", measure.Label)
		}
	}
	return &syntax.Query{Body: cells}
}

// measure binds MEASURE(name): a cube's measure over all the rows behind a group of its cells.
func (s *Scope) measure(call *syntax.Call) plan.Expr {
	owner := s.aggregator(call)
	if !owner.grouped {
		fail(sqlerr.InvalidGroupFunction, "Invalid use of group function")
	}
	var field *Field
	if len(call.Args) == 1 && !call.Distinct {
		if name, ok := call.Args[0].(*syntax.Name); ok {
			if field = owner.find(name); field == nil {
				s.unknown(name)
			}
		}
	}
	if field == nil || field.Source == nil || field.Source.Scan == nil || field.Source.Table.Kind != catalog.Cube {
		fail(sqlerr.WrongArguments, "MEASURE() takes the name of one measure of a cube that is named in FROM")
	}
	owner.used = true
	table := field.Source.Table
	definer := s.binder.ForMaintained(table.Definition)
	query := view.Query{Node: must(definer.Maintained(table)).Node, Columns: table.Visible(), Builtins: definer.Builtins}
	stored := must(cube.Measure(table, query, field.Position, plan.Exprs(field.Source.Scan.Columns)))
	return owner.block.group.place(must(s.binder.Builtins.FromUTC(stored)), field.Name)
}
