package bind

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"bourse/catalog"
	"bourse/cube"
	"bourse/plan"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

const drillName = "drill_through"

// drillThrough binds drill_through(cube, dimension => value, …): the rows of the cube's FROM that lie in those cells.
func (b *Binder) drillThrough(written *syntax.TableFunction) *Relation {
	b.noteUnstable(drillName + "()")
	cut := b.drilledCells(written.Arguments)
	rows, dimensions := b.rowsBehind(cut)
	if cut.cells.Where != nil {
		cut.cells.Items = nil
		for _, dimension := range cut.dimensions {
			cut.cells.Items = append(cut.cells.Items, labelledAs(dimension.Name, columnNamed(dimension.Name)))
		}
		cells := b.standalone(&syntax.Query{Body: &cut.cells})
		var same []plan.Expr
		for i, dimension := range dimensions {
			same = append(same, b.call(plan.OpNullSafe, dimension, cells.Columns[i].Value))
		}
		rows.Node = &plan.Join{Kind: plan.SemiJoin, Left: rows.Node, Right: cells.Node, On: b.combined(plan.OpAnd, same)}
	}
	rows.Node = &plan.Project{Input: rows.Node, Items: plan.Keep(valuesOf(rows.Columns)...)}
	return rows
}

func (b *Binder) drilledCells(arguments []syntax.Argument) (cut *cubeCut) {
	if len(arguments) == 0 {
		fail(sqlerr.WrongArguments, "Write drill_through(TABLE cube, dimension => value, …), or drill_through('a key from cube_cells()')")
	}
	if first := arguments[0]; first.Table == nil {
		if text := b.textArgument(drillName, first); strings.Contains(text, cube.KeySeparator) && b.isKeyPrefix(text) {
			cut = b.cellsOfKey(text)
		}
	}
	if cut == nil {
		cut = b.cubeArgument(drillName, arguments[0])
	}
	for position, argument := range arguments[1:] {
		at := slices.IndexFunc(cut.dimensions, func(c catalog.Column) bool { return strings.EqualFold(c.Name, argument.Name) })
		switch {
		case argument.Table != nil:
			fail(sqlerr.WrongArguments, "%s: only the first argument may be a table", drillName)
		case at >= 0:
			b.requireMember(cut, cut.dimensions[at], argument.Value)
		case argument.Name == "node" || argument.Name == "node_name":
			b.requireNode(cut, argument)
		case argument.Name == "key" || argument.Name == "cell_key" || argument.Name == "cell":
			b.requireCell(cut, cut.fullKey(b.textArgument(drillName, argument)))
		case argument.Name == "where" || argument.Name == "filter":
			b.requireCondition(cut, argument)
		case argument.Name == "":
			b.requireByPosition(cut, position, argument)
		default:
			cut.refuseDimension("'" + argument.Name + "'")
		}
	}
	return cut
}

func (c *cubeCut) refuseDimension(which string) {
	var names []string
	for _, dimension := range c.dimensions {
		names = append(names, dimension.Name)
	}
	fail(sqlerr.WrongArguments, "%s: '%s' has no dimension %s; it has %s", drillName, c.table.Label(), which, strings.Join(names, ", "))
}

// requireByPosition takes an argument without a name: a condition, a whole key, or the next dimension's value.
func (b *Binder) requireByPosition(cut *cubeCut, position int, argument syntax.Argument) {
	if syntax.Contains(argument.Value, isName) {
		cut.require(argument.Value)
		return
	}
	text := b.argumentValue(argument.Value, drillName).Value.Text
	switch rest, isKey := afterHead(text, cut.table); {
	case isKey && rest != "":
		b.requireCell(cut, text)
	case strings.HasPrefix(text, "{") || slices.ContainsFunc(cut.dimensions, func(c catalog.Column) bool { return strings.EqualFold(c.Name, text) }):
		fail(sqlerr.WrongArguments, "%s: in place of '%s', write dimension => value", drillName, text)
	case isConditionText(text):
		b.requireCondition(cut, argument)
	case position < len(cut.dimensions):
		b.requireMember(cut, cut.dimensions[position], argument.Value)
	default:
		cut.refuseDimension("number " + strconv.Itoa(position+1))
	}
}

func isName(e syntax.Expr) bool {
	_, ok := e.(*syntax.Name)
	return ok
}

func isConditionText(text string) bool {
	e, err := syntax.ParseExpr(text, syntax.Mode{})
	return err == nil && syntax.Contains(e, func(e syntax.Expr) bool {
		call, ok := e.(*syntax.Call)
		return ok && (isComparison(call.Name) || slices.Contains([]string{plan.OpIn, plan.OpIsNull, "between", "like", "regexp_like"}, call.Name))
	})
}

func (b *Binder) requireCondition(cut *cubeCut, argument syntax.Argument) {
	for _, item := range b.itemsOf(drillName, argument) {
		cut.require(item.Expr)
	}
}

// requireMember keeps the cells in which a dimension has a value, or one of several in parentheses. NULL is a value.
func (b *Binder) requireMember(cut *cubeCut, dimension catalog.Column, written syntax.Expr) {
	members := []syntax.Expr{written}
	if row, ok := written.(*syntax.Row); ok {
		members = row.Items
	}
	var either syntax.Expr = syntax.Integer(0)
	for _, member := range members {
		wanted := asMember(drillName, dimension.Name, dimension.Type, b.argumentValue(member, drillName))
		either = syntax.NewCall("or", either, syntax.NewCall(plan.OpNullSafe, columnNamed(dimension.Name), wanted))
	}
	cut.require(either)
}

// requireNode keeps the cells that count towards a node of the cube's parent-child hierarchy.
func (b *Binder) requireNode(cut *cubeCut, argument syntax.Argument) {
	if name, ok := cut.cells.From.(*syntax.TableName); ok {
		cut.cells.From = &syntax.TableFunction{Name: treeFunction, Arguments: []syntax.Argument{{Table: syntax.SelectAll(name)}}, Alias: cmp.Or(name.Alias, name.Name)}
	}
	tree := b.standalone(syntax.SelectAll(cut.cells.From))
	node := tree.Columns[slices.IndexFunc(tree.Columns, func(c Column) bool { return c.Label == argument.Name })]
	b.requireMember(cut, catalog.Column{Name: node.Label, Type: node.Value.Type()}, argument.Value)
}

// cellsOfKey returns the cells under a key from cube_cells().
func (b *Binder) cellsOfKey(written string) *cubeCut {
	key := b.withDatamart(strings.TrimSuffix(written, cube.KeySeparator) + cube.KeySeparator)
	cubes := b.cubesUnder(key)
	if len(cubes) != 1 {
		fail(sqlerr.WrongArguments, "%s: '%s' is not the key of a cell of a cube that you may read; see cube_cells()", drillName, written)
	}
	cut := wholeCube(cubes[0])
	b.requireCell(cut, strings.TrimSuffix(key, cube.KeySeparator))
	return cut
}

// rowsBehind binds a cube's FROM and WHERE under the cube's settings, but with the caller's own privileges. The
// relation's node has the dimensions too.
func (b *Binder) rowsBehind(cut *cubeCut) (rows *Relation, dimensions []*plan.Column) {
	c, reader := cut.definition, b.ForMaintained(cut.table.Definition)
	reader.Account, reader.Unchecked, reader.Trace = b.Account, b.Unchecked, b.Trace
	relation, err := reader.Query(&syntax.Query{Body: &syntax.Select{Items: append([]syntax.Item{{}}, c.Dimensions...), From: c.From, Where: c.Where}})
	if code := sqlerr.CodeOf(err); code == sqlerr.TableAccessDenied || code == sqlerr.DatabaseAccessDenied {
		fail(sqlerr.TableAccessDenied, "SELECT command denied: %s() needs SELECT on every table behind '%s'", drillName, cut.table.Label())
	}
	check(err)
	project, labels := &plan.Project{Input: relation.Node}, labelSet{}
	rows = &Relation{Node: project}
	for i, column := range relation.Columns {
		named := plan.Name(column.Label, b.shown(must(reader.Builtins.ToUTC(column.Value))))
		if project.Items = append(project.Items, named); i >= len(relation.Columns)-len(c.Dimensions) {
			dimensions = append(dimensions, named.Column)
			continue
		}
		if labels[folded(column.Label)] {
			column.Label = cmp.Or(column.Origin.Alias, "column") + "_" + column.Label
		}
		rows.Columns = append(rows.Columns, Column{Label: labels.fresh(column.Label), Value: named.Column})
	}
	return rows, dimensions
}

// labelSet is the labels of a result so far, in lower case.
type labelSet map[string]bool

// fresh takes a label, with a number after it if it is taken.
func (s labelSet) fresh(wanted string) string {
	label := wanted
	for n := 2; s[folded(label)]; n++ {
		label = wanted + "_" + strconv.Itoa(n)
	}
	s[folded(label)] = true
	return label
}
