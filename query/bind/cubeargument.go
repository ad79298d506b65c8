package bind

import (
	"slices"
	"strconv"
	"strings"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/udf"
)

// cubeFunction binds the table functions that look at the catalog. It returns nil for any other.
func (b *Binder) cubeFunction(written *syntax.TableFunction) *Relation {
	switch written.Name {
	case "pivot":
		return b.pivot(written)
	case "drill_through", "drillthrough":
		return b.drillThrough(written)
	case "cube_cells":
		return b.keyedCells(written)
	case suggestName:
		return b.hfoSuggest(written)
	default:
		return nil
	}
}

// arrange returns a call's arguments by parameter.
func arrange(written *syntax.TableFunction, signature *udf.Signature) map[string]syntax.Argument {
	var names []string
	for _, p := range signature.Parameters {
		names = append(names, p.Name)
	}
	given := map[string]syntax.Argument{}
	for position, argument := range written.Arguments {
		if argument.Name != "" {
			position = slices.IndexFunc(signature.Parameters, func(p udf.Parameter) bool {
				return p.Name == argument.Name || slices.Contains(p.Synonyms, argument.Name)
			})
		}
		switch {
		case position < 0:
			fail(sqlerr.WrongArguments, "%s: there is no argument '%s'; the arguments are %s", written.Name, argument.Name, strings.Join(names, ", "))
		case position >= len(names):
			fail(sqlerr.WrongArguments, "%s: too many arguments; they are %s", written.Name, strings.Join(names, ", "))
		}
		name := names[position]
		if _, twice := given[name]; twice {
			fail(sqlerr.WrongArguments, "%s: %s is given twice", written.Name, name)
		}
		given[name] = argument
	}
	return given
}

// textArgument computes an argument that is a text, or a name without quotes.
func (b *Binder) textArgument(function string, argument syntax.Argument) string {
	if name, ok := argument.Value.(*syntax.Name); ok {
		return name.String()
	}
	if argument.Table != nil {
		fail(sqlerr.WrongArguments, "%s: only the first argument may be a table", function)
	}
	constant := b.argumentValue(argument.Value, function)
	if constant.Value.Null {
		fail(sqlerr.WrongArguments, "%s: a name or a key must not be NULL", function)
	}
	return value.Format(constant.Value, constant.Type)
}

func objectNamed(text string) syntax.ObjectName {
	if database, name, qualified := strings.Cut(text, "."); qualified {
		return syntax.ObjectName{Database: database, Name: name}
	}
	return syntax.ObjectName{Name: text}
}

// rowsOf returns SELECT * over the rows that an argument gives, as TABLE t, TABLE (query) or a name. A query that
// only filters is kept as it is, so that a cube in its FROM is still seen to be one.
func (b *Binder) rowsOf(function string, argument syntax.Argument) syntax.Select {
	q := argument.Table
	if subquery, ok := argument.Value.(*syntax.Subquery); ok {
		q = subquery.Query
	}
	if q == nil && argument.Value == nil {
		fail(sqlerr.WrongArguments, "%s() needs a table first: write %[1]s(TABLE name, …)", function)
	} else if q == nil {
		name := b.textArgument(function, argument)
		if strings.HasPrefix(folded(strings.TrimSpace(name)), "select ") {
			fail(sqlerr.WrongArguments, "%s() takes no query in quotes: write %[1]s(TABLE (SELECT …), …)", function)
		}
		q = syntax.SelectAll(&syntax.TableName{ObjectName: objectNamed(name)})
	}
	s, ok := q.Body.(*syntax.Select)
	if !ok || q.With != nil || q.Limit != nil || s.Distinct || len(s.Items) != 1 || s.Items[0] != (syntax.Item{}) ||
		s.GroupBy != nil || s.Sets != nil || s.Having != nil || s.Qualify != nil {
		s = &syntax.Select{From: &syntax.Derived{Query: q, Alias: function}}
	}
	return syntax.Select{Items: []syntax.Item{{}}, From: s.From, Where: s.Where}
}

// cubeCut is some of a cube's cells.
type cubeCut struct {
	table                *catalog.Table
	definition           *syntax.Cube
	dimensions, measures []catalog.Column
	cells                syntax.Select
}

func definitionOfCube(table *catalog.Table) *syntax.Cube {
	return must(syntax.ParseCube(table.Definition.Text, syntax.ModeOf(table.Definition.SQLMode)))
}

func wholeCube(table *catalog.Table) *cubeCut {
	definition, columns := definitionOfCube(table), table.Visible()
	return &cubeCut{
		table: table, definition: definition, dimensions: columns[:len(definition.Dimensions)], measures: columns[len(definition.Dimensions):],
		cells: syntax.Select{From: &syntax.TableName{ObjectName: syntax.ObjectName{Database: table.Database, Name: table.Name}}},
	}
}

func (b *Binder) cubeArgument(function string, argument syntax.Argument) *cubeCut {
	cells := b.rowsOf(function, argument)
	name, ok := cells.From.(*syntax.TableName)
	if !ok || b.commonNamed(name.ObjectName) != nil {
		fail(sqlerr.WrongArguments, "%s() takes a cube: write TABLE name, or TABLE (SELECT * FROM name WHERE …)", function)
	}
	table := must(b.Find(name.ObjectName, system.Select))
	if table.Kind != catalog.Cube {
		fail(sqlerr.WrongObjectKind, "%s: '%s' is not a cube", function, table.Label())
	}
	cut := wholeCube(table)
	cut.cells = cells
	return cut
}

func (c *cubeCut) require(condition syntax.Expr) {
	if c.cells.Where != nil {
		condition = syntax.NewCall("and", c.cells.Where, condition)
	}
	c.cells.Where = condition
}

// readableCubes returns the cubes that the account may read.
func (b *Binder) readableCubes() []*catalog.Table {
	return slices.DeleteFunc(b.Environment.Cubes(), func(t *catalog.Table) bool { return b.Require(system.Select, t.Database, t.Name) != nil })
}

// expressionsIn reads a text as a list of expressions. The text may be an application's parameter, so it may reach
// nothing but the columns of the table at hand.
func expressionsIn(function, text string) []syntax.Item {
	var items []syntax.Item
	if q, err := syntax.ParseQuery("SELECT "+text, syntax.Mode{}); err == nil && q.Limit == nil && q.OrderBy == nil {
		if s, ok := q.Body.(*syntax.Select); ok && s.From == nil && s.Where == nil && s.Having == nil && s.GroupBy == nil {
			items = s.Items
		}
	}
	if items == nil || slices.ContainsFunc(items, func(item syntax.Item) bool { return item.Expr == nil || syntax.Contains(item.Expr, reachesOut) }) {
		fail(sqlerr.WrongArguments, "%s: '%s' must be columns, or expressions of them with no subquery or variable", function, text)
	}
	return items
}

func reachesOut(e syntax.Expr) bool {
	switch e.(type) {
	case *syntax.Subquery, *syntax.Exists, *syntax.Quantified, *syntax.Variable, *syntax.Assign, *syntax.Parameter:
		return true
	default:
		return false
	}
}

// asMember returns a constant to compare with a column. As numbers, 0 and every name would be equal.
func asMember(function, column string, t value.Type, member value.Typed) syntax.Expr {
	literal := &syntax.Literal{Typed: member}
	if t.IsText() && !member.Type.IsText() {
		return syntax.NewCall("concat", literal)
	}
	if t.IsNumber() && member.Type.IsText() && !member.Value.Null {
		if _, err := strconv.ParseFloat(strings.TrimSpace(member.Value.Text), 64); err != nil {
			fail(sqlerr.WrongArguments, "%s: %s is a number, and '%s' is not", function, column, member.Value.Text)
		}
	}
	return literal
}

func columnNamed(name string) *syntax.Name { return &syntax.Name{Column: name} }

func labelledAs(label string, e syntax.Expr) syntax.Item {
	return syntax.Item{Expr: e, Label: label, Aliased: true}
}
