package tabular

import (
	"context"
	"io"
	"strconv"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/tabular/spelling"
)

// Record is a row of a file, or something that should have been one.
type Record struct {
	Line int64
	Text string
	// Cells are trimmed. With a Fault there may be any number of them.
	Cells []string
	// Values are the cells of a file that has types of its own.
	Values []value.Value
	Fault  error
	// Unended is set if the file stops where the record might go on.
	Unended bool
}

// Records is a file for a caller that has its own types, and its own use for bad records.
type Records struct {
	// Names has one for each cell. Headed is set if the file gave them, and Keyed if each record names its own.
	Names         []string
	Headed, Keyed bool
	// UsualMark is the decimal mark to read 1.234 with, if no other number shows one.
	UsualMark spelling.Mark
	// Fields has the types of a record's Values.
	Fields []storage.Field

	parts []part
}

// OpenRecords finds the layout of a file. Only the extension of its name counts.
func OpenRecords(ctx context.Context, content *io.SectionReader, name string, options Options) (*Records, error) {
	format, err := options.FormatOf(name, content)
	if err != nil {
		return nil, err
	}
	if format == "parquet" {
		source, err := openParquet(ctx, content)
		return typedRecords(source), err
	}
	g, err := gridOf(ctx, content, format, options)
	if err != nil {
		return nil, err
	}
	return &Records{Names: g.names, Headed: g.headed, Keyed: g.keyed, UsualMark: g.usualMark, parts: g.parts}, nil
}

// Each gives visit every record in order. Their slices are reused.
func (r *Records) Each(ctx context.Context, visit func(Record) error) (err error) {
	defer damagedOnPanic("file", &err)
	for _, p := range r.parts {
		if err := p(ctx, visit); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func typedRecords(source storage.Source) *Records {
	records := &Records{Headed: true, UsualMark: spelling.Point, Fields: source.Fields}
	for _, f := range source.Fields {
		records.Names = append(records.Names, f.Name)
	}
	records.parts = []part{func(ctx context.Context, visit visitor) error {
		r := Record{Cells: make([]string, len(source.Fields))}
		return source.Each(ctx, func(batch arrow.RecordBatch) error {
			for _, r.Values = range storage.CopyRows(nil, batch) {
				for i, v := range r.Values {
					r.Cells[i] = cellOf(v, source.Fields[i].Type)
				}
				r.Line, r.Text = r.Line+1, strings.Join(r.Cells, ",")
				if err := visit(r); err != nil {
					return err
				}
			}
			return nil
		})
	}}
	return records
}

func cellOf(v value.Value, t value.Type) string {
	switch {
	case v.Null:
		return ""
	case t.Kind == value.Float:
		return strconv.FormatFloat(v.Float, 'g', -1, 32) // MySQL's text of a FLOAT has only six digits.
	default:
		return strings.TrimSpace(value.Format(v, t))
	}
}
