package message

import (
	"encoding/json"
	"fmt"
	"strings"

	"bourse/catalog"
	"bourse/ingest"
	"bourse/ingest/decode"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage/tabular/delimited"
	"bourse/storage/tabular/spelling"
)

// jsonDecoder reads messages of one object, an array of objects, or an object on each line.
type jsonDecoder struct {
	table   *catalog.Table
	options decode.Options
	objects *decode.Objects
	changes ingest.Changes
	// mappings and values hold the rows of one message until all of them have been read.
	mappings []*decode.Mapping
	values   []value.Value
	row      []value.Value
}

func newJSON(options decode.Options, table *catalog.Table) (Decoder, error) {
	if options.Columns != nil || options.Separator != 0 || options.Header != nil || options.Style.Mark == spelling.Comma {
		return nil, ingest.BadOption("The options columns, separator, header and decimal are for CSV: JSON's keys name the columns")
	}
	options.Style.PlainPoint = true
	return &jsonDecoder{
		table: table, options: options, objects: decode.NewObjects(table), row: make([]value.Value, len(table.Columns)),
	}, nil
}

func (d *jsonDecoder) Take() []ingest.Change { return d.changes.List() }

func (d *jsonDecoder) Decode(record int, _, message []byte) error {
	d.mappings, d.values = d.mappings[:0], d.values[:0]
	if err := d.read(textOf(message, d.options.Charset)); err != nil {
		return err
	}
	values := d.values
	for _, m := range d.mappings {
		d.changes.Add(record, d.table, ingest.Upsert, m.Columns, values[:len(m.Columns)])
		values = values[len(m.Columns):]
	}
	return nil
}

func (d *jsonDecoder) read(text string) error {
	if !d.options.Charset.Valid(text) {
		return d.options.Charset.Fault()
	}
	switch text = delimited.Trim(text); {
	case text == "":
		return nil
	case text[0] == '[':
		var elements []json.RawMessage
		if err := json.Unmarshal([]byte(text), &elements); err != nil {
			return sqlerr.New(sqlerr.InvalidJSON, "this is not valid JSON: %v", err)
		}
		for i, element := range elements {
			if err := d.readObject(string(element)); err != nil {
				return fmt.Errorf("element %d: %w", i+1, err)
			}
		}
		return nil
	}
	if first, _, several := strings.Cut(text, "\n"); !several || !json.Valid([]byte(first)) {
		return d.readObject(text)
	}
	for i, line := range strings.Split(text, "\n") {
		if line = delimited.Trim(line); line == "" {
			continue
		}
		if err := d.readObject(line); err != nil {
			return fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	return nil
}

func (d *jsonDecoder) readObject(object string) error {
	m, cells, err := d.objects.Cells(object)
	if err != nil {
		return err
	}
	for i, cell := range m.Cells {
		text, field, style := cells[cell], &m.Fields[i], &d.options.Style
		// JSON has a null of its own, so "" and "NULL" are texts.
		if field.Type.Kind == value.Text && style.Null == nil && style.IsNull(text) && d.objects.IsString(cell) {
			d.row[i], err = value.Store(value.OfText(text), value.LongText, field.Type, field.Name)
		} else {
			d.row[i], err = decode.Cell(text, field, style)
		}
		if err != nil {
			return err
		}
	}
	d.mappings, d.values = append(d.mappings, m), append(d.values, d.row[:len(m.Columns)]...)
	return nil
}
