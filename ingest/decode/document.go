package decode

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/tabular"
	"bourse/storage/tabular/spelling"
)

// Document is a whole file, in any format, that has been read through once and found sound.
type Document struct {
	*Mapping
	// Records counts good and bad ones.
	Records int64
	// Unended is set if the file stops where its last record might go on.
	Unended bool

	file  *tabular.Records
	style spelling.Style
	key   *catalog.Key
}

// Record is a row of a document as it was written, and what keeps it from the table, if anything does.
type Record struct {
	Line  int64
	Text  string
	Fault error
	// Key is the primary key of a record with a fault, if that much can be read.
	Key []value.Value
}

// ErrEmpty refuses a document of no bytes.
var ErrEmpty = errors.New("the file is empty")

// Open reads a document to its end. Only the extension of its name counts. An error is a fault of all of it, which an
// option or a correction can mend.
func Open(ctx context.Context, content *io.SectionReader, name string, table *catalog.Table, options Options) (*Document, error) {
	if content.Size() == 0 {
		return nil, ErrEmpty
	}
	options.Expected = options.Expects(table)
	file, err := tabular.OpenRecords(ctx, content, name, options.Options)
	if err != nil {
		return nil, err
	}
	d := &Document{file: file, key: table.PrimaryKey()}
	switch {
	case file.Keyed && len(file.Names) == 0:
		d.Mapping, err = Listed(table, Writable(table, true))
	case file.Keyed:
		d.Mapping, err = byKeys(table, file.Names)
	case file.Headed:
		d.Mapping, err = options.Map(table, file.Names, len(file.Names))
	default:
		d.Mapping, err = options.Map(table, nil, len(file.Names))
	}
	if err != nil {
		return nil, err
	}
	var habits Habits
	err = file.Each(ctx, func(r tabular.Record) error {
		if d.Records, d.Unended = d.Records+1, r.Unended; r.Fault == nil {
			habits.Learn(d.Mapping, r.Cells)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	d.style = habits.Style(options.Style, file.UsualMark)
	return d, d.checkDoubts(ctx)
}

// weighedRecords is how many at the top decide whether a document needs an option.
const weighedRecords = 10_000

func (d *Document) checkDoubts(ctx context.Context) error {
	var doubts Doubts
	left := weighedRecords
	err := d.Each(ctx, func(r Record, _ []value.Value) error {
		doubts.Add(r.Line, r.Fault)
		if left--; left == 0 {
			return io.EOF
		}
		return nil
	})
	if err != nil && left > 0 {
		return err
	}
	return doubts.Err()
}

// Each gives visit every record, with its row unless it has a fault. The row is reused.
func (d *Document) Each(ctx context.Context, visit func(Record, []value.Value) error) error {
	row := make([]value.Value, len(d.Fields))
	return d.file.Each(ctx, func(r tabular.Record) error {
		switch {
		case r.Fault != nil:
		case r.Values != nil:
			r.Fault = d.convertTyped(r, row)
		default:
			r.Fault = d.Convert(r.Cells, &d.style, row)
		}
		record := Record{Line: r.Line, Text: r.Text, Fault: r.Fault}
		if r.Fault != nil && d.key != nil {
			record.Key = d.keyOf(r.Cells)
		}
		return visit(record, row)
	})
}

func (d *Document) keyOf(cells []string) []value.Value {
	key := make([]value.Value, len(d.key.Parts))
	for i, part := range d.key.Parts {
		at := slices.Index(d.Columns, part.Column)
		if at < 0 || d.Cells[at] >= len(cells) {
			return nil
		}
		var err error
		if key[i], err = Cell(cells[d.Cells[at]], &d.Fields[at], &d.style); err != nil {
			return nil
		}
	}
	return key
}

// convertTyped leaves text as it is, and reads a number with a point whatever the options say of text.
func (d *Document) convertTyped(r tabular.Record, row []value.Value) (err error) {
	exact := d.style
	exact.Mark = spelling.Point
	for i, cell := range d.Cells {
		from, to := d.file.Fields[cell].Type, &d.Fields[i]
		switch {
		case r.Values[cell].Null && to.NotNull:
			err = nullIn(to)
		case !r.Values[cell].Null && (to.Type.Kind == value.Text || to.Type.Kind == value.Binary):
			row[i], err = value.Store(r.Values[cell], from, to.Type, to.Name)
		case from.Kind == value.Text:
			row[i], err = Cell(r.Cells[cell], to, &d.style)
		default:
			row[i], err = Cell(r.Cells[cell], to, &exact)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Rows is all of a document. Batch has a row for each record without a fault.
type Rows struct {
	*Mapping
	Batch   arrow.RecordBatch
	Records []Record
}

// All decodes a document that is in memory.
func All(ctx context.Context, name string, content []byte, table *catalog.Table, options Options) (*Rows, error) {
	d, err := Open(ctx, io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))), name, table, options)
	if err != nil {
		return nil, err
	}
	rows, builder := &Rows{Mapping: d.Mapping}, storage.NewBuilder(d.Fields)
	err = d.Each(ctx, func(r Record, row []value.Value) error {
		if rows.Records = append(rows.Records, r); r.Fault == nil {
			builder.Append(row...)
		}
		return nil
	})
	rows.Batch = builder.Batch()
	return rows, err
}
