package bind

import (
	"fmt"
	"slices"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// unionOperands flattens a chain of UNIONs. A DISTINCT covers all before it, so the first distinct operands merge.
func unionOperands(body syntax.Body) (operands []syntax.Body, distinct int) {
	operation, ok := body.(*syntax.SetOperation)
	if !ok || operation.Operator != syntax.Union {
		return []syntax.Body{body}, 0
	}
	operands, distinct = unionOperands(operation.Left)
	if operands = append(operands, operation.Right); !operation.All {
		distinct = len(operands)
	}
	return operands, distinct
}

func (b *Binder) setOperation(operation *syntax.SetOperation, outer *Scope) *Relation {
	if operation.Operator != syntax.Union {
		return b.difference(operation, b.body(operation.Left, outer), b.body(operation.Right, outer))
	}
	operands, distinct := unionOperands(operation)
	relations := make([]*Relation, len(operands))
	for i, operand := range operands {
		relations[i] = b.body(operand, outer)
	}
	return b.union(relations, distinct)
}

func (b *Binder) union(relations []*Relation, distinct int) *Relation {
	columns, inputs := b.aligned(relations)
	if distinct > 0 {
		merged := &plan.Distinct{Input: &plan.Union{Columns: valuesOf(fresh(columns)), Inputs: inputs[:distinct]}}
		inputs = append([]plan.Node{merged}, inputs[distinct:]...)
	}
	return &Relation{Node: unionOf(columns, inputs), Columns: columns}
}

func unionOf(columns []Column, inputs []plan.Node) plan.Node {
	if len(inputs) > 1 {
		return &plan.Union{Columns: valuesOf(columns), Inputs: inputs}
	}
	return renamed(inputs[0], inputs[0].Output(), columns)
}

// renamed returns a projection that gives some outputs of input as columns.
func renamed(input plan.Node, outputs []*plan.Column, columns []Column) *plan.Project {
	project := &plan.Project{Input: input}
	for i, column := range columns {
		project.Items = append(project.Items, plan.Named{Column: column.Value, Expr: outputs[i]})
	}
	return project
}

func valuesOf(columns []Column) []*plan.Column {
	values := make([]*plan.Column, len(columns))
	for i, column := range columns {
		values[i] = column.Value
	}
	return values
}

// fresh returns columns like the given ones, but with identities of their own.
func fresh(columns []Column) []Column {
	copies := make([]Column, len(columns))
	for i, column := range columns {
		copies[i] = Column{Label: column.Label, Value: new(*column.Value), Origin: column.Origin}
	}
	return copies
}

// aligned converts relations to their common types.
func (b *Binder) aligned(relations []*Relation) (columns []Column, inputs []plan.Node) {
	for _, relation := range relations {
		requireSameWidth(relations[0].Columns, relation.Columns)
	}
	for i, first := range relations[0].Columns {
		exprs := make([]plan.Expr, len(relations))
		for j, relation := range relations {
			exprs[j] = relation.Columns[i].typed()
		}
		columns = append(columns, b.commonColumn(first.Label, exprs))
	}
	for _, relation := range relations {
		project := &plan.Project{Input: relation.Node}
		for i, column := range relation.Columns {
			converted := must(b.Builtins.Convert(column.Value, columns[i].Value.Result))
			project.Items = append(project.Items, plan.Named{Column: new(*columns[i].Value), Expr: converted})
		}
		inputs = append(inputs, project)
	}
	return columns, inputs
}

func requireSameWidth(a, b []Column) {
	if len(a) != len(b) {
		fail(sqlerr.ColumnCountDiffers, "The used SELECT statements have a different number of columns")
	}
}

func (b *Binder) commonColumn(label string, exprs []plan.Expr) Column {
	typing := plan.Typing{Result: must(b.Builtins.Common(exprs...)), NotNull: !slices.ContainsFunc(exprs, plan.Expr.Nullable)}
	return Column{Label: label, Value: &plan.Column{Typing: typing, Name: label}}
}

// difference binds INTERSECT or EXCEPT. With ALL, the nth copy of a row matches only the other side's nth.
func (b *Binder) difference(operation *syntax.SetOperation, left, right *Relation) *Relation {
	columns, sides := b.aligned([]*Relation{left, right})
	if operation.All {
		sides = []plan.Node{b.numbered(sides[0]), b.numbered(sides[1])}
	} else {
		sides[0] = &plan.Distinct{Input: sides[0]}
	}
	join := &plan.Join{Kind: plan.SemiJoin, Left: sides[0], Right: sides[1]}
	if operation.Operator == syntax.Except {
		join.Kind = plan.AntiJoin
	}
	join.On = b.compareRows(plan.OpNullSafe, plan.Exprs(sides[0].Output()), plan.Exprs(sides[1].Output()))
	return &Relation{Node: renamed(join, join.Output(), columns), Columns: columns}
}

func (b *Binder) numbered(node plan.Node) plan.Node {
	function := must(b.Builtins.Aggregate("row_number", builtin.AggregateOptions{Window: true})).(*plan.Aggregate)
	call := plan.WindowCall{Column: plan.Name("copy", function).Column, Function: function, Partition: plan.Exprs(node.Output())}
	return &plan.Window{Input: node, Calls: []plan.WindowCall{call}}
}

func (b *Binder) values(written *syntax.Values, outer *Scope) *Relation {
	s, node := b.NewScope(), &plan.Values{}
	s.outer = outer
	for i, row := range written.Rows {
		if len(row) != len(written.Rows[0]) {
			fail(sqlerr.ValueCount, "Column count doesn't match value count at row %d", i+1)
		}
		node.Rows = append(node.Rows, s.exprs(row))
	}
	relation := &Relation{Node: node}
	for i := range node.Rows[0] {
		exprs := make([]plan.Expr, len(node.Rows))
		for j, row := range node.Rows {
			exprs[j] = row[i]
		}
		column := b.commonColumn(fmt.Sprint("column_", i), exprs)
		for _, row := range node.Rows {
			row[i] = must(b.Builtins.Convert(row[i], column.Value.Result))
		}
		relation.Columns = append(relation.Columns, column)
	}
	node.Columns = valuesOf(relation.Columns)
	return relation
}
