package bind

import (
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/cube"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// keyedCells binds cube_cells([cube,] [prefix,] [measure]): a row for each measure of each cell.
func (b *Binder) keyedCells(written *syntax.TableFunction) *Relation {
	b.noteUnstable("cube_cells()")
	given := arrange(written, cellsSignature)
	cuts, prefix := b.cellsWanted(written, given)
	if argument, ok := given["measure"]; ok {
		keepMeasure(cuts, b.textArgument(written.Name, argument))
	}
	var all syntax.Body = noCells(cuts)
	for _, cut := range cuts {
		rest, _ := afterHead(prefix, cut.table)
		conditions := b.startingWith(cut, rest)
		for i, measure := range cut.measures {
			if conditions[i] != nil {
				cells := *cut
				cells.require(conditions[i])
				all = &syntax.SetOperation{Operator: syntax.Union, All: true, Left: all, Right: cells.cellsOfMeasure(measure)}
			}
		}
	}
	return b.standalone(&syntax.Query{Body: all})
}

// cellsWanted returns the cubes of a call, and a prefix that starts at the datamart.
func (b *Binder) cellsWanted(written *syntax.TableFunction, given map[string]syntax.Argument) (cuts []*cubeCut, prefix string) {
	first, hasCube := given["cube"]
	argument, hasPrefix := given["prefix"]
	if hasPrefix {
		prefix = b.textArgument(written.Name, argument)
	}
	if hasCube && first.Name == "" && first.Table == nil {
		switch text := b.textArgument(written.Name, first); {
		case !hasPrefix && b.isKeyPrefix(text):
			prefix, hasCube = text, false
		case hasPrefix && !b.isCubeName(text) && b.isCubeName(text+"."+prefix):
			first.Value, prefix = syntax.Text(text+"."+prefix), ""
		}
	}
	if hasCube {
		cut := b.cubeArgument(written.Name, first)
		return []*cubeCut{cut}, cut.fullKey(prefix)
	}
	prefix = b.withDatamart(prefix)
	for _, table := range b.cubesUnder(prefix) {
		cuts = append(cuts, wholeCube(table))
	}
	return cuts, prefix
}

func keepMeasure(cuts []*cubeCut, name string) {
	found := false
	for _, cut := range cuts {
		cut.measures = slices.DeleteFunc(slices.Clone(cut.measures), func(m catalog.Column) bool { return !strings.EqualFold(m.Name, name) })
		found = found || len(cut.measures) > 0
	}
	if !found && cuts != nil {
		fail(sqlerr.WrongArguments, "cube_cells: there is no measure '%s'", name)
	}
}

func (c *cubeCut) cellsOfMeasure(measure catalog.Column) *syntax.Select {
	separator, parts := syntax.Text(cube.KeySeparator), []syntax.Expr{}
	for _, dimension := range c.dimensions {
		parts = append(parts, asText(keyPart(dimension)))
	}
	joined := func(parts ...syntax.Expr) syntax.Expr {
		return syntax.NewCall("concat_ws", append([]syntax.Expr{separator}, parts...)...)
	}
	datamart, name, dimensions := cube.KeyPart(c.table.Database), cube.KeyPart(c.table.Name), joined(parts...)
	var number syntax.Expr = syntax.Null()
	if measure.Type.IsExact() {
		number = columnNamed(measure.Name)
	}
	cells := c.cells
	cells.Items = cellItems(
		joined(syntax.Text(datamart), syntax.Text(name), dimensions, syntax.Text(cube.KeyPart(measure.Name))), asText(spelled(measure)),
		number, syntax.Text(c.table.Database), syntax.Text(c.table.Name), dimensions, syntax.Text(measure.Name))
	return &cells
}

func cellItems(exprs ...syntax.Expr) (items []syntax.Item) {
	for i, label := range []string{"cell_key", "value", "number", "datamart", "cube_name", "dimension", "measure"} {
		items = append(items, labelledAs(label, exprs[i]))
	}
	return items
}

// noCells has the result's columns and no row, so that their types do not depend on which measures a prefix leaves.
func noCells(cuts []*cubeCut) *syntax.Select {
	scale := 0
	for _, cut := range cuts {
		for _, measure := range cut.measures {
			if measure.Type.IsExact() {
				scale = max(scale, measure.Type.Scale)
			}
		}
	}
	text, number := syntax.Text(""), &syntax.Cast{Expr: syntax.Null(), To: value.DecimalType(value.MaxPrecision, scale)}
	return &syntax.Select{Items: cellItems(text, text, number, text, text, text, text), Where: syntax.Integer(0)}
}
