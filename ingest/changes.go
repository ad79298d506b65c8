package ingest

import (
	"context"
	"encoding/binary"
	"slices"
	"sort"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/storage"
)

// Action is what a change does with its rows.
type Action uint8

// The actions. In a table with no primary key, a row is found by all the listed columns.
const (
	// Upsert adds each row or, if its primary key is taken, overwrites the listed columns and keeps the others.
	Upsert Action = iota
	// Update has its rows in pairs, old and new. It is an Upsert of the new one onto the row that the old one finds.
	Update
	// Delete removes one row for each, if there is one.
	Delete
	// Truncate has no rows, and removes all of the table's.
	Truncate
	// Mirror makes its rows the table's whole content, and changes only what differs.
	Mirror
)

// Change is rows that fill the same columns of one table.
type Change struct {
	// Table is nil for the one after INTO.
	Table  *catalog.Table
	Action Action
	// Columns are the positions in the table of the fields of Rows, whose count is exact.
	Columns []int
	Rows    storage.Source
	// Records has the record of each row, in ascending order. If it is nil, they count up from First.
	Records []int
	First   int
}

// RecordOf returns the record that a row came from.
func (c *Change) RecordOf(row int) int {
	if c.Records == nil {
		return c.First + row
	}
	return c.Records[row]
}

// between returns the change with only the rows of the records from first up to end.
func (c Change) between(first, end int) Change {
	rowOf := func(record int) int {
		return sort.Search(int(c.Rows.Rows), func(row int) bool { return c.RecordOf(row) >= record })
	}
	from, to, all := int64(rowOf(first)), int64(rowOf(end)), c.Rows
	if c.First += int(from); c.Records != nil {
		c.Records = c.Records[from:to]
	}
	c.Rows.Rows, c.Rows.Splits = to-from, []storage.Split{func(ctx context.Context, emit storage.Emit) error {
		var passed int64
		return all.Each(ctx, func(batch arrow.RecordBatch) error {
			start, stop := max(from-passed, 0), min(to-passed, batch.NumRows())
			if passed += batch.NumRows(); start >= stop {
				return nil
			}
			return emit(batch.NewSlice(start, stop))
		})
	}}
	return c
}

// FieldsOf returns the fields of rows that fill some columns of a table.
func FieldsOf(table *catalog.Table, columns []int) []storage.Field {
	fields := make([]storage.Field, len(columns))
	for i, column := range columns {
		fields[i] = storage.Field{Name: table.Columns[column].Name, Type: table.Columns[column].Type}
	}
	return fields
}

// RowsOf returns batches as the Rows of a Change.
func RowsOf(fields []storage.Field, batches ...arrow.RecordBatch) storage.Source {
	rows := storage.Source{Fields: fields, Ordered: true, InMemory: true}
	for _, batch := range batches {
		if batch.NumRows() > 0 {
			rows.Rows += batch.NumRows()
			rows.Splits = append(rows.Splits, func(_ context.Context, emit storage.Emit) error { return emit(batch) })
		}
	}
	return rows
}

// Changes gathers a step's changes row by row. A change stream switches its action every few rows, so all the changes that
// fill the same columns of a table share one batch.
type Changes struct {
	list  []Change
	runs  []run
	pools map[poolKey]*pool
	// latest is the position in list of each table's last change. Only the order within a table matters.
	latest map[*catalog.Table]int
}

type poolKey struct {
	table   *catalog.Table
	columns string
}

type pool struct {
	columns []int
	fields  []storage.Field
	builder *storage.Builder
	batch   arrow.RecordBatch
}

// run is where the rows of a change start in their pool.
type run struct {
	*pool
	start int64
}

func (c *Changes) poolOf(table *catalog.Table, columns []int) *pool {
	var packed []byte
	for _, column := range columns {
		packed = binary.AppendUvarint(packed, uint64(column))
	}
	key := poolKey{table, string(packed)}
	if c.pools[key] == nil {
		fields := FieldsOf(table, columns)
		c.pools[key] = &pool{columns: slices.Clone(columns), fields: fields, builder: storage.NewBuilder(fields)}
	}
	return c.pools[key]
}

// Add copies a row, whose values are of the columns' types. A Truncate has neither.
func (c *Changes) Add(record int, table *catalog.Table, action Action, columns []int, row []value.Value) {
	at, found := c.latest[table]
	if !found || action == Truncate || c.list[at].Action != action || !slices.Equal(c.list[at].Columns, columns) {
		if c.latest == nil {
			c.latest, c.pools = map[*catalog.Table]int{}, map[poolKey]*pool{}
		}
		p := c.poolOf(table, columns)
		at, c.latest[table] = len(c.list), len(c.list)
		c.list = append(c.list, Change{Table: table, Action: action, Columns: p.columns, Rows: RowsOf(p.fields), First: record})
		c.runs = append(c.runs, run{p, int64(p.builder.Len())})
	}
	if action != Truncate {
		c.runs[at].builder.Append(row...)
		c.list[at].Records = append(c.list[at].Records, record)
	}
}

// List returns what has been added, and starts afresh.
func (c *Changes) List() []Change {
	for _, p := range c.pools {
		p.batch = p.builder.Batch()
	}
	list := c.list
	for i, r := range c.runs {
		if rows := int64(len(list[i].Records)); rows > 0 {
			list[i].Rows.Rows, list[i].Rows.Splits = rows, []storage.Split{func(_ context.Context, emit storage.Emit) error {
				return emit(r.batch.NewSlice(r.start, r.start+rows))
			}}
		}
	}
	*c = Changes{}
	return list
}
