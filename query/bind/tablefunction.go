package bind

import (
	"context"
	"strings"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	tasks "bourse/progress"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/udf"
)

func (b *Binder) tableFunction(written *syntax.TableFunction) *Relation {
	if written.Name == treeFunction {
		return b.cubeTree(written)
	}
	if udf.IsWindow(written.Name) {
		return b.timeWindow(written)
	}
	if relation := b.cubeFunction(written); relation != nil {
		return relation
	}
	if written.Name == changesSignature.Function {
		return b.hfoChanges(written)
	}
	function := b.Environment.TableFunction(written.Name)
	if declared := udf.Find(written.Name); function == nil && declared != nil {
		fail(sqlerr.DoesNotExist, "%s() returns a value, not a table. For example: %s", written.Name, declared.Example)
	} else if function == nil {
		fail(sqlerr.DoesNotExist, "Table function %s does not exist; bourse.functions lists those that do", written.Name)
	}
	call := udf.Call{MayReadFiles: b.Require(system.File, "", "") == nil, FindHBaseTable: b.findHBaseTable}
	var tables []*Relation
	call.Arguments, tables = b.arguments(written.Name, written.Arguments)
	call.Warn = b.Builtins.Warn
	call.AddTable = func(database, name string) (_ int, _ []storage.Field, err error) {
		defer catch(&err)
		table := b.standalone(syntax.SelectAll(&syntax.TableName{ObjectName: syntax.ObjectName{Database: database, Name: name}}))
		tables = append(tables, table)
		return len(tables) - 1, storage.FieldsOf(table.Node.Output()), nil
	}
	bound := must(function.Bind(tasks.Named(b.Context, written.Name), call))
	if bound.Expansion != nil {
		return b.functionQuery(written.Name, *bound.Expansion, tables, nil)
	}
	if bound.Live == nil {
		b.noteUnstable(written.Name + "()")
	}
	if bound.Scanner != nil {
		return relationOf(storage.NewScan(bound.Scanner, bound.Fields))
	}
	source := &FunctionCall{live: bound.Live, Deferred: storage.Deferred{Description: "table function " + written.Name + "(), in Go"}}
	for _, input := range bound.Inputs {
		source.Inputs = append(source.Inputs, b.functionInput(written.Name, input, tables[input.Argument]))
	}
	var inputs []storage.Source
	for _, query := range bound.Queries {
		lookup := &storage.Deferred{Description: "computed by " + written.Name + "(), in Go"}
		lookup.Make = func(ctx context.Context, _ storage.Evaluator) (storage.Source, error) {
			return query.Lookup.Rows(ctx, inputs)
		}
		source.Inputs = append(source.Inputs, b.functionQuery(written.Name, query, tables, lookup).Node)
	}
	source.Make = func(ctx context.Context, evaluator storage.Evaluator) (storage.Source, error) {
		ctx = tasks.Named(ctx, written.Name)
		defer tasks.Start(ctx, 0, "").End()
		inputs = make([]storage.Source, len(source.Inputs))
		for i, node := range source.Inputs {
			input, err := evaluator.Evaluate(ctx, node)
			if err != nil {
				return storage.Source{}, err
			}
			inputs[i] = udf.WatchInput(written.Name, input)
		}
		result, err := bound.Open(ctx, inputs)
		return udf.WatchResult(written.Name, result), err
	}
	return relationOf(storage.NewScan(source, bound.Fields))
}

// arguments binds a call's arguments. Tables is nil where one is a constant.
func (b *Binder) arguments(function string, written []syntax.Argument) (given []udf.Argument, tables []*Relation) {
	given, tables = make([]udf.Argument, len(written)), make([]*Relation, len(written))
	for i, argument := range written {
		if given[i].Name = argument.Name; argument.Table != nil {
			tables[i] = b.standalone(argument.Table)
			given[i].Table, given[i].From = storage.FieldsOf(tables[i].Node.Output()), argument.From
		} else if name, bare := argument.Value.(*syntax.Name); bare {
			given[i].Bare, given[i].Constant = true, value.Typed{Value: value.OfText(name.String()), Type: value.LongText}
		} else {
			given[i].Constant = b.argumentValue(argument.Value, function)
		}
	}
	return given, tables
}

// argumentValue computes an argument, which may hold a subquery but no column of the tables beside the function.
func (b *Binder) argumentValue(written syntax.Expr, function string) value.Typed {
	if name, ok := written.(*syntax.Name); ok {
		fail(sqlerr.WrongArguments, "%s() takes no column as an argument: to pass a table, write TABLE %s", function, name)
	}
	relation := b.standalone(&syntax.Query{Body: &syntax.Select{Items: []syntax.Item{{Expr: written}}}})
	e := relation.Columns[0].computed
	v, isConstant, err := builtin.Fold(e)
	check(err)
	if !isConstant || plan.Contains(e, varies) {
		b.noteUnstable("an argument of " + function + "() that is not a constant")
	}
	if !isConstant {
		v = must(b.Environment.Rows(relation.Node))[0][0]
	}
	return value.Typed{Value: v, Type: e.Type()}
}

func varies(e plan.Expr) bool {
	call, ok := e.(*plan.Call)
	return ok && call.Varies != plan.Pure
}

// FunctionCall is the source of a table function's rows.
type FunctionCall struct {
	storage.Deferred
	// Inputs are its TABLE arguments, which run first.
	Inputs []plan.Node
	live   *udf.LiveIndex
}

// LiveIndex implements view.IndexSource.
func (f *FunctionCall) LiveIndex() (*udf.LiveIndex, []plan.Node) { return f.live, f.Inputs }

func (b *Binder) functionInput(function string, input udf.Input, table *Relation) plan.Node {
	project := &plan.Project{Input: table.Node}
	for _, wanted := range input.Columns {
		column := table.Columns[wanted.Field]
		var converted plan.Expr = column.Value
		if !wanted.Type.Equal(converted.Type()) {
			converted = must(b.Builtins.Unambiguous(converted, wanted.Type, function, column.Label))
		}
		project.Items = append(project.Items, plan.Name(column.Label, converted))
	}
	var keys []plan.SortKey
	for _, position := range input.OrderBy {
		keys = append(keys, plan.SortKey{Expr: project.Items[position].Column})
	}
	node := sort(project, keys)
	if sorted, ok := node.(*plan.Sort); ok {
		sorted.Likely = true
	}
	return node
}

func relationOf(node plan.Node) *Relation {
	relation := &Relation{Node: node}
	for _, column := range node.Output() {
		relation.Columns = append(relation.Columns, Column{Label: column.Name, Value: column})
	}
	return relation
}

func (b *Binder) findHBaseTable(text string) (udf.HBaseTable, error) {
	name := syntax.ObjectName{Name: text}
	if database, table, qualified := strings.Cut(text, "."); qualified {
		name = syntax.ObjectName{Database: database, Name: table}
	}
	table, err := b.Find(name, system.Select)
	if err != nil {
		return udf.HBaseTable{}, err
	}
	if table.Kind != catalog.HBase {
		return udf.HBaseTable{}, sqlerr.New(sqlerr.WrongObjectKind, "'%s' is not an HBase table", table.Label())
	}
	return udf.HBaseTable{Database: table.Database, Name: table.Name, Connection: table.Connection}, nil
}
