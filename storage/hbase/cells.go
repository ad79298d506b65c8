package hbase

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/tsuna/gohbase/filter"

	"bourse/plan"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/hbase/client"
)

// cellsMapping shows any table with a row for each version of each cell.
const (
	cellsMapping = ":cells"
	cellsOption  = "columns=" + cellsMapping
)

// The positions of cellFields.
const (
	cellRow = iota
	cellFamily
	cellQualifier
	cellTimestamp
	cellValue
)

var (
	cellFields = []storage.Field{
		{Name: "row_key", Type: value.Type{Kind: value.Binary, Length: math.MaxInt16}, NotNull: true},
		{Name: "family", Type: value.Type{Kind: value.Text, Length: math.MaxInt8, Collation: collation.Bytes}, NotNull: true},
		{Name: "qualifier", Type: value.Type{Kind: value.Binary, Length: math.MaxInt16}, NotNull: true},
		{Name: "timestamp", Type: value.BigInt, NotNull: true},
		{Name: "value", Type: value.LongBlob, NotNull: true},
	}
	cellKey = []KeyPart{{Field: cellRow}, {Field: cellFamily}, {Field: cellQualifier}, {Field: cellTimestamp, Descending: true}}
)

// ShowsCells reports whether a connection shows a table as cells.
func ShowsCells(connection string) bool {
	at, err := parseConnection(connection)
	return err == nil && at.columns == cellsMapping
}

// wholeRows is the layout under cellScanner. It reads an HBase row as its key and one more field, which holds all its
// cells as they arrived: cellValue with their values, or cellQualifier without.
type wholeRows struct {
	// layout maps the key alone.
	layout
	label string
}

func newWholeRows(d Definition, at connection) (*wholeRows, error) {
	same := func(a, b storage.Field) bool { return a.Type.Equal(b.Type) }
	if !slices.EqualFunc(d.Fields, cellFields, same) || !slices.Equal(d.Key, cellKey) || at.cache {
		return nil, badConnection("%s takes no cache, and the columns and key that a database with ENGINE=HBASE shows cells with", cellsOption)
	}
	keyAlone, err := parseConnection("hbase://" + at.quorum[0] + "/" + at.table.String() + "?columns=:key")
	if err != nil {
		return nil, err
	}
	key, err := newMapped(Definition{Label: d.Label, Fields: d.Fields[:1], Key: d.Key[:1]}, keyAlone)
	return &wholeRows{layout: key, label: d.Label}, err
}

func (w *wholeRows) reader(fields []int) (client.Query, decoder) {
	query := client.Query{Versions: math.MaxInt32}
	if !slices.Contains(fields, cellValue) {
		query.Filter = filter.NewKeyOnlyFilter(false)
	}
	return query, func(cells client.Cells, row []value.Value) error {
		for i, field := range fields {
			if row[i] = value.OfText(viewAsText(cells)); field == cellRow {
				row[i] = value.OfText(viewAsText(cells.Row()))
			}
		}
		return nil
	}
}

func (w *wholeRows) cellOf(int) (client.Column, bool)                          { return client.Column{}, false }
func (w *wholeRows) cellSpans(int, string, value.Value) ([]client.Range, bool) { return nil, false }
func (w *wholeRows) encodeKey([]value.Value) (string, error)                   { return "", w.readOnly() }
func (w *wholeRows) encodeRow([]value.Value) (encodedRow, error)               { return encodedRow{}, w.readOnly() }

func (w *wholeRows) readOnly() error {
	return sqlerr.Unsupported("writing to '%s', which shows the cells of an HBase table; define its columns first", w.label)
}

// Scanner returns what a query reads the table through.
func (t *Table) Scanner() storage.Scanner {
	if _, asCells := t.layout.(*wholeRows); asCells {
		return cellScanner{t}
	}
	return t
}

// cellScanner spreads each row of a table with the layout wholeRows into its cells.
type cellScanner struct{ rows *Table }

// rowScan keeps only what narrows the row keys: a limit on cells is none on rows.
func (c cellScanner) rowScan(scan *plan.Scan) *plan.Scan {
	packed := cellQualifier
	if slices.Contains(scan.Fields, cellValue) {
		packed = cellValue
	}
	rows := storage.NewScan(c.rows, c.rows.fieldsAt([]int{cellRow, packed}))
	rows.Fields[1], rows.Hints, rows.Matches = packed, scan.Hints, scan.Matches
	if key := slices.Index(scan.Fields, cellRow); key >= 0 {
		rows.Columns[0] = scan.Columns[key]
	}
	return rows
}

// Describe implements plan.Source.
func (c cellScanner) Describe(scan *plan.Scan) string {
	rows := c.rows.Describe(c.rowScan(scan))
	return rows[:strings.LastIndex(rows, ", columns ")] + ", as cells"
}

// Open implements storage.Scanner.
func (c cellScanner) Open(ctx context.Context, scan *plan.Scan, evaluator storage.Evaluator) (storage.Source, error) {
	source, err := c.rows.Open(ctx, c.rowScan(scan), evaluator)
	source.Fields = c.rows.fieldsAt(scan.Fields)
	for i, rows := range source.Splits {
		source.Splits[i] = func(ctx context.Context, emit storage.Emit) error {
			builder := storage.NewBuilder(source.Fields)
			return rows(ctx, func(batch arrow.RecordBatch) error { return spread(batch.Column(1), scan.Fields, builder, emit) })
		}
	}
	return source, err
}

func spread(packed arrow.Array, fields []int, builder *storage.Builder, emit storage.Emit) error {
	row := make([]value.Value, len(fields))
	for r := range packed.Len() {
		all := client.Cells(storage.ValueAt(packed, r).Text)
		for cell := range all.All() {
			whole := [...]value.Value{
				value.OfText(viewAsText(all.Row())), value.OfText(strings.ToValidUTF8(viewAsText(cell.Family), "\uFFFD")),
				value.OfText(viewAsText(cell.Qualifier)), value.OfInt(cell.Timestamp), value.OfText(viewAsText(cell.Value)),
			}
			for i, field := range fields {
				row[i] = whole[field]
			}
			if builder.Append(row...); builder.Len() == storage.BatchRows {
				if err := builder.Flush(emit); err != nil {
					return err
				}
			}
		}
	}
	return builder.Flush(emit)
}
