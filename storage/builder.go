package storage

import (
	"context"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"bourse/plan/value"
)

// BatchRows is a good size for a batch: a few of DuckDB's vectors.
const BatchRows = 8192

// Builder makes batches from rows.
type Builder struct {
	schema  *arrow.Schema
	columns []array.Builder
	rows    int
}

// NewBuilder returns an empty builder.
func NewBuilder(fields []Field) *Builder {
	b := &Builder{schema: Schema(fields)}
	for _, f := range b.schema.Fields() {
		b.columns = append(b.columns, array.NewBuilder(memory.DefaultAllocator, f.Type))
	}
	return b
}

// Len returns the rows appended since the last batch.
func (b *Builder) Len() int { return b.rows }

// Append adds a row, whose values are of the fields' types.
func (b *Builder) Append(row ...value.Value) {
	for i, column := range b.columns {
		appendValue(column, row[i])
	}
	b.rows++
}

// Batch returns the rows appended so far, and empties the builder.
func (b *Builder) Batch() arrow.RecordBatch {
	columns := make([]arrow.Array, len(b.columns))
	for i, column := range b.columns {
		columns[i] = column.NewArray()
	}
	batch := array.NewRecordBatch(b.schema, columns, int64(b.rows))
	b.rows = 0
	return batch
}

// Flush emits the rows appended so far, if there are any.
func (b *Builder) Flush(emit Emit) error {
	if b.rows == 0 {
		return nil
	}
	return emit(b.Batch())
}

func appendValue(column array.Builder, v value.Value) {
	if v.Null {
		column.AppendNull()
		return
	}
	switch c := column.(type) {
	case *array.Int64Builder:
		c.Append(v.Int)
	case *array.Uint64Builder:
		c.Append(uint64(v.Int))
	case *array.Decimal128Builder:
		c.Append(v.Decimal)
	case *array.Float32Builder:
		c.Append(float32(v.Float))
	case *array.Float64Builder:
		c.Append(v.Float)
	case *array.StringBuilder:
		appendText(c.BinaryBuilder, v.Text)
	case *array.BinaryBuilder:
		appendText(c, v.Text)
	case *array.Date32Builder:
		c.Append(arrow.Date32(v.Int))
	case *array.TimestampBuilder:
		c.Append(arrow.Timestamp(v.Int))
	}
}

// appendText makes exact room for a long text. Arrow would clear memory up to the next power of two.
func appendText(column *array.BinaryBuilder, text string) {
	const long = 1 << 20
	if len(text) > long && len(text) > column.DataLen() {
		column.ReserveData(len(text))
	}
	column.AppendString(text)
}

// FromRows returns a source of rows that are already in memory.
func FromRows(fields []Field, rows [][]value.Value) Source {
	builder := NewBuilder(fields)
	for _, row := range rows {
		builder.Append(row...)
	}
	batch := builder.Batch()
	split := func(_ context.Context, emit Emit) error {
		if len(rows) == 0 {
			return nil
		}
		return emit(batch)
	}
	return Source{Fields: fields, Splits: []Split{split}, Ordered: true, Rows: int64(len(rows)), InMemory: true}
}

// CopyRows appends the rows of batch to rows, as values that outlive it.
func CopyRows(rows [][]value.Value, batch arrow.RecordBatch) [][]value.Value {
	for r := range int(batch.NumRows()) {
		row := make([]value.Value, batch.NumCols())
		for c := range row {
			row[c] = ValueAt(batch.Column(c), r)
			row[c].Text = strings.Clone(row[c].Text)
		}
		rows = append(rows, row)
	}
	return rows
}

// ReadRows returns all the rows of a small source.
func ReadRows(ctx context.Context, source Source) ([][]value.Value, error) {
	var rows [][]value.Value
	err := source.Each(ctx, func(batch arrow.RecordBatch) error {
		rows = CopyRows(rows, batch)
		return nil
	})
	return rows, err
}
