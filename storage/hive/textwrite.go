package hive

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/storage"
)

// textEncoder writes CSV or JSON Lines.
type textEncoder struct {
	Options
	out    io.Writer
	fields []storage.Field
	// members are the fields' names as JSON keys.
	members    [][]byte
	text, cell []byte
}

func newTextEncoder(out io.Writer, fields []storage.Field, options Options) (encoder, error) {
	if options.Compression == "gzip" {
		out = gzip.NewWriter(out)
	}
	e := &textEncoder{Options: options, out: out, fields: fields}
	for i, f := range fields {
		e.members = append(e.members, append(appendJSONString(nil, []byte(f.Name)), ':'))
		e.appendCSV(i, value.OfText(f.Name), value.LongText)
	}
	if e.Format != csvFormat || e.NoHeader {
		return e, nil
	}
	_, err := out.Write(e.text)
	return e, err
}

func (e *textEncoder) write(columns []arrow.Array, from, to int) error {
	appendField := e.appendJSON
	if e.Format == csvFormat {
		appendField = e.appendCSV
	}
	e.text = e.text[:0]
	for row := from; row < to; row++ {
		for i, column := range columns {
			appendField(i, storage.ValueAt(column, row), e.fields[i].Type)
		}
	}
	_, err := e.out.Write(e.text)
	return err
}

// appendCSV tells an empty text from NULL by its quotes, which encoding/csv cannot do.
func (e *textEncoder) appendCSV(i int, v value.Value, t value.Type) {
	if !v.Null {
		e.cell = AppendCell(e.cell[:0], v, t)
		if e.forSpreadsheet && !t.IsNumber() && !t.IsTemporal() {
			e.cell = defused(e.cell)
		}
		if e.needsQuotes(e.cell) {
			e.text = append(append(append(e.text, '"'), bytes.ReplaceAll(e.cell, []byte(`"`), []byte(`""`))...), '"')
		} else {
			e.text = append(e.text, e.cell...)
		}
	}
	if i < len(e.fields)-1 {
		e.text = append(e.text, e.Separator)
	} else {
		e.text = append(e.text, '\n')
	}
}

func (e *textEncoder) appendJSON(i int, v value.Value, t value.Type) {
	if i == 0 {
		e.text = append(e.text, '{')
	}
	switch {
	case v.Null && t.Kind == value.JSON: // null is a document, so NULL is no member at all.
	case v.Null:
		e.text = append(append(e.text, e.members[i]...), "null,"...)
	case t.IsNumber() || t.Kind == value.JSON:
		e.text = append(AppendCell(append(e.text, e.members[i]...), v, t), ',')
	default:
		e.cell = AppendCell(e.cell[:0], v, t)
		e.text = append(appendJSONString(append(e.text, e.members[i]...), e.cell), ',')
	}
	if i == len(e.fields)-1 {
		e.text = append(bytes.TrimSuffix(e.text, []byte(",")), "}\n"...)
	}
}

func appendJSONString(dst, text []byte) []byte {
	quoted, _ := json.Marshal(string(text)) // A string always has a JSON form.
	return append(dst, quoted...)
}

func (e *textEncoder) finish() error {
	if zipped, ok := e.out.(*gzip.Writer); ok {
		return zipped.Close()
	}
	return nil
}
