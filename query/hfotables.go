package query

import (
	"context"
	"slices"

	"bourse/catalog"
	"bourse/catalog/ontology"
	"bourse/plan"
	"bourse/plan/value"
	"bourse/query/describe"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/txn"
)

// defineHFOTables brings the tables that describe the HFO up to this release's. A user's table keeps its name.
func defineHFOTables(ctx context.Context, statement *txn.Statement) error {
	database := statement.Catalog().Database(ontology.Database).Name
	for _, t := range describe.Tables() {
		if old := statement.Catalog().Table(database, t.Name); old != nil && old.Kind != catalog.Computed {
			continue
		}
		table := &catalog.Table{Database: database, Name: t.Name, Kind: catalog.Computed, Comment: t.Comment, Columns: t.Columns}
		if err := defineOwnTable(ctx, statement, table); err != nil {
			return err
		}
	}
	return nil
}

func (x *execution) scanHFO(table *catalog.Table) (*plan.Scan, error) {
	tables := describe.Tables()
	position := slices.IndexFunc(tables, func(t describe.Table) bool { return t.Name == table.Name })
	if position < 0 {
		return nil, sqlerr.New(sqlerr.NoSuchTable, "Table '%s' doesn't exist", table.Label())
	}
	return computedScan(table, func() ([][]value.Value, error) {
		return tables[position].Rows(describe.Reader{
			Catalog: x.statement.Catalog(), Binder: x.binder(), SeesMapping: x.maySeeMapping,
			SeesTable: func(t *catalog.Table) bool { return x.may(system.Select, t.Database, t.Name) },
		})
	}), nil
}
