// Package warehouse keeps each HFO dataset equal to the union of its mappings. A mapping owns a hidden materialized view
// of its expressions, and a table of row numbers. When a statement ends, the view's rows for the keys that it touched are
// fitted to the dataset's types and compared with the dataset's own, so only real changes go downstream.
package warehouse

import (
	"context"
	"slices"
	"strings"
	"time"

	"bourse/catalog"
	"bourse/catalog/ontology"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/txn"
)

// The columns that every dataset has besides the HFO's.
const (
	SystemColumn  = "source_system"
	NumberColumn  = "row_id"
	MappingColumn = "mapping"
)

var ownColumns = []catalog.Column{
	{Name: SystemColumn, Type: value.VarChar(64), Comment: "The system that the row comes from"},
	{Name: NumberColumn, Type: value.BigInt, Comment: "The row's number in HFO keys"},
	{Name: MappingColumn, Type: value.VarChar(129), Comment: "The mapping that wrote the row"},
}

// ColumnOf returns an HFO column as its dataset's table has it.
func ColumnOf(c ontology.Column) catalog.Column {
	return catalog.Column{Name: strings.ToLower(c.Name), Type: c.Type(), Comment: c.Label}
}

// Define creates the warehouse's database, and a table for each dataset that has none. A table that already has the
// name is left as it is.
func Define(ctx context.Context, statement *txn.Statement, datasets []*ontology.Dataset) error {
	if statement.Catalog().Database(ontology.Database) == nil {
		database := &catalog.Database{ID: statement.NewID(), Name: ontology.Database, Collation: collation.Default}
		if err := statement.PutDatabase(ctx, database); err != nil {
			return err
		}
	}
	database := statement.Catalog().Database(ontology.Database)
	for _, dataset := range datasets {
		if statement.Catalog().Table(database.Name, dataset.Table()) != nil {
			continue
		}
		table := &catalog.Table{
			ID: statement.NewID(), Database: database.Name, Name: dataset.Table(), Kind: catalog.Columnar, Comment: dataset.Label,
			Collation: collation.Default, Created: time.Now().UTC(), Dataset: dataset.Key(),
		}
		for _, column := range dataset.Columns {
			table.Columns = append(table.Columns, ColumnOf(column))
		}
		table.Columns = slices.Concat(table.Columns, ownColumns)
		var distinct []int
		if len(dataset.Identity) == 1 {
			distinct = append(distinct, table.ColumnNamed(dataset.Identity[0]))
		}
		if err := statement.CreateStorage(ctx, table, distinct...); err != nil {
			return err
		}
		if err := statement.PutTable(ctx, table); err != nil {
			return err
		}
	}
	return nil
}
