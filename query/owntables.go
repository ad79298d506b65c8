package query

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"time"

	"bourse/catalog"
	"bourse/changelog"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/txn"
)

// ownDatabase shows the server's own state.
const ownDatabase = "bourse"

var (
	nameType   = value.VarChar(64)
	labelType  = value.VarChar(255)
	momentType = value.Type{Kind: value.Timestamp, Scale: 6}
)

// rejectsTable is a stored table of ownDatabase. Its columns are part of the stored format.
var rejectsTable = catalog.Table{Name: "rejects", Kind: catalog.Columnar, Comment: "Records that sources could not store", Columns: []catalog.Column{
	{Name: "database_name", Type: nameType}, {Name: "source", Type: nameType}, {Name: "rejected_at", Type: momentType},
	{Name: "place", Type: value.LongText}, {Name: "record", Type: value.LongBlob}, {Name: "reason", Type: value.LongText},
	{Name: "table_id", Type: value.BigInt},
}}

// computedOwn is a table of ownDatabase that is made when it is read. It shows a reader only what that reader may see.
type computedOwn struct {
	name, comment string
	columns       []catalog.Column
	rows          func(*execution) [][]value.Value
}

func computedOwnTables() []computedOwn {
	return append([]computedOwn{
		{"sources", "Each source's progress", []catalog.Column{
			{Name: "database_name", Type: nameType}, {Name: "name", Type: nameType}, {Name: "kind", Type: nameType},
			{Name: "target", Type: labelType}, {Name: "state", Type: nameType}, {Name: "rows_stored", Type: value.BigInt},
			{Name: "rows_rejected", Type: value.BigInt}, {Name: "position", Type: value.LongText}, {Name: "lag_bytes", Type: value.BigInt},
			{Name: "last_commit_at", Type: momentType}, {Name: "waiting_for", Type: value.LongText},
			{Name: "last_error", Type: value.LongText}, {Name: "last_error_at", Type: momentType},
			{Name: "lag_records", Type: value.BigInt}, {Name: "lag_seconds", Type: value.DoubleType}, {Name: "rate", Type: value.DoubleType},
		}, (*execution).sourceRows},
		{"views", "Materialized views and their last batch", maintainedColumns, func(x *execution) [][]value.Value {
			return x.maintainedRows(catalog.Materialized)
		}},
		{"cubes", "Cubes and their last batch", maintainedColumns, func(x *execution) [][]value.Value {
			return x.maintainedRows(catalog.Cube)
		}},
		{"endpoints", "The queries that are published over HTTP", endpointColumns, (*execution).endpointRows},
		{"sinks", "Each sink's progress", sinkColumns, (*execution).sinkRows},
		{"dependencies", "Where rows flow, from sources to sinks", dependencyColumns, (*execution).dependencyRows},
		{"pipelines", "The state and lag of each source, view and sink", pipelineColumns, (*execution).pipelineRows},
		{"events", "Each event's next and last run", eventColumns, (*execution).eventRows},
		{"retention", "The tables whose old rows are deleted", retentionColumns, (*execution).retentionRows},
		{"caches", "The columnar copies of HBase tables", cacheColumns, (*execution).cacheRows},
		{"queries", "Recent statements", []catalog.Column{
			{Name: "id", Type: value.BigInt}, {Name: "text", Type: value.LongText}, {Name: "seconds", Type: value.DecimalType(14, 6)},
			{Name: "rows_read", Type: value.BigInt}, {Name: "rows_sent", Type: value.BigInt}, {Name: "started_at", Type: momentType},
			{Name: "connection_id", Type: value.BigInt}, {Name: "user", Type: labelType}, {Name: "database_name", Type: nameType},
			{Name: "error_code", Type: value.BigInt}, {Name: "cached", Type: value.BigInt},
		}, (*execution).queryRows},
	}, slices.Concat(cubeTables(), functionTables(), usageTables())...)
}

var maintainedColumns = slices.Concat([]catalog.Column{
	{Name: "database_name", Type: nameType}, {Name: "name", Type: nameType}, {Name: "strategy", Type: labelType},
	{Name: "last_batch_at", Type: momentType}, {Name: "last_rows_read", Type: value.BigInt},
	{Name: "last_rows_changed", Type: value.BigInt}, {Name: "definition", Type: value.LongText},
}, lagColumns, watermarkColumns)

// defineOwnTables brings the catalog's entries for ownDatabase up to this release's.
func defineOwnTables(ctx context.Context, statement *txn.Statement) error {
	if statement.Catalog().Database(ownDatabase) == nil {
		database := &catalog.Database{ID: statement.NewID(), Name: ownDatabase, Collation: collation.Default}
		if err := statement.PutDatabase(ctx, database); err != nil {
			return err
		}
	}
	tables := []catalog.Table{rejectsTable, schemaChangesTable, eventRunsTable, changelog.Table, dashboardsTable}
	for _, own := range computedOwnTables() {
		tables = append(tables, catalog.Table{Name: own.name, Kind: catalog.Computed, Comment: own.comment, Columns: own.columns})
	}
	for _, table := range tables {
		if err := defineOwnTable(ctx, statement, &table); err != nil {
			return err
		}
	}
	return nil
}

func defineOwnTable(ctx context.Context, statement *txn.Statement, table *catalog.Table) error {
	table.Database, table.Collation, table.Created = cmp.Or(table.Database, ownDatabase), collation.Default, time.Now().UTC()
	switch old := statement.Catalog().Table(table.Database, table.Name); {
	case old == nil:
		table.ID = statement.NewID()
	case old.IsStored() || reflect.DeepEqual(old.Columns, table.Columns):
		return nil
	default:
		table.ID = old.ID
	}
	if table.IsStored() {
		if err := statement.CreateStorage(ctx, table); err != nil {
			return err
		}
	}
	return statement.PutTable(ctx, table)
}
