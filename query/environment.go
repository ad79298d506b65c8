package query

import (
	"context"
	"maps"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/catalog/ontology"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/query/bind"
	"bourse/query/define"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/hbase"
)

// environment is what an execution's binder sees.
type environment struct{ *execution }

func (x *execution) binder() *bind.Binder {
	settings := x.system.Settings()
	now := x.started
	if !settings.Timestamp.IsZero() {
		now = settings.Timestamp
	}
	return &bind.Binder{
		Context: x.ctx, Environment: environment{x}, Database: x.database, Account: x.login.Account,
		Parameters: x.parameters, Collation: settings.Collation, MaxRecursion: settings.MaxRecursion, Trace: &bind.Trace{},
		Builtins: &builtin.Context{
			Now: now, Zone: settings.Zone, Mode: builtin.ParseMode(settings.SQLMode), DivPrecision: settings.DivPrecision,
			WeekFormat: settings.WeekFormat, GroupConcatMaxLen: settings.GroupConcatMaxLen, Warn: x.warned.warn, Done: x.ctx.Done(),
		},
	}
}

func (e environment) Temporary(database, name string) *catalog.Table {
	for _, table := range e.temporary {
		if strings.EqualFold(table.Database, database) && strings.EqualFold(table.Name, name) {
			return table
		}
	}
	return nil
}

func (e environment) Table(database, name string) (*catalog.Table, error) {
	if system.IsSystemDatabase(database) {
		fields, _, err := e.system.Table(e.world(), database, name)
		return computedTable(database, name, fields), err
	}
	if err := e.followTable(database, name); err != nil {
		return nil, err
	}
	if table := e.statement.Catalog().Table(database, name); table != nil {
		return table, nil
	}
	if err := e.statement.Catalog().RequireDatabase(database); err != nil {
		return nil, err
	}
	return nil, sqlerr.New(sqlerr.NoSuchTable, "Table '%s.%s' doesn't exist", database, name)
}

func computedTable(database, name string, fields []storage.Field) *catalog.Table {
	table := &catalog.Table{Database: database, Name: name, Kind: catalog.Computed}
	for _, field := range fields {
		table.Columns = append(table.Columns, catalog.Column{Name: field.Name, Type: field.Type, NotNull: field.NotNull})
	}
	return table
}

func (e environment) Scan(table *catalog.Table) (*plan.Scan, error) {
	if err := e.mayRead(table); err != nil {
		return nil, err
	}
	switch {
	case system.IsSystemDatabase(table.Database):
		_, rows, err := e.system.Table(e.world(), table.Database, table.Name)
		return computedScan(table, rows), err
	case table.Database == ownDatabase && !table.Temporary:
		return e.scanOwn(table)
	case table.Kind == catalog.Computed:
		return e.scanHFO(table)
	case table.Kind == catalog.HBase:
		definition := define.HBaseDefinition(table)
		definition.Warn = func(_ int, warning error) { e.warned.warn(warning) }
		definition.Rewriting = func() bool { return slices.Contains(e.rewritten, [2]string{table.Database, table.Name}) }
		source, err := e.engine.clusters.Table(definition)
		if err != nil {
			return nil, err
		}
		return e.scanHBase(table, source), nil
	case table.IsPeriodic():
		e.warnIfStale(table)
		return table.Scan(), nil
	case table.IsMaintained():
		e.warnIfBehind(table)
		return table.Scan(), nil
	default:
		return table.Scan(), nil
	}
}

func (e *Engine) hbaseTable(table *catalog.Table) (*hbase.Table, error) {
	return e.clusters.Table(define.HBaseDefinition(table))
}

func computedScan(table *catalog.Table, rows func() ([][]value.Value, error)) *plan.Scan {
	fields := table.Fields()
	produce := func(context.Context, storage.Evaluator) (storage.Source, error) {
		all, err := rows()
		return storage.FromRows(fields, all), err
	}
	return storage.NewScan(&storage.Deferred{Description: "system table " + table.Label() + ", in Go", Make: produce}, fields)
}

func (e environment) Require(account catalog.Account, privilege system.Privilege, database, table string) error {
	if err := e.engine.system.Require(account, privilege, database, table); err != nil {
		return err
	}
	if privilege&(system.Update|system.Delete) != 0 {
		e.rewritten = append(e.rewritten, [2]string{database, table})
	}
	if privilege&(system.Insert|system.Update|system.Delete) != 0 {
		return e.requireWritable()
	}
	return nil
}

func (e environment) RequireMapped(reader catalog.Account, dataset *catalog.Table) error {
	for _, mapping := range e.statement.Catalog().MappingsInto(dataset.ID) {
		if !e.mayReadSource(reader, mapping) && !e.definerMayRead(mapping) {
			return sqlerr.New(sqlerr.InvalidView, "The creator of the %s '%s' may no longer read its source. Replace it or drop it", mapping.Role, mapping.Label())
		}
	}
	return nil
}

func (e environment) Rows(node plan.Node) ([][]value.Value, error) {
	e.touchTables()
	return e.statement.Rows(e.ctx, node)
}

func (e environment) Cubes() []*catalog.Table {
	return slices.DeleteFunc(e.statement.Catalog().Tables(), func(t *catalog.Table) bool { return t.Kind != catalog.Cube })
}

func (e environment) HFO() *ontology.HFO { return e.statement.Catalog().HFO() }

func (x *execution) world() system.World {
	return system.World{
		Catalog: x.statement.Catalog(), Temporary: slices.Collect(maps.Values(x.temporary)), Database: x.database,
		Processes: x.engine.processes, Warnings: x.warnings, Statistics: x.statistics, Recipe: x.recipe, Listing: x.listing,
		PassOn: x.passDashboards, ByToken: x.login.ByToken, Status: x.engine.cacheStatus, TLS: x.login.TLS,
	}
}

// statistics counts a table's rows. They are only shown, so a failure leaves them at 0.
func (x *execution) statistics(table *catalog.Table) (rows int64, nextAutoIncrement uint64) {
	if !table.IsStored() || table.Database == ownDatabase {
		return 0, 0
	}
	if counter, err := x.statement.AutoIncrement(x.ctx, table); err == nil && counter != nil {
		nextAutoIncrement = min(counter.Load(), greatestNumber(table)-1) + 1
	}
	if node, _, err := x.binder().Read(table); err == nil {
		rows, _ = x.count(node)
	}
	return rows, nextAutoIncrement
}

// greatestNumber is where a table's AUTO_INCREMENT stops.
func greatestNumber(table *catalog.Table) uint64 {
	greatest := value.OfInt(-1)
	for _, column := range table.Columns {
		if column.AutoIncrement && column.Type.Kind == value.Int {
			greatest, _ = value.Convert(greatest, value.BigUnsigned, column.Type)
		}
	}
	return uint64(greatest.Int)
}

func (x *execution) count(node plan.Node) (int64, error) {
	count, err := builtin.Defaults().Aggregate("count", builtin.AggregateOptions{})
	if err != nil {
		return 0, err
	}
	rows, err := x.statement.Rows(x.ctx, &plan.Group{Input: node, Aggregates: []plan.Named{plan.Name("count", count)}})
	if err != nil {
		return 0, err
	}
	return rows[0][0].Int, nil
}
