package bind

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

const (
	pivotName        = "pivot"
	mostPivotColumns = 1000
)

// pivotCall is a checked call of pivot().
type pivotCall struct {
	*Binder
	source                syntax.Select
	rows                  *Relation
	down, across, figures []syntax.Item
}

// pivot binds pivot(TABLE t, rows, columns, value). It groups by rows and columns first, so any aggregate will do,
// and then moves each group's figure under its heading.
func (b *Binder) pivot(written *syntax.TableFunction) *Relation {
	given := arrange(written, pivotSignature)
	p := &pivotCall{Binder: b, source: b.rowsOf(pivotName, given["table"])}
	p.rows = b.standalone(&syntax.Query{Body: &p.source})
	if p.down, p.across = p.items(given["rows"]), p.items(given["columns"]); p.across == nil {
		fail(sqlerr.WrongArguments, "pivot: columns is missing; write pivot(TABLE t, rows => 'a', columns => 'b', value => 'c')")
	}
	p.chooseFigures(given["value"], given["aggregate"])

	groups, result, labels := p.source, &syntax.Select{}, labelSet{}
	groups.Items, groups.GroupBy = numbered(slices.Concat(p.down, p.across, p.figures)), positions(len(p.down)+len(p.across))
	result.From = &syntax.Derived{Query: &syntax.Query{Body: &groups}, Alias: pivotName}
	var order []syntax.Order
	for i, item := range p.down {
		result.Items = append(result.Items, labelledAs(labels.fresh(item.Label), pivotColumn(i)))
		result.GroupBy, order = append(result.GroupBy, pivotColumn(i)), append(order, syntax.Order{Expr: syntax.Integer(int64(i + 1))})
	}
	for _, heading := range p.headings(given["headings"]) {
		for i, figure := range p.figures {
			label, cell := strings.Join(heading.words, "_"), p.cell(heading, i, given["fill"].Value)
			if len(p.figures) > 1 {
				label += "_" + figure.Label
			}
			result.Items = append(result.Items, labelledAs(labels.fresh(label), cell))
		}
	}
	if result.Items == nil {
		result.Items, result.Where = []syntax.Item{labelledAs(p.figures[0].Label, syntax.Null())}, syntax.Integer(0)
	}
	relation := b.standalone(&syntax.Query{Body: result, OrderBy: order})
	for i := range relation.Columns {
		relation.Columns[i].Origin = Origin{}
	}
	return relation
}

func pivotColumn(i int) *syntax.Name {
	return &syntax.Name{Table: pivotName, Column: "pivot " + strconv.Itoa(i)}
}

func numbered(items []syntax.Item) (renamed []syntax.Item) {
	for i, item := range items {
		renamed = append(renamed, labelledAs(pivotColumn(i).Column, item.Expr))
	}
	return renamed
}

func positions(count int) (terms []syntax.Expr) {
	for i := range count {
		terms = append(terms, syntax.Integer(int64(i+1)))
	}
	return terms
}

func (p *pivotCall) column(name string) *Column {
	if i := slices.IndexFunc(p.rows.Columns, func(c Column) bool { return strings.EqualFold(c.Label, name) }); i >= 0 {
		return &p.rows.Columns[i]
	}
	return nil
}

// items lets names that are reserved or hold spaces go without backquotes.
func (p *pivotCall) items(argument syntax.Argument) (items []syntax.Item) {
	if row, ok := argument.Value.(*syntax.Row); ok {
		for _, e := range row.Items {
			items = append(items, p.items(syntax.Argument{Value: e})...)
		}
		return items
	}
	if literal, ok := argument.Value.(*syntax.Literal); ok {
		if literal.Type.Kind == value.Null || literal.Type.IsText() && literal.Value.Text == "" {
			return nil
		}
		for name := range strings.SplitSeq(literal.Value.Text, ",") {
			column := p.column(strings.TrimSpace(name))
			if column == nil {
				return p.itemsOf(pivotName, argument)
			}
			items = append(items, labelledAs(column.Label, columnNamed(column.Label)))
		}
		return items
	}
	if argument.Value == nil && argument.Table == nil {
		return nil
	}
	return p.itemsOf(pivotName, argument)
}

// itemsOf returns the expressions of an argument, which are written either bare or in a text.
func (b *Binder) itemsOf(function string, argument syntax.Argument) (items []syntax.Item) {
	if !syntax.Contains(argument.Value, isName) && !syntax.Contains(argument.Value, isAggregateCall) {
		return expressionsIn(function, b.textArgument(function, argument))
	}
	exprs := []syntax.Expr{argument.Value}
	if row, ok := argument.Value.(*syntax.Row); ok {
		exprs = row.Items
	}
	for _, e := range exprs {
		label := "value"
		switch e := e.(type) {
		case *syntax.Name:
			label = e.Column
		case *syntax.Call:
			label = e.Name
		}
		items = append(items, labelledAs(label, e))
	}
	return items
}

var aggregateSpellings = map[string]string{"average": "avg", "mean": "avg", "total": "sum"}

func (p *pivotCall) chooseFigures(written, aggregate syntax.Argument) {
	var function string
	if aggregate.Value != nil {
		function = folded(p.textArgument(pivotName, aggregate))
		function = cmp.Or(aggregateSpellings[function], function)
		if !builtin.IsAggregate(function) && function != measureName && function != "count_distinct" {
			fail(sqlerr.WrongArguments, "pivot: aggregate must be one such as 'sum', 'avg', 'count', 'min' or 'max', not '%s'", function)
		}
	}
	if p.figures = p.items(written); p.figures == nil && function == "count" {
		p.figures = expressionsIn(pivotName, "COUNT(*)")
	} else if p.figures == nil {
		fail(sqlerr.WrongArguments, "pivot: value is missing; it must be a column, a cube's measure, or an aggregate such as 'COUNT(*)'")
	}
	for i, figure := range p.figures {
		call := syntax.NewCall(cmp.Or(function, "sum"), figure.Expr)
		name, _ := figure.Expr.(*syntax.Name)
		switch {
		case syntax.Contains(figure.Expr, isAggregateCall):
			continue
		case function == "count_distinct":
			call.Name, call.Distinct = "count", true
		case function != "":
		case p.namesMeasure(figure.Expr):
			call.Name = measureName
		case syntax.Contains(figure.Expr, p.namesMeasure):
			fail(sqlerr.WrongArguments, "pivot: in an expression, write a cube's measure as MEASURE(name)")
		case name != nil && p.column(name.Column) != nil && !p.column(name.Column).Value.Type().IsNumber():
			fail(sqlerr.WrongArguments, "pivot: '%s' is not a number, so it has no sum; add aggregate => 'max' or 'count'", name.Column)
		}
		p.figures[i].Expr = call
	}
}

func (p *pivotCall) namesMeasure(e syntax.Expr) bool {
	name, ok := e.(*syntax.Name)
	return ok && p.column(name.Column) != nil && slices.ContainsFunc(p.cellsUsed(p.rows.Node, p.column(name.Column).Value), func(use cellUse) bool {
		return use.position >= len(definitionOfCube(use.table).Dimensions)
	})
}
