package hbase

import (
	"slices"
	"sync"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/hbase/client"
	"bourse/storage/hbase/foreign"
)

// mapped is the layout of another writer's table. Its rows are those that have a cell in a mapped column or family,
// or, if it is Phoenix's or maps only its key, any cell.
type mapped struct {
	definition Definition
	table      client.Name
	lenient    bool
	// entries and columns have an element for each field.
	entries []entry
	columns []mappedColumn
	key     *mappedKey
	// phoenix is nil for a table that is not Phoenix's.
	phoenix *phoenixTable
	// unwritable says why no row can be written, or is nil.
	unwritable func() error
}

// mappedColumn converts the values of a cell or of the timestamp, or those of a group.
type mappedColumn struct {
	codec foreign.Codec
	group *groupCodec
}

func newMapped(d Definition, at connection) (*mapped, error) {
	entries, err := at.entries(d)
	if err != nil {
		return nil, err
	}
	m := &mapped{definition: d, table: at.table, lenient: at.lenient, entries: entries, columns: make([]mappedColumn, len(entries))}
	m.unwritable = sync.OnceValue(func() error { return overlap(entries, &d) })
	for i, e := range entries {
		switch field := d.Fields[i]; e.place {
		case inCell:
			m.columns[i].codec, err = foreign.New(at.encodingOf(e.suffix), foreign.Column{Field: field})
		case inTimestamp:
			m.columns[i].codec, err = newTimestampCodec(field)
		case inGroup:
			m.columns[i].group, err = newGroupCodec(field, e, at.mapping)
		}
		if err != nil {
			return nil, err
		}
	}
	if at.isPhoenix() {
		if m.phoenix, err = newPhoenixTable(entries, at.mapping); err != nil {
			return nil, err
		}
	}
	m.key, err = newMappedKey(d, entries, at)
	return m, err
}

func newTimestampCodec(field storage.Field) (foreign.Codec, error) {
	if t := field.Type; !t.HasDate() && (t.Kind != value.Int || t.Size < value.BigInt.Size) {
		return nil, badConnection(":timestamp is column '%s', which must be a BIGINT, DATETIME or TIMESTAMP", field.Name)
	}
	return foreign.New(foreign.Binary, foreign.Column{Field: field})
}

func (m *mapped) check(schema *client.Schema) error {
	for _, e := range m.entries {
		if _, ok := schema.Families[e.Family]; !ok && e.Family != "" {
			return sqlerr.New(sqlerr.UnknownColumn, "it has no column family '%s'", e.Family)
		}
	}
	if m.phoenix != nil {
		return checkPhoenixSchema(schema)
	}
	return nil
}

func (m *mapped) order() keyOrder { return m.key }

func (m *mapped) cellOf(field int) (client.Column, bool) {
	return m.entries[field].Column, m.entries[field].place == inCell
}

func (m *mapped) cellSpans(field int, op string, v value.Value) ([]client.Range, bool) {
	if m.entries[field].place != inCell {
		return nil, false
	}
	extents, ok := m.columns[field].codec.Match(op, v)
	var spans []keySpan
	for _, extent := range extents {
		spans = appendSpan(spans, extent, nextAfter)
	}
	return rangesOf(spans), ok
}

func (m *mapped) timestampField() int {
	return slices.IndexFunc(m.entries, func(e entry) bool { return e.place == inTimestamp })
}

func (m *mapped) encodeKey(row []value.Value) (string, error) { return m.key.encode(row) }

func (m *mapped) otherKeys(row []value.Value) []string { return m.key.others(row) }

func (m *mapped) encodeRow(row []value.Value) (out encodedRow, err error) {
	if err := m.unwritable(); err != nil {
		return out, err
	}
	if out.key, err = m.key.encode(row); err != nil {
		return out, err
	}
	for field := range m.entries {
		if err := m.encodeField(&out, field, row[field]); err != nil {
			return out, err
		}
	}
	if m.phoenix != nil {
		out.cells = m.phoenix.appendMarker(out.cells, out.key)
	}
	return out, nil
}

func (m *mapped) encodeField(out *encodedRow, field int, v value.Value) (err error) {
	switch e := &m.entries[field]; {
	case e.place == inGroup:
		out.cells, err = m.columns[field].group.appendCells(out.cells, out.key, v)
	case e.place == inCell && !v.Null:
		var data []byte
		data, err = m.columns[field].codec.Append(nil, v)
		if f := &m.definition.Fields[field]; err == nil && f.NotNull && m.readsAsNull(data, &f.Type) {
			return sqlerr.New(sqlerr.NullInRequired, "Column '%s' cannot be null, which an empty value is too in this encoding", f.Name)
		}
		out.cells = out.cells.Append(out.key, e.Family, e.Qualifier, data)
	}
	return err
}
