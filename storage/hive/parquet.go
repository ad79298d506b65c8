package hive

import (
	"fmt"
	"io"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/compress"
	"github.com/apache/arrow-go/v18/parquet/pqarrow"

	"bourse/plan/value"
	"bourse/storage"
)

// A row group is held in memory until it ends.
const (
	groupRows  = 128 << 10
	groupBytes = 64 << 20
)

var codecs = map[string]compress.Compression{
	"none": compress.Codecs.Uncompressed, "snappy": compress.Codecs.Snappy, "gzip": compress.Codecs.Gzip, "zstd": compress.Codecs.Zstd,
}

type parquetEncoder struct {
	fields []storage.Field
	schema *arrow.Schema
	file   *pqarrow.FileWriter
	// rows and bytes are those of the open row group.
	rows, bytes int64
}

func newParquetEncoder(out io.Writer, fields []storage.Field, options Options) (_ encoder, err error) {
	defer failOnPanic(&err)
	written := slices.Clone(fields)
	for i, f := range fields {
		if f.Type.Kind == value.Time { // Parquet's TIME ends at 24 hours, and Spark cannot read it.
			written[i].Type = value.LongText
		}
	}
	e := &parquetEncoder{fields: fields, schema: storage.Schema(written)}
	properties := parquet.NewWriterProperties(parquet.WithCompression(codecs[options.Compression]))
	e.file, err = pqarrow.NewFileWriter(e.schema, out, properties, pqarrow.DefaultWriterProps())
	return e, err
}

func (e *parquetEncoder) write(columns []arrow.Array, from, to int) (err error) {
	defer failOnPanic(&err)
	own := make([]arrow.Array, len(columns))
	for i, column := range columns {
		if own[i], err = copyOf(column, from, to, e.fields[i].Type); err != nil {
			return err
		}
	}
	if e.rows >= groupRows || e.bytes >= groupBytes {
		e.file.NewBufferedRowGroup()
		e.rows, e.bytes = 0, 0
	}
	e.rows += int64(to - from)
	for _, column := range own {
		e.bytes += int64(column.Data().SizeInBytes())
	}
	return e.file.WriteBuffered(array.NewRecordBatch(e.schema, own, int64(to-from)))
}

// copyOf takes rows out of DuckDB's memory, which is freed before the library has done with their least and greatest.
func copyOf(column arrow.Array, from, to int, t value.Type) (arrow.Array, error) {
	rows := array.NewSlice(column, int64(from), int64(to))
	defer rows.Release()
	if t.Kind == value.Time {
		return converted(rows, t, value.LongText)
	}
	return array.Concatenate([]arrow.Array{rows}, memory.DefaultAllocator)
}

func (e *parquetEncoder) finish() (err error) {
	defer failOnPanic(&err)
	return e.file.Close()
}

// failOnPanic is for a full disk, which the library reports so in places.
func failOnPanic(err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("cannot write Parquet: %v", fault)
	}
}
