package cdc

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/ingest"
	"bourse/ingest/upstream"
	"bourse/plan/value"
	"bourse/sqlerr"
)

type operation int

const (
	insert operation = iota
	update
	remove
	truncate
)

// event is what one message says, in any format.
type event struct {
	operation               operation
	database, schema, table string
	// rows has a single empty one for truncate.
	rows []rowChange
	// convert reads a field that is not null.
	convert func(name string, field json.RawMessage, column *catalog.Column) (value.Value, error)
	// fault counts only if the source takes the event's table.
	fault error
}

// rowChange has a row as it was and as it is, and the message's key.
type rowChange struct{ before, after, key image }

// image is a row's fields, unread so that no number passes through a float. An absent field is not a null one.
type image map[string]json.RawMessage

func isNull(field json.RawMessage) bool { return len(field) == 0 || string(field) == "null" }

// textOf returns a string's content, and anything else as it is written.
func textOf(field json.RawMessage) (text string) {
	switch {
	case isNull(field):
		return ""
	case field[0] != '"':
		return string(field)
	case bytes.IndexByte(field, '\\') < 0:
		return string(field[1 : len(field)-1])
	}
	_ = json.Unmarshal(field, &text) // It was checked with its message.
	return text
}

// unpack reads JSON, and words a failure without Go's types.
func unpack[T any](data []byte, into *T, format string) error {
	err := json.Unmarshal(data, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("not a %s message: unexpected %s", format, strings.TrimSuffix(wrong.Value+" in "+wrong.Field, " in "))
	}
	if err != nil {
		return fmt.Errorf("the message is not JSON: %w", err)
	}
	return nil
}

type write struct {
	table   *catalog.Table
	action  ingest.Action
	columns []int
	row     []value.Value
}

type layoutKey struct {
	table int64
	names string
}

// filling returns the columns of table that an image fills, and the field that fills each.
func (d *Decoder) filling(row image, table *catalog.Table) (columns []int, fields []string) {
	names := slices.Sorted(maps.Keys(row))
	key := layoutKey{table.ID, strings.Join(names, "\x00")}
	matched := d.layouts[key]
	if len(matched) != len(names) {
		if matched = upstream.Match(table, names); len(d.layouts) >= maxCached {
			clear(d.layouts)
		}
		d.layouts[key] = matched
	}
	for i, column := range matched {
		if column >= 0 {
			columns, fields = append(columns, column), append(fields, names[i])
		}
	}
	return columns, fields
}

func (e *event) values(row image, table *catalog.Table, columns []int, fields []string) (values []value.Value, err error) {
	values = slices.Repeat([]value.Value{value.NullValue}, len(columns))
	for i, name := range fields {
		if isNull(row[name]) {
			continue
		}
		if values[i], err = e.convert(name, row[name], &table.Columns[columns[i]]); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// keyOf returns the primary key in an image, or nothing if a part of it is absent or null.
func (d *Decoder) keyOf(e *event, row image, table *catalog.Table) (columns []int, key []value.Value, err error) {
	filled, fields := d.filling(row, table)
	var names []string
	for _, at := range upstream.KeyIn(table, filled) {
		if isNull(row[fields[at]]) {
			return nil, nil, nil
		}
		columns, names = append(columns, filled[at]), append(names, fields[at])
	}
	key, err = e.values(row, table, columns, names)
	return columns, key, err
}

func (d *Decoder) writesOf(e *event, row rowChange, table *catalog.Table) ([]write, error) {
	switch {
	case e.operation == truncate:
		return []write{{table: table, action: ingest.Truncate}}, nil
	case e.operation == remove && table.PrimaryKey() != nil:
		for _, old := range []image{row.before, row.key} {
			if columns, key, err := d.keyOf(e, old, table); columns != nil || err != nil {
				return []write{{table, ingest.Delete, columns, key}}, err
			}
		}
		return nil, lacksKey(table)
	case e.operation == remove:
		w, err := d.writeOf(e, row.before, table, ingest.Delete)
		return []write{w}, err
	}
	w, err := d.writeOf(e, row.after, table, ingest.Upsert)
	if err != nil || e.operation == insert {
		return []write{w}, err
	}
	if table.PrimaryKey() != nil {
		return d.updateByKey(e, row, w)
	}
	old, err := d.writeOf(e, row.before, table, ingest.Update)
	if !slices.Equal(old.columns, w.columns) && (err == nil || len(row.before) == 0) {
		err = sqlerr.New(sqlerr.WrongColumnValue, "'%s' has no primary key, so an update needs the whole row as it was", table.Label())
	}
	w.action = ingest.Update
	return []write{old, w}, err
}

func (d *Decoder) writeOf(e *event, row image, table *catalog.Table, action ingest.Action) (write, error) {
	columns, fields := d.filling(row, table)
	if columns == nil {
		return write{}, sqlerr.New(sqlerr.UnknownColumn, "The message has no row with a column of '%s'", table.Label())
	}
	values, err := e.values(row, table, columns, fields)
	return write{table, action, columns, values}, err
}

// updateByKey moves the row if its key has changed. A key that only the old image has is unchanged.
func (d *Decoder) updateByKey(e *event, row rowChange, w write) ([]write, error) {
	columns, oldKey, err := d.keyOf(e, row.before, w.table)
	if err != nil {
		return nil, err
	}
	old := slices.Clone(w.row)
	for i, column := range columns {
		if at := slices.Index(w.columns, column); at >= 0 {
			old[at] = oldKey[i]
		} else {
			w.columns, w.row, old = append(w.columns, column), append(w.row, oldKey[i]), append(old, oldKey[i])
		}
	}
	switch {
	case upstream.KeyIn(w.table, w.columns) == nil:
		return nil, lacksKey(w.table)
	case slices.Equal(old, w.row):
		return []write{w}, nil
	default:
		return []write{{w.table, ingest.Update, w.columns, old}, {w.table, ingest.Update, w.columns, w.row}}, nil
	}
}

func lacksKey(table *catalog.Table) error {
	return sqlerr.New(sqlerr.WrongColumnValue, "The message lacks the primary key of '%s', so its row cannot be found", table.Label())
}
