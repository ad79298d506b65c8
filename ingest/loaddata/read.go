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

// Read splits r into rows of fields, and converts each value to its field's type. A field that is NotNull takes no
// NULL, so leave that unset for an AUTO_INCREMENT column.
func Read(ctx context.Context, r io.Reader, format Format, fields []storage.Field, emit storage.Emit) error {
	if err := format.Check(); err != nil {
		return err
	}
	if encoding, _ := format.encoding(); encoding != nil {
		r = encoding.NewDecoder().Reader(r)
	}
	s := newSplitter(r, format)
	if !strings.EqualFold(format.CharacterSet, "binary") {
		s.take("\ufeff")
	}
	for skipped := int64(0); skipped < format.IgnoreLines && s.lineEnd != "" && s.has(1); skipped++ {
		s.skipLine()
	}
	watchCR := format.LinesTerminatedBy == "\n" && len(fields) > 0 && fields[len(fields)-1].Type.IsString()
	return (&loader{format: format, fields: fields, splitter: s, line: format.IgnoreLines, watchCR: watchCR}).load(ctx, emit)
}

// rowReader converts the fields of each line.
type rowReader struct {
	format   Format
	encoding encoding.Encoding
	fields   []storage.Field
	row      []value.Value
	// stored has the text that each value of row came from without a warning, or else "". Dates and codes come in runs.
	stored []string
	line   int64
}

func (r *rowReader) convert(text string, spans []span, more bool) (err error) {
	for i := range r.fields {
		field, above := &r.fields[i], r.stored[i]
		r.stored[i] = ""
		switch {
		case i >= len(spans):
			r.row[i] = emptyValue(field)
			err = r.tolerate(sqlerr.New(sqlerr.TooFewFields, "There is no field for column '%s'", field.Name))
		case spans[i].null && field.NotNull:
			r.row[i] = emptyValue(field)
			err = r.tolerate(sqlerr.New(sqlerr.NullLoadedInRequired, "Column '%s' cannot be NULL", field.Name))
		case spans[i].null:
			r.row[i] = value.NullValue
		case above != "" && above == text[spans[i].start:spans[i].end]:
			r.stored[i] = above
		default:
			err = r.store(text[spans[i].start:spans[i].end], i)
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

func (r *rowReader) store(given string, position int) (err error) {
	field, stored := &r.fields[position], &r.row[position]
	t := &field.Type
	text, valid := r.recode(given, t.Kind)
	if !valid {
		return r.place(sqlerr.New(sqlerr.InvalidCharacters, "Column '%s' gets invalid text: give the file's CHARACTER SET", field.Name))
	}
	if t.Kind == value.Text && int64(len(text)) <= t.Length && !strings.HasSuffix(text, " ") {
		*stored = value.OfText(text) // There is nothing to cut.
		return nil
	}
	if *stored, err = value.Store(value.OfText(text), value.LongText, *t, field.Name); err == nil {
		r.stored[position] = given
		return nil
	}
	if t.Kind == value.JSON {
		return r.place(err)
	}
	if *stored, _ = value.Convert(value.OfText(text), value.LongText, *t); stored.Null {
		*stored = emptyValue(field)
	}
	return r.tolerate(err)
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

func (r *rowReader) tolerate(fault error) error {
	if !r.format.Lenient {
		return r.place(fault)
	}
	r.warn(fault)
	return nil
}

func (r *rowReader) warn(fault error) { r.format.Warn(r.place(fault)) }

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
