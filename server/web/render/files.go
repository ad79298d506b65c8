package render

import (
	"fmt"
	"io"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/ipc"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/hive"
)

// exported is a format that exports have too.
type exported struct{ hive.Stream }

func (exported) Close() {}

func startCSV(out io.Writer, fields []storage.Field, options Options) (Encoder, error) {
	if options.Download && !options.Raw {
		if _, err := io.WriteString(out, "\uFEFF"); err != nil {
			return nil, err
		}
	}
	stream, err := hive.NewCSVStream(out, withBitsAsNumbers(fields), !options.Raw)
	return exported{stream}, err
}

// withBitsAsNumbers is for formats of text, where a BIT would be raw bytes.
func withBitsAsNumbers(fields []storage.Field) []storage.Field {
	fields = slices.Clone(fields)
	for i, field := range fields {
		if field.Type.Kind == value.Bit {
			fields[i].Type = value.BigUnsigned
		}
	}
	return fields
}

// startParquet numbers the columns that share a name, which its readers could not tell apart.
func startParquet(out io.Writer, fields []storage.Field, _ Options) (Encoder, error) {
	fields = slices.Clone(fields)
	taken := map[string]bool{}
	for i, field := range fields {
		for n := 2; taken[fields[i].Name]; n++ {
			fields[i].Name = fmt.Sprint(field.Name, "_", n)
		}
		taken[fields[i].Name] = true
	}
	stream, err := hive.NewParquetStream(out, fields)
	return exported{stream}, err
}

// arrowEncoder sends batches as they are, but gives TIME's microseconds their unit.
type arrowEncoder struct {
	schema *arrow.Schema
	stream *ipc.Writer
}

func startArrow(out io.Writer, fields []storage.Field, _ Options) (Encoder, error) {
	columns := storage.Schema(fields).Fields()
	for i, field := range fields {
		if field.Type.Kind == value.Time {
			columns[i].Type = arrow.FixedWidthTypes.Duration_us
		}
	}
	schema := arrow.NewSchema(columns, nil)
	return arrowEncoder{schema, ipc.NewWriter(out, ipc.WithSchema(schema))}, nil
}

func (e arrowEncoder) Write(batch arrow.RecordBatch) error {
	columns := make([]arrow.Array, batch.NumCols())
	for i, column := range batch.Columns() {
		own := column.Data()
		data := array.NewData(e.schema.Field(i).Type, own.Len(), own.Buffers(), nil, own.NullN(), own.Offset())
		columns[i] = array.MakeFromData(data)
		data.Release()
	}
	renamed := array.NewRecordBatch(e.schema, columns, batch.NumRows())
	defer renamed.Release()
	for _, column := range columns {
		column.Release()
	}
	return e.stream.Write(renamed)
}

func (e arrowEncoder) Finish() error { return e.stream.Close() }

func (arrowEncoder) Close() {}
