package query

import (
	"context"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/query/system"
	"bourse/storage"
	"bourse/txn"
)

// The logs are stored tables of ownDatabase that views and alerts may read. Their columns are part of the stored format.
var (
	schemaChangesTable = catalog.Table{Name: "schema_changes", Kind: catalog.Columnar, Comment: "What DDL has changed", Columns: []catalog.Column{
		{Name: "database_name", Type: nameType}, {Name: "name", Type: nameType}, {Name: "kind", Type: nameType}, {Name: "action", Type: nameType},
		{Name: "detail", Type: value.LongText}, {Name: "changed_at", Type: momentType}, {Name: "user", Type: labelType},
		{Name: "statement", Type: value.LongText},
	}}
	eventRunsTable = catalog.Table{Name: "event_runs", Kind: catalog.Columnar, Comment: "How each run of an event ended", Columns: []catalog.Column{
		{Name: "database_name", Type: nameType}, {Name: "name", Type: nameType}, {Name: "started_at", Type: momentType},
		{Name: "seconds", Type: value.DecimalType(14, 6)}, {Name: "status", Type: nameType}, {Name: "error", Type: value.LongText},
	}, Retention: &catalog.Retention{Period: "30d", Column: "started_at", TimeZone: "+00:00"}}
)

// logPrivileges says what it takes, on a database, to read each log's rows about it.
var logPrivileges = map[string]system.Privilege{
	schemaChangesTable.Name: system.Select | system.ShowView, eventRunsTable.Name: system.Event, catalog.ChangeLog: system.Select,
}

func isLog(table *catalog.Table) bool {
	return table.Database == ownDatabase && logPrivileges[table.Name] != 0
}

// appendToLog adds rows to a log, and carries them into its views.
func (x *execution) appendToLog(name string, rows [][]value.Value) error {
	table := x.statement.Catalog().Table(ownDatabase, name)
	if err := x.statement.LockToAppend(x.ctx, table.ID); err != nil {
		return err
	}
	inserted, err := x.statement.NewRows(x.ctx, table, storage.FromRows(table.Fields(), rows).Scan())
	if err != nil {
		return err
	}
	change := txn.Change{Table: table, Inserted: inserted}
	if err := x.statement.Apply(x.ctx, change); err != nil {
		return err
	}
	return x.maintainer().Maintain(x.ctx, change)
}

// scanLog shows all rows to the server's own work and to those who may read everything.
func (x *execution) scanLog(log *catalog.Table) (*plan.Scan, error) {
	scan := log.Scan()
	if x.maintaining || x.may(system.Select, "", "") {
		return scan, nil
	}
	args := []plan.Expr{nil, plan.Null(nameType)}
	for _, database := range x.statement.Catalog().Databases() {
		if x.may(logPrivileges[log.Name], database.Name, "") {
			args = append(args, plan.NewLiteral(value.OfText(database.Name), nameType))
		}
	}
	var err error
	// By bytes, since the collation would take the name of one database for another's.
	if args[0], err = builtin.Defaults().Cast(scan.Columns[0], value.Type{Kind: value.Binary, Length: -1}); err != nil {
		return nil, err
	}
	return rowsAmong(log, scan, args)
}

// rowsAmong returns the rows of a scan in which the first of some expressions equals one of the others.
func rowsAmong(table *catalog.Table, scan *plan.Scan, args []plan.Expr) (*plan.Scan, error) {
	readable, err := builtin.Defaults().Call(plan.OpIn, args...)
	return rowsWhere(table, scan, readable), err
}

func rowsWhere(table *catalog.Table, scan *plan.Scan, readable plan.Expr) *plan.Scan {
	produce := func(ctx context.Context, evaluator storage.Evaluator) (storage.Source, error) {
		return evaluator.Evaluate(ctx, &plan.Filter{Input: scan, Predicate: readable})
	}
	return storage.NewScan(&storage.Deferred{Description: "the readable rows of " + table.Label(), Make: produce}, table.RowFields())
}
