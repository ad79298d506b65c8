package catalog

import (
	"fmt"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/storage"
)

// RowID is the last column of every stored table. It names a row for as long as the row lives, and SQL never sees it.
var RowID = storage.Field{Name: "_id", Type: value.BigInt, NotNull: true}

// IsStored reports whether the table's rows are in DuckDB.
func (t *Table) IsStored() bool { return t.Kind == Columnar || t.IsMaintained() }

// IsMaintained reports whether the table's rows follow from other tables'.
func (t *Table) IsMaintained() bool { return t.Kind == Materialized || t.Kind == Cube }

// RowFields returns Fields and then RowID.
func (t *Table) RowFields() []storage.Field { return append(t.Fields(), RowID) }

// Stored returns the DuckDB table behind t. Its names are part of the stored format.
func (t *Table) Stored() *plan.Stored {
	stored := &plan.Stored{Table: fmt.Sprint("t", t.Storage), TableID: t.ID, Label: t.Label()}
	for i := range t.Columns {
		stored.Columns = append(stored.Columns, fmt.Sprint("c", i))
	}
	stored.Columns = append(stored.Columns, RowID.Name)
	return stored
}

// Scan returns a new scan of the RowFields of a stored table. A TIMESTAMP is in UTC.
func (t *Table) Scan() *plan.Scan { return storage.NewScan(t.Stored(), t.RowFields()) }
