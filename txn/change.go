package txn

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/ducksql"
	"bourse/plan/value"
	"bourse/storage"
)

// Change is what one write does to one table. Each source has the table's RowFields, an exact count in Rows, and
// must live in a spool of the statement or in memory. A zero Source has no rows.
type Change struct {
	Table             *catalog.Table
	Inserted, Deleted storage.Source
	// Before and After are the updated rows, which keep their RowID.
	Before, After storage.Source
	// Updated are the positions of the columns in which After may differ from Before.
	Updated []int
	// Sketchy is set if Before and Deleted may lack all but RowID, since nothing was known to read them.
	Sketchy bool
}

// IsEmpty reports whether the change touches no row.
func (c Change) IsEmpty() bool { return c.Inserted.Rows+c.Deleted.Rows+c.After.Rows == 0 }

func (c Change) bytes() int64 {
	if c.Table.Temporary {
		return 0
	}
	return c.Inserted.Bytes + c.After.Bytes
}

// Added returns a new plan of the rows that the table gains, or nil.
func (c Change) Added() plan.Node { return unionOf(c.Inserted, c.After) }

// Removed returns a new plan of the rows that the table loses, or nil.
func (c Change) Removed() plan.Node { return unionOf(c.Deleted, c.Before) }

func unionOf(a, b storage.Source) plan.Node {
	switch {
	case a.Rows > 0 && b.Rows > 0:
		return &plan.Union{Columns: a.Scan().Columns, Inputs: []plan.Node{a.Scan(), b.Scan()}}
	case a.Rows > 0:
		return a.Scan()
	case b.Rows > 0:
		return b.Scan()
	default:
		return nil
	}
}

// Apply writes a change to a stored table that the transaction has locked. It checks nothing and maintains no view.
func (s *Statement) Apply(ctx context.Context, change Change) error {
	if err := s.conn.store.requireRoomFor(change, s.conn.journalBytes()); err != nil {
		return err
	}
	stored, rowID := change.Table.Stored(), len(change.Table.Columns)
	if change.Deleted.Rows+change.After.Rows > 0 {
		if err := s.saveAutoIncrement(ctx, change.Table); err != nil {
			return err
		}
	}
	err := s.writeRows(ctx, change.Deleted, []int{rowID}, "DELETE FROM "+stored.Table+" WHERE _id IN (SELECT c0 FROM %s)")
	if err != nil {
		return err
	}
	if len(change.Updated) > 0 {
		assignments := make([]string, len(change.Updated))
		for i, column := range change.Updated {
			assignments[i] = fmt.Sprintf("%s = fresh.c%d", stored.Columns[column], i+1)
		}
		update := "UPDATE " + stored.Table + " SET " + strings.Join(assignments, ", ") + " FROM %s AS fresh WHERE _id = fresh.c0"
		if err := s.writeRows(ctx, change.After, append([]int{rowID}, change.Updated...), update); err != nil {
			return err
		}
	}
	insert := "INSERT INTO " + stored.Table + " SELECT * FROM %s"
	if s.gainsBySorting(change.Inserted) {
		insert += fmt.Sprint(" ORDER BY c", rowID)
	}
	if err := s.writeRows(ctx, change.Inserted, nil, insert); err != nil || change.IsEmpty() {
		return err
	}
	return s.write(ctx, step{apply: func(context.Context) error { return nil }, change: &change, bytes: change.bytes()})
}

// gainsBySorting reports whether to sort new rows that are in order already. DuckDB compresses a scan's rows on one thread,
// and a sort's on all. That pays for two blocks or more of many texts, if the sort surely fits in memory.
func (s *Statement) gainsBySorting(rows storage.Source) bool {
	const leastRows, leastTexts, leastMemory = 2 * storage.BlockRows, 4, 1_000_000_000
	texts, limit := 0, s.conn.store.config.MemoryLimit
	for _, field := range rows.Fields {
		if field.Type.IsText() {
			texts++
		}
	}
	return rows.InMemory && rows.Rows >= leastRows && texts >= leastTexts && (limit == 0 || limit >= leastMemory)
}

// writeRows runs a statement whose %s is some fields of rows, or all of them if fields is nil.
func (s *Statement) writeRows(ctx context.Context, rows storage.Source, fields []int, format string) error {
	if rows.Rows == 0 {
		return nil
	}
	if fields != nil {
		rows = rows.Select(fields)
	}
	conn := s.conn
	return s.write(ctx, step{apply: func(ctx context.Context) error {
		links := conn.store.db.NewLinks()
		defer links.Close()
		return conn.exec(ctx, fmt.Sprintf(format, links.Table(rows)))
	}})
}

// CreateStorage gives a table that is not yet in the catalog a new, empty DuckDB table. Distinct are the positions of
// columns whose values seldom repeat, though no key says so.
func (s *Statement) CreateStorage(ctx context.Context, table *catalog.Table, distinct ...int) error {
	table.Storage = s.NewID()
	return s.CreateNumberedStorage(ctx, table, distinct...)
}

// CreateNumberedStorage makes the empty DuckDB table that table.Storage already names.
func (s *Statement) CreateNumberedStorage(ctx context.Context, table *catalog.Table, distinct ...int) error {
	stored := table.Stored()
	columns := make([]string, len(stored.Columns))
	for i, field := range table.RowFields() {
		columns[i] = stored.Columns[i] + " " + ducksql.TypeName(field.Type) + compressionOf(table, i, field.Type, distinct)
	}
	create := "CREATE TABLE "
	if table.Temporary {
		create, s.conn.madeTemporary = "CREATE TEMPORARY TABLE ", true
	}
	return s.writeSQL(ctx, create+stored.Table+" ("+strings.Join(columns, ", ")+")", table.Temporary)
}

// widestShortDecimal is the most digits that DuckDB keeps in 64 bits.
const widestShortDecimal = 18

// compressionOf spares DuckDB trying each method on texts whose kind is known, which is much of a large commit's time.
func compressionOf(table *catalog.Table, column int, t value.Type, distinct []int) string {
	isKey := func(k catalog.Key) bool {
		return (k.Unique || k.Name == catalog.PrimaryKeyName) && len(k.Parts) == 1 && k.Parts[0].Column == column
	}
	switch {
	case table.Kind == catalog.Cube && t.Kind == value.Decimal && t.Length > widestShortDecimal:
		return " USING COMPRESSION uncompressed" // DuckDB unpacks 128 bits by long division.
	case !t.IsText():
		return ""
	case table.IsMapping() || slices.Contains(distinct, column):
		return " USING COMPRESSION uncompressed" // A dictionary of them would be no smaller.
	case table.Dataset != "":
		return " USING COMPRESSION dictionary"
	case slices.ContainsFunc(table.Keys, isKey):
		return " USING COMPRESSION fsst"
	default:
		return ""
	}
}

// StatePrefix starts the names of the values that are dropped with a table's storage.
func StatePrefix(table *plan.Stored) string { return "storage/" + table.Table + "/" }

// DropStorage drops the DuckDB table behind a stored table.
func (s *Statement) DropStorage(ctx context.Context, table *catalog.Table) error {
	for _, stage := range table.Stages {
		if err := s.DropStorage(ctx, stage); err != nil {
			return err
		}
	}
	if table.Temporary {
		return s.writeSQL(ctx, "DROP TABLE IF EXISTS "+table.Stored().Table, true) // It may have been lost.
	}
	s.conn.store.db.TooLittle.Store(0) // A checkpoint may fit now.
	if err := s.writeSQL(ctx, "DROP TABLE "+table.Stored().Table, false); err != nil {
		return err
	}
	if err := s.writeSQL(ctx, "DELETE FROM state WHERE name ^@ "+ducksql.Text(StatePrefix(table.Stored())), false); err != nil {
		return err
	}
	return s.RemoveState(ctx, autoIncrementState(table))
}
