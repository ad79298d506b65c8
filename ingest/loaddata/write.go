package loaddata

import (
	"cmp"
	"io"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
)

// Write writes the rows of batch as SELECT … INTO OUTFILE does, so that Read in the same format gives them back.
func Write(w io.Writer, format Format, batch arrow.RecordBatch, fields []storage.Field) error {
	if err := format.Check(); err != nil {
		return err
	}
	out := newRowWriter(format)
	for row := range int(batch.NumRows()) {
		out.text = append(out.text, format.LinesStartingBy...)
		for i := range fields {
			if i > 0 {
				out.text = append(out.text, format.FieldsTerminatedBy...)
			}
			out.field(storage.ValueAt(batch.Column(i), row), &fields[i].Type)
		}
		out.text = append(out.text, cmp.Or(format.LinesTerminatedBy, format.FieldsTerminatedBy)...)
	}
	if encoding, _ := format.encoding(); encoding != nil {
		var err error
		if out.text, err = encoding.NewEncoder().Bytes(out.text); err != nil {
			return sqlerr.New(sqlerr.InvalidCharacters, "A value cannot be written in character set %s", format.CharacterSet)
		}
	}
	_, err := w.Write(out.text)
	return err
}

type rowWriter struct {
	Format
	text, scratch []byte
	escaped       [256]bool
}

func newRowWriter(f Format) *rowWriter {
	w := &rowWriter{Format: f}
	if f.EscapedBy == "" {
		return w
	}
	for _, clause := range []string{"\x00", f.EscapedBy, f.LinesTerminatedBy, cmp.Or(f.EnclosedBy, f.FieldsTerminatedBy)} {
		if clause != "" {
			w.escaped[clause[0]] = true
		}
	}
	if f.EscapedBy == f.EnclosedBy { // Read then takes nothing but a doubled quote as an escape.
		w.escaped = [256]bool{}
		w.escaped[f.EscapedBy[0]] = true
	}
	return w
}

func (w *rowWriter) field(v value.Value, t *value.Type) {
	switch {
	case v.Null && (w.EscapedBy == "" || w.EscapedBy == w.EnclosedBy):
		w.text = append(w.text, "NULL"...)
		return
	case v.Null:
		w.text = append(w.text, w.EscapedBy[0], 'N')
		return
	}
	quote := w.EnclosedBy
	if w.OptionallyEnclosed && t.IsNumber() {
		quote = ""
	}
	w.text = append(w.text, quote...)
	w.scratch = value.AppendText(w.scratch[:0], v, *t)
	for _, c := range w.scratch {
		if w.escaped[c] {
			w.text = append(w.text, w.EscapedBy[0])
			if c == 0 {
				c = '0'
			}
		}
		w.text = append(w.text, c)
	}
	w.text = append(w.text, quote...)
}
