package query

import (
	"context"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/txn"
	"bourse/warehouse"
)

// rejectMapped logs a plan of places, records and reasons, less those that the mapping has logged before. Like
// storeRejects, it takes no lock.
func (x *execution) rejectMapped(ctx context.Context, mapping *catalog.Table, rows plan.Node) (err error) {
	keep := func(e plan.Expr, failure error) plan.Expr {
		if failure != nil {
			err, e = failure, plan.Null(value.NullType)
		}
		return e
	}
	table, builtins, given := x.statement.Catalog().Table(ownDatabase, rejectsTable.Name), builtin.Defaults(), rows.Output()
	logged, id := table.Scan(), plan.Integer(mapping.ID)
	bytesOf := func(e plan.Expr) plan.Expr { return keep(builtins.Cast(e, value.Type{Kind: value.Binary, Length: -1})) }
	var same []plan.Expr
	for i, name := range []string{"place", "record", "reason"} {
		same = append(same, keep(builtins.Call(plan.OpEqual, bytesOf(given[i]), bytesOf(logged.Columns[table.ColumnNamed(name)]))))
	}
	own := &plan.Filter{Input: logged, Predicate: keep(builtins.Call(plan.OpEqual, logged.Columns[table.ColumnNamed("table_id")], id))}
	fresh := &plan.Project{Input: &plan.Join{Kind: plan.AntiJoin, Left: rows, Right: own, On: keep(builtins.Call(plan.OpAnd, same...))}}
	for i, e := range []plan.Expr{
		plan.NewLiteral(value.OfText(mapping.Database), nameType), plan.NewLiteral(value.OfText(mapping.Name), nameType),
		plan.NewLiteral(momentOrNull(x.started), momentType), given[0], bytesOf(given[1]), given[2], id,
	} {
		fresh.Items = append(fresh.Items, plan.Name(table.Columns[i].Name, e))
	}
	if err != nil {
		return err
	}
	inserted, err := x.statement.NewRows(ctx, table, fresh)
	if err != nil {
		return err
	}
	if x.warnsOfRejects && inserted.Rows > 0 {
		x.warned.warn(sqlerr.New(sqlerr.DataTruncated, "The %s '%s' left out %d of its rows: see bourse.rejects", mapping.Role, mapping.Label(), inserted.Rows))
	}
	return x.statement.Apply(ctx, txn.Change{Table: table, Inserted: inserted})
}

// warnOfLaxReading says so if a mapping's source reads numbers from texts where no reject can be made of a bad one.
func (x *execution) warnOfLaxReading(mapping, watched *catalog.Table) error {
	relation, err := x.binder().ForMaintained(watched.Definition).Maintained(watched)
	if err == nil && mapping.Outlet.Mapping.Refusal == "" && warehouse.ReadsLaxly(relation.Node) {
		x.warned.warn(sqlerr.New(sqlerr.DataTruncated, "The source of the mapping '%s' reads a text as a number in a view, a derived table or a join, "+
			"where '0,50' and 'abc' are 0 and no reject. Pass the text on, and compute in the mapping's columns", mapping.Label()))
	}
	return err
}
