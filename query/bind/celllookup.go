package bind

import (
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/cube"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// A key is read as cube_cells() spells it, and as one typed without brackets only if that finds no cell. Each dimension
// is tested alone, so that it compares by its own collation. A prefix here starts at the first dimension.

// startingWith returns for each measure the condition on the cells whose keys start with a prefix, or nil if none does.
func (b *Binder) startingWith(c *cubeCut, prefix string) []syntax.Expr {
	conditions := make([]syntax.Expr, len(c.measures))
	exact, rest := c.spelledAs(prefix)
	for i, measure := range c.measures {
		if _, agrees := cube.CutNames(strings.Join(rest, cube.KeySeparator), measure.Name); agrees && len(rest) <= 1 {
			conditions[i] = exact
		}
	}
	if !mayLackBrackets(prefix) || slices.ContainsFunc(conditions, func(e syntax.Expr) bool { return e != nil }) && b.hasCell(c, exact) {
		return conditions
	}
	plain := c.withoutBrackets(prefix)
	for i, measure := range c.measures {
		start := syntax.NewCall("left", syntax.Text(measure.Name), syntax.NewCall("char_length", plain.rest))
		conditions[i] = syntax.NewCall("and", plain.agrees, syntax.NewCall("=", start, plain.rest))
	}
	return conditions
}

// requireCell takes a key from its datamart on. Its parts are all whole, so that Acme does not bring Acme Ltd's rows.
func (b *Binder) requireCell(c *cubeCut, written string) {
	key, _ := afterHead(strings.TrimSuffix(written, cube.KeySeparator)+cube.KeySeparator, c.table)
	exact, rest := c.spelledAs(key)
	wellFormed := len(rest) < 2 || len(rest) == 2 && slices.ContainsFunc(c.measures, func(m catalog.Column) bool {
		return strings.EqualFold(rest[0], cube.KeyPart(m.Name))
	})
	if mayLackBrackets(key) && (!wellFormed || !b.hasCell(c, exact)) {
		plain := c.withoutBrackets(key)
		whole := syntax.NewCall("and", plain.agrees, plain.endsWhole(c.measures))
		if readings := b.distinctCells(c, whole, plain.starts); readings > 1 {
			fail(sqlerr.WrongArguments, "%s: '%s' can be read in several ways; put each value that holds '-' in brackets, as cube_cells() does",
				drillName, written)
		} else if readings == 1 {
			exact, wellFormed = whole, true
		}
	}
	if !wellFormed {
		fail(sqlerr.WrongArguments, "%s: '%s' is not the key of a cell of '%s'; see cube_cells()", drillName, written, c.table.Label())
	}
	c.require(exact)
}

func mayLackBrackets(key string) bool { return strings.Contains(key, cube.KeySeparator) }

func (b *Binder) hasCell(c *cubeCut, condition syntax.Expr) bool {
	return b.distinctCells(c, condition, []syntax.Expr{syntax.Integer(1)}) > 0
}

// distinctCells counts, up to two, the values that some expressions have in the whole cube's cells that meet a condition.
func (b *Binder) distinctCells(c *cubeCut, condition syntax.Expr, exprs []syntax.Expr) int {
	cells := wholeCube(c.table).cells
	cells.Distinct, cells.Where = true, condition
	for _, e := range exprs {
		cells.Items = append(cells.Items, syntax.Item{Expr: e})
	}
	return len(must(b.Environment.Rows(b.standalone(&syntax.Query{Body: &cells, Limit: &syntax.Limit{Count: syntax.Integer(2)}}).Node)))
}

var likeEscapes = strings.NewReplacer(`|`, `||`, `%`, `|%`, `_`, `|_`)

// spelledAs returns the condition that a cell's key starts with a prefix, and the parts of it that follow the dimensions.
func (c *cubeCut) spelledAs(prefix string) (condition syntax.Expr, rest []string) {
	call, parts := syntax.NewCall, cube.SplitKey(prefix)
	condition = syntax.Integer(1)
	for i, dimension := range c.dimensions[:min(len(parts), len(c.dimensions))] {
		if i < len(parts)-1 {
			condition = call("and", condition, call("=", keyPart(dimension), syntax.Text(parts[i])))
		} else if parts[i] != "" {
			pattern, escape := syntax.Text(likeEscapes.Replace(parts[i])+"%"), syntax.Text("|")
			starts := call("like", keyPart(dimension), pattern, escape)
			if parts[i][0] != '[' {
				starts = call("or", starts, call("like", spelled(dimension), pattern, escape))
			}
			condition = call("and", condition, starts)
		}
	}
	return condition, parts[min(len(parts), len(c.dimensions)):]
}

// plainKey compares a text with a cell's key as it would be without brackets.
type plainKey struct {
	// agrees is true if the text and the dimensions agree as far as both go. Rest is the text after them.
	agrees, rest syntax.Expr
	// starts has how much of the text comes before each dimension and before the measure, or NULL if it ends sooner.
	starts []syntax.Expr
	length syntax.Expr
}

func (c *cubeCut) withoutBrackets(typed string) plainKey {
	call, text := syntax.NewCall, cube.WithoutBrackets(typed)
	key := plainKey{agrees: syntax.Integer(1), rest: syntax.Text(text), length: call("char_length", syntax.Text(text))}
	var start syntax.Expr = syntax.Integer(0)
	key.starts = []syntax.Expr{start}
	for _, dimension := range c.dimensions {
		part := call("concat", call("coalesce", spelled(dimension), syntax.Text("NULL")), syntax.Text(cube.KeySeparator))
		same := call("=", call("left", part, call("char_length", key.rest)), call("left", key.rest, call("char_length", part)))
		start = call("+", start, call("char_length", part))
		key.agrees, key.rest = call("and", key.agrees, same), call("substring", syntax.Text(text), call("+", start, syntax.Integer(1)))
		key.starts = append(key.starts, call("if", call("<=", start, key.length), start, syntax.Null()))
	}
	return key
}

// endsWhole is true if the text ends with the separator after a dimension or a measure.
func (k plainKey) endsWhole(measures []catalog.Column) syntax.Expr {
	names := []syntax.Expr{k.rest}
	for _, measure := range measures {
		names = append(names, syntax.Text(measure.Name+cube.KeySeparator))
	}
	return syntax.NewCall("or", syntax.NewCall("in", append([]syntax.Expr{k.length}, k.starts...)...), syntax.NewCall("in", names...))
}
