package bind

import (
	"bourse/plan"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/storage"
	"bourse/udf"
)

// functionQuery binds a table function's own SQL. It reads the call's tables, and the lookup if it has one.
func (b *Binder) functionQuery(function string, query udf.Query, tables []*Relation, lookup storage.Scanner) *Relation {
	inner := b.begun()
	inner.common, inner.Collation = nil, collation.Default
	var defined []*commonTable
	define := func(name string, node plan.Node) {
		inner.common = &commonTable{written: syntax.CommonTable{Name: name}, shared: &plan.Shared{Name: name}, previous: inner.common}
		inner.common.bindAs(relationOf(node))
		defined = append(defined, inner.common)
	}
	for _, table := range query.Tables {
		define(table.Name, b.declaredColumns(function, table, tables[table.Input.Argument]))
	}
	if query.Lookup != nil {
		define(query.Lookup.Name, storage.NewScan(lookup, query.Lookup.Fields))
	}
	relation := inner.query(must(syntax.ParseQuery(query.Text, syntax.ModeOf(""))), &Scope{binder: inner})
	relation.Node = withDefinitions(defined, relation.Node)
	return relation
}

// declaredColumns gives a TABLE argument the columns that its function declares.
func (b *Binder) declaredColumns(function string, table *udf.Table, given *Relation) plan.Node {
	project := &plan.Project{Input: b.functionInput(function, table.Input, given)}
	for _, column := range table.Declared {
		wanted, _ := column.ReadAs(value.NullType)
		var e plan.Expr = plan.Null(wanted)
		if position := table.Position(column.Name); position >= 0 {
			e = project.Input.Output()[position]
		}
		project.Items = append(project.Items, plan.Name(column.Name, e))
	}
	return project
}
