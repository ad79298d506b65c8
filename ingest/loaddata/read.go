package loaddata

import (
	"context"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
)

// batchBytes ends a batch of long rows early.
const batchBytes = 16 << 20

// Read splits r into rows of fields, and converts each value to its field's type. A field that is NotNull takes no
// NULL, so leave that unset for an AUTO_INCREMENT column.
func Read(ctx context.Context, r io.Reader, format Format, fields []storage.Field, emit storage.Emit) error {
	if err := format.Check(); err != nil {
		return err
	}
	rows := &rowReader{format: format, fields: fields, row: make([]value.Value, len(fields)), line: format.IgnoreLines}
	if rows.encoding, _ = format.encoding(); rows.encoding != nil {
		r = rows.encoding.NewDecoder().Reader(r)
	}
	s := newSplitter(r, format)
	if !strings.EqualFold(format.CharacterSet, "binary") {
		s.take("\ufeff")
	}
	for skipped := int64(0); skipped < format.IgnoreLines && s.lineEnd != "" && s.has(1); skipped++ {
		s.skipLine()
	}
	return rows.readAll(ctx, s, emit)
}

// rowReader converts the fields of each line.
type rowReader struct {
	format     Format
	encoding   encoding.Encoding
	fields     []storage.Field
	row        []value.Value
	line       int64
	warnedOfCR bool
}

func (r *rowReader) readAll(ctx context.Context, s *splitter, emit storage.Emit) error {
	builder, size := storage.NewBuilder(r.fields), 0
	buffer := make([]span, 0, len(r.fields))
	for {
		spans, more := s.line(buffer, len(r.fields))
		if err := s.failure(); err != nil {
			return err
		}
		if len(spans) == 0 {
			return builder.Flush(emit)
		}
		r.line++
		if err := r.convert(string(s.text), spans, more); err != nil {
			return err
		}
		builder.Append(r.row...)
		if size += len(s.text); builder.Len() < storage.BatchRows && size < batchBytes {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := builder.Flush(emit); err != nil {
			return err
		}
		size = 0
	}
}

func (r *rowReader) convert(text string, spans []span, more bool) (err error) {
	r.noteCarriageReturn(text)
	for i := range r.fields {
		field := &r.fields[i]
		switch {
		case i >= len(spans):
			r.row[i] = emptyValue(field)
			err = r.tolerate(sqlerr.New(sqlerr.TooFewFields, "There is no field for column '%s'", field.Name))
		case spans[i].null && field.NotNull:
			r.row[i] = emptyValue(field)
			err = r.tolerate(sqlerr.New(sqlerr.NullLoadedInRequired, "Column '%s' cannot be NULL", field.Name))
		case spans[i].null:
			r.row[i] = value.NullValue
		default:
			r.row[i], err = r.store(text[spans[i].start:spans[i].end], field)
		}
		if err != nil {
			return err
		}
	}
	if more {
		return r.tolerate(sqlerr.New(sqlerr.TooManyFields, "There are more fields than the %d columns", len(r.fields)))
	}
	return nil
}

func (r *rowReader) store(text string, field *storage.Field) (value.Value, error) {
	text, valid := r.recode(text, field.Type.Kind)
	if !valid {
		return value.NullValue, r.place(sqlerr.New(sqlerr.InvalidCharacters,
			"Column '%s' gets invalid text: give the file's CHARACTER SET", field.Name))
	}
	stored, err := value.Store(value.OfText(text), value.LongText, field.Type, field.Name)
	if err == nil {
		return stored, nil
	}
	if field.Type.Kind == value.JSON {
		return stored, r.place(err)
	}
	if stored, _ = value.Convert(value.OfText(text), value.LongText, field.Type); stored.Null {
		stored = emptyValue(field)
	}
	return stored, r.tolerate(err)
}

// recode checks decoded text, and gives a binary column the bytes that the file had.
func (r *rowReader) recode(text string, kind value.Kind) (_ string, valid bool) {
	binary := kind == value.Binary || kind == value.Bit
	switch {
	case r.encoding == nil:
		return text, binary || utf8.ValidString(text)
	case binary:
		original, err := r.encoding.NewEncoder().String(text)
		return original, err == nil
	default:
		return text, !strings.ContainsRune(text, utf8.RuneError)
	}
}

// noteCarriageReturn warns, once, of a Windows file read with Unix line ends. MySQL too keeps the \r in the value.
func (r *rowReader) noteCarriageReturn(text string) {
	if !r.warnedOfCR && r.format.LinesTerminatedBy == "\n" && strings.HasSuffix(text, "\r") &&
		r.fields[len(r.fields)-1].Type.IsString() {
		r.warnedOfCR = true
		r.warn(sqlerr.New(sqlerr.Unknown,
			`A carriage return is kept in the last column; for a Windows file, use LINES TERMINATED BY '\r\n'`))
	}
}

func (r *rowReader) tolerate(fault error) error {
	if !r.format.Lenient {
		return r.place(fault)
	}
	r.warn(fault)
	return nil
}

func (r *rowReader) warn(fault error) {
	if r.format.Warn != nil {
		r.format.Warn(r.place(fault))
	}
}

func (r *rowReader) place(fault error) error {
	return sqlerr.New(sqlerr.CodeOf(fault), "%v (line %d)", fault, r.line)
}

// emptyValue is what IGNORE stores for want of a value. A date has none, so its row fails later.
func emptyValue(field *storage.Field) value.Value {
	if !field.NotNull {
		return value.NullValue
	}
	empty, _ := value.Convert(value.OfText(""), value.LongText, field.Type)
	return empty
}
