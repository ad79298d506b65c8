package bind

import (
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/cube"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// keyedCells binds cube_cells([cube,] [prefix]): a row for each measure of each cell.
func (b *Binder) keyedCells(written *syntax.TableFunction) *Relation {
	b.noteUnstable("cube_cells()")
	given := arrange(written, "cube table name source", "prefix key key_prefix cell_key")
	first, hasCube := given["cube"]
	argument, hasPrefix := given["prefix"]
	var prefix string
	if hasPrefix {
		prefix = b.textArgument(written.Name, argument)
	} else if hasCube && first.Name == "" && first.Table == nil {
		if text := b.textArgument(written.Name, first); b.isKeyPrefix(text) {
			prefix, hasCube = text, false
		}
	}
	var cuts []*cubeCut
	if hasCube {
		cuts = []*cubeCut{b.cubeArgument(written.Name, first)}
		prefix = cuts[0].fullKey(prefix)
	} else {
		for _, table := range b.cubesUnder(prefix) {
			cuts = append(cuts, wholeCube(table))
		}
	}
	var all syntax.Body = noCells(cuts)
	for _, cut := range cuts {
		rest := cut.requireKey(prefix)
		for _, measure := range cut.measures {
			if startsKey(rest, cube.KeyPart(measure.Name)) && len(rest) <= 1 {
				all = &syntax.SetOperation{Operator: syntax.Union, All: true, Left: all, Right: cut.cellsOfMeasure(measure)}
			}
		}
	}
	return b.standalone(&syntax.Query{Body: all})
}

// isKeyPrefix tells the start of a key from a cube's name.
func (b *Binder) isKeyPrefix(text string) bool {
	name := objectNamed(text)
	if database, err := b.Qualified(name); err == nil && slices.ContainsFunc(b.readableCubes(), func(t *catalog.Table) bool {
		return strings.EqualFold(t.Database, database) && strings.EqualFold(t.Name, name.Name)
	}) {
		return false
	}
	return text == "" || strings.Contains(text, cube.KeySeparator) || len(b.cubesUnder(text)) > 0
}

func (b *Binder) cubesUnder(prefix string) []*catalog.Table {
	return slices.DeleteFunc(b.readableCubes(), func(t *catalog.Table) bool { return !startsKey(cube.SplitKey(prefix), keyHead(t)...) })
}

func keyHead(t *catalog.Table) []string {
	return []string{cube.KeyPart(t.Database), cube.KeyPart(t.Name)}
}

// startsKey reports whether the parts of a prefix agree with some names, as far as both go.
func startsKey(prefix []string, names ...string) bool {
	for i, name := range names[:min(len(names), len(prefix))] {
		if part := folded(prefix[i]); part != folded(name) && (i < len(prefix)-1 || !strings.HasPrefix(folded(name), part)) {
			return false
		}
	}
	return true
}

// fullKey puts the datamart and the cube before a prefix that starts at the first dimension.
func (c *cubeCut) fullKey(prefix string) string {
	parts, head := cube.SplitKey(prefix), keyHead(c.table)
	if startsKey(parts, head...) && (len(parts) > 1 || strings.EqualFold(prefix, head[0])) {
		return prefix
	}
	return strings.Join(append(head, prefix), cube.KeySeparator)
}

var likeEscapes = strings.NewReplacer(`|`, `||`, `%`, `|%`, `_`, `|_`)

// requireKey keeps the cells whose keys start with a prefix, and returns the parts of it that follow the dimensions.
// Each dimension is tested alone, so that it compares by its own collation.
func (c *cubeCut) requireKey(prefix string) []string {
	parts := cube.SplitKey(prefix)
	parts = parts[min(len(parts), len(keyHead(c.table))):]
	for _, dimension := range c.dimensions {
		switch {
		case len(parts) == 0:
			return nil
		case len(parts) > 1:
			c.require(syntax.NewCall("=", keyPart(dimension), syntax.Text(parts[0])))
		case parts[0] != "":
			c.require(syntax.NewCall("like", keyPart(dimension), syntax.Text(likeEscapes.Replace(parts[0])+"%"), syntax.Text("|")))
		}
		parts = parts[1:]
	}
	return parts
}

func asText(e syntax.Expr) syntax.Expr {
	return &syntax.Cast{Expr: e, To: value.Type{Kind: value.Text, Length: -1, Collation: collation.Default}}
}

func spelled(column catalog.Column) syntax.Expr {
	switch name := columnNamed(column.Name); {
	case column.Type.Kind == value.Binary || column.Type.Kind == value.Bit:
		return syntax.NewCall("hex", name)
	case column.Type.IsText():
		return name
	default:
		return asText(name)
	}
}

// keyPart is cube.KeyPart of a dimension's value, and NULL without brackets for a NULL.
func keyPart(dimension catalog.Column) syntax.Expr {
	call, text, plain := syntax.NewCall, syntax.Text, spelled(dimension)
	needsBrackets := call("or", call("in", plain, text(""), text("NULL")), call("like", plain, text("%-%")), call("like", plain, text("[%")))
	bracketed := call("concat", text("["), call("replace", plain, text("]"), text("]]")), text("]"))
	return call("coalesce", call("if", needsBrackets, bracketed, plain), text("NULL"))
}

func (c *cubeCut) cellsOfMeasure(measure catalog.Column) *syntax.Select {
	separator, parts := syntax.Text(cube.KeySeparator), []syntax.Expr{}
	for _, dimension := range c.dimensions {
		parts = append(parts, asText(keyPart(dimension)))
	}
	joined := func(parts ...syntax.Expr) syntax.Expr {
		return syntax.NewCall("concat_ws", append([]syntax.Expr{separator}, parts...)...)
	}
	head, dimensions := keyHead(c.table), joined(parts...)
	var number syntax.Expr = syntax.Null()
	if isExact(measure.Type) {
		number = columnNamed(measure.Name)
	}
	cells := c.cells
	cells.Items = cellItems(
		joined(syntax.Text(head[0]), syntax.Text(head[1]), dimensions, syntax.Text(cube.KeyPart(measure.Name))), asText(spelled(measure)),
		number, syntax.Text(c.table.Database), syntax.Text(c.table.Name), dimensions, syntax.Text(measure.Name))
	return &cells
}

func isExact(t value.Type) bool { return t.Kind == value.Int || t.Kind == value.Decimal }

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
			if isExact(measure.Type) {
				scale = max(scale, measure.Type.Scale)
			}
		}
	}
	text, number := syntax.Text(""), &syntax.Cast{Expr: syntax.Null(), To: value.DecimalType(value.MaxPrecision, scale)}
	return &syntax.Select{Items: cellItems(text, text, number, text, text, text, text), Where: syntax.Integer(0)}
}

// cubeOfKey returns the cube that a key starts with.
func (b *Binder) cubeOfKey(function, key string) *cubeCut {
	cubes := b.cubesUnder(key + cube.KeySeparator)
	if len(cubes) != 1 {
		fail(sqlerr.WrongArguments, "%s: '%s' is not the key of a cell of a cube that you may read; see cube_cells()", function, key)
	}
	return wholeCube(cubes[0])
}
