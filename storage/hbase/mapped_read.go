package hbase

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/tsuna/gohbase/filter"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/hbase/client"
)

func (m *mapped) reader(fields []int) (client.Query, decoder) {
	r := &rowReader{mapped: m, fields: fields, key: m.key.newReader(), data: make([][]byte, len(fields)), slots: map[string][]int{}}
	for i, field := range fields {
		if e := m.entries[field]; e.place == inCell {
			r.slots[e.Qualifier] = append(r.slots[e.Qualifier], i)
		}
	}
	return m.query(fields), r.decode
}

func (m *mapped) query(fields []int) (query client.Query) {
	chosenAll := m.phoenix == nil
	for field, e := range m.entries {
		switch {
		case m.phoenix != nil:
		case e.place == inCell:
			query.Columns, chosenAll = append(query.Columns, e.Column), chosenAll && slices.Contains(fields, field)
		case e.place == inGroup:
			if chosenAll = false; !slices.Contains(query.Families, e.Family) {
				query.Families = append(query.Families, e.Family)
			}
		}
	}
	if chosenAll && len(query.Columns) > 0 || slices.ContainsFunc(fields, func(f int) bool { return m.entries[f].place == inTimestamp }) {
		return query
	}
	// Each row's first cell comes too, or a row would be lost if all the chosen cells are missing.
	wanted := filter.NewList(filter.MustPassOne, filter.NewFirstKeyOnlyFilter())
	for _, field := range fields {
		switch e := m.entries[field]; {
		case e.place == inCell:
			wanted.AddFilters(qualifierIs(e.Qualifier))
		case e.place == inGroup && e.Qualifier == "":
			family := filter.NewBinaryComparator(filter.NewByteArrayComparable([]byte(e.Family)))
			wanted.AddFilters(filter.NewFamilyFilter(filter.NewCompareFilter(filter.Equal, family)))
		case e.place == inGroup:
			prefix := filter.NewBinaryPrefixComparator(filter.NewByteArrayComparable([]byte(e.Qualifier)))
			wanted.AddFilters(filter.NewQualifierFilter(filter.NewCompareFilter(filter.Equal, prefix)))
		}
	}
	if m.phoenix != nil && slices.ContainsFunc(fields, func(f int) bool { return m.entries[f].place != inKey }) {
		for _, sign := range m.phoenix.signs {
			wanted.AddFilters(qualifierIs(sign))
		}
	}
	query.Filter = wanted
	return query
}

func qualifierIs(qualifier string) filter.Filter {
	name := filter.NewBinaryComparator(filter.NewByteArrayComparable([]byte(qualifier)))
	return filter.NewQualifierFilter(filter.NewCompareFilter(filter.Equal, name))
}

// rowReader decodes chosen fields of a mapped table, for one goroutine.
type rowReader struct {
	*mapped
	fields []int
	key    *keyReader
	// slots gives the positions in fields of the columns with a qualifier.
	slots map[string][]int
	// data has the row's cell for each position, or nil, and newest its latest timestamp.
	data   [][]byte
	newest int64
	// rounded has the fields that have had their warning.
	rounded []int
}

func (r *rowReader) decode(cells client.Cells, row []value.Value) error {
	if err := r.decodeFields(cells, row); err != nil {
		return fmt.Errorf("row %.200q: %w", cells.Row(), err)
	}
	return nil
}

func (r *rowReader) decodeFields(cells client.Cells, row []value.Value) (err error) {
	if err := r.takeCells(cells); err != nil {
		return err
	}
	if err := r.key.split(cells.Row()); err != nil {
		return err
	}
	if rewriting := r.definition.Rewriting; rewriting != nil && rewriting() {
		if err := r.key.requireOwn(cells.Row()); err != nil {
			return err
		}
	}
	for i, field := range r.fields {
		f := &r.definition.Fields[field]
		if row[i], err = r.read(cells, i, f); err == nil && row[i].Null && f.NotNull {
			return sqlerr.New(sqlerr.NullInRequired, "Column '%s' cannot be null", f.Name)
		}
		if err != nil && (!r.lenient || f.NotNull || r.entries[field].place == inKey) {
			return err
		}
		if err != nil {
			row[i] = value.NullValue
			r.warn(cells.Row(), field, err)
		}
	}
	return nil
}

func (r *rowReader) takeCells(cells client.Cells) error {
	clear(r.data)
	r.newest = math.MinInt64
	for cell := range cells.All() {
		r.newest = max(r.newest, cell.Timestamp)
		for _, i := range r.slots[string(cell.Qualifier)] {
			if r.data[i] == nil && r.entries[r.fields[i]].Family == string(cell.Family) {
				r.data[i] = cell.Value
			}
		}
		if r.phoenix != nil {
			if err := r.phoenix.checkCell(cell); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *rowReader) read(cells client.Cells, position int, f *storage.Field) (value.Value, error) {
	field, data := r.fields[position], r.data[position]
	switch column := r.columns[field]; r.entries[field].place {
	case inKey:
		return r.key.read(field)
	case inGroup:
		return column.group.read(cells)
	case inTimestamp:
		return column.codec.Decode(binary.BigEndian.AppendUint64(nil, uint64(r.newest)))
	default:
		if data == nil || r.readsAsNull(data, &f.Type) {
			return value.NullValue, nil
		}
		return r.decodeCell(cells, field, data)
	}
}

func (m *mapped) readsAsNull(cell []byte, t *value.Type) bool {
	return len(cell) == 0 && (m.phoenix != nil || !hasEmptyValue(t))
}

// hasEmptyValue is false of the types in which no bytes are NULL, as ImportTsv writes an empty field.
func hasEmptyValue(t *value.Type) bool { return t.Kind == value.Text || t.Kind == value.Binary }

func (r *rowReader) warn(key []byte, field int, cause error) {
	if d := &r.definition; d.Warn != nil {
		d.Warn(field, sqlerr.New(sqlerr.CodeOf(cause), "Table '%s' (HBase table '%s'): row %.200q: %v; read as NULL", d.Label, r.table, key, cause))
	}
}
