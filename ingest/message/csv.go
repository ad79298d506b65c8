package message

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/ingest"
	"bourse/ingest/decode"
	"bourse/sqlerr"
	"bourse/storage/tabular/delimited"
)

// csvDecoder reads messages of one or more lines, whose fields fill the columns in order.
type csvDecoder struct {
	table   *catalog.Table
	options decode.Options
	// layouts differ in their widths. Only current holds rows, so that changes keeps the order of the messages.
	layouts []*layout
	current *layout
	// used are the names of the last layout that took a row.
	used    []string
	changes []ingest.Change
	cells   []string
}

var errBadQuote = errors.New("a quote is not closed where its field ends")

func newCSV(options decode.Options, table *catalog.Table) (Decoder, error) {
	options.Separator = cmp.Or(options.Separator, ',')
	options.Style.PlainPoint = options.Separator != ';' // Those who write 1,5 write 1.500 for fifteen hundred.
	d := &csvDecoder{table: table, options: options}
	if options.Columns != nil {
		return d, d.allow(options.Columns)
	}
	if err := d.allow(decode.Writable(table, true)); err != nil {
		return nil, err
	}
	if names := decode.Writable(table, false); len(names) > 0 {
		return d, d.allow(names)
	}
	return d, nil
}

// allow takes lines with those fields, unless their width has a meaning already.
func (d *csvDecoder) allow(names []string) error {
	if d.layoutOf(len(names)) != nil {
		return nil
	}
	l, err := newLayout(d.table, names, &d.options.Style)
	if err == nil {
		d.layouts, d.current = append(d.layouts, l), cmp.Or(d.current, l)
	}
	return err
}

func (d *csvDecoder) layoutOf(width int) *layout {
	if at := slices.IndexFunc(d.layouts, func(l *layout) bool { return len(l.names) == width }); at >= 0 {
		return d.layouts[at]
	}
	return nil
}

// Memory returns the columns that messages have filled, so that their fields keep their meaning if the table gains one.
func (d *csvDecoder) Memory() json.RawMessage {
	if d.options.Columns != nil {
		return nil
	}
	memory, _ := json.Marshal(d.used) // Strings always can be.
	return memory
}

// Recall passes over columns that the table no longer has.
func (d *csvDecoder) Recall(memory json.RawMessage) error {
	if d.options.Columns == nil && json.Unmarshal(memory, &d.used) == nil {
		if l, unfit := newLayout(d.table, d.used, &d.options.Style); unfit == nil {
			d.layouts, d.current = slices.Insert(d.layouts, 0, l), l
		}
	}
	return nil
}

func (d *csvDecoder) Take() []ingest.Change {
	changes := d.current.take(d.changes)
	d.changes = nil
	return changes
}

func (d *csvDecoder) Decode(record int, _, message []byte) error {
	text, first := textOf(message, d.options.Charset), d.current.rows
	if d.expectsHeader() || !d.current.addPlain(strings.TrimSuffix(text, "\n"), d.options.Separator) {
		d.current.truncate(first)
		var err error
		// An error may hold a part of the text for longer than the message lasts.
		if first, err = d.addLines(strings.Clone(text)); err != nil {
			d.current.truncate(first)
			return err
		}
	}
	if d.current.rows > first {
		d.used = d.current.names
		d.current.accept(first, record)
	}
	return nil
}

func (d *csvDecoder) expectsHeader() bool { return d.options.Header != nil && *d.options.Header }

// addLines returns the first row of the current layout that it has added.
func (d *csvDecoder) addLines(text string) (first int, err error) {
	first = d.current.rows
	if !d.options.Charset.Valid(text) {
		return first, d.options.Charset.Fault()
	}
	s := delimited.Scanner{Text: strings.TrimPrefix(text, "\ufeff"), Separator: d.options.Separator, Final: true}
	for s.Cells = d.cells; s.Next(); d.cells = s.Cells {
		if delimited.Trim(s.Record.Text) == "" {
			continue
		}
		if l := d.layoutOf(len(s.Cells)); l != nil && l != d.current && d.current.rows == first {
			d.changes, d.current, first = d.current.take(d.changes), l, 0
		}
		if err = d.addLine(&s.Record); err != nil && (s.Line > 1 || s.At < len(s.Text)) {
			return first, fmt.Errorf("line %d: %w", s.Line, err)
		} else if err != nil {
			return first, err
		}
	}
	return first, nil
}

func (d *csvDecoder) addLine(line *delimited.Record) error {
	l := d.current
	switch {
	case line.BadQuote:
		return errBadQuote
	case len(line.Cells) != len(l.names):
		return sqlerr.New(sqlerr.ValueCount, "expected %d fields, but found %d", len(l.names), len(line.Cells))
	case d.expectsHeader() && line.Line == 1 && l.isHeader(line.Cells):
		return nil
	default:
		return l.add(line.Cells)
	}
}
