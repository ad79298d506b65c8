package hbase

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tsuna/gohbase/filter"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/hbase/client"
)

const keyEntry = ":key"

// mapped is the layout of another writer's table, whose key and cells are text. Its rows are those that have at
// least one of the mapped cells.
type mapped struct {
	fields   []storage.Field
	keyField int
	// columns holds each field's cell, and nothing for the key.
	columns []client.Column
}

func newMapped(d Definition, at connection) (*mapped, error) {
	entries := strings.Split(at.columns, ",")
	for i := range entries {
		entries[i] = strings.TrimSpace(entries[i])
	}
	if !slices.Contains(entries, keyEntry) {
		entries = slices.Insert(entries, 0, keyEntry)
	}
	m := &mapped{fields: d.Fields, keyField: slices.Index(entries, keyEntry), columns: make([]client.Column, len(entries))}
	for i, entry := range entries {
		if i == m.keyField {
			continue
		}
		family, qualifier, found := strings.Cut(entry, ":")
		switch {
		case entry == ":timestamp" || strings.Contains(entry, "#") || found && (qualifier == "" || strings.HasSuffix(qualifier, ".*")):
			return nil, sqlerr.Unsupported("the HBase column mapping '%.80s'", entry)
		case !found || family == "":
			return nil, badConnection("'%.80s' in columns is not family:qualifier", entry)
		}
		m.columns[i] = client.Column{Family: family, Qualifier: qualifier}
	}
	switch {
	case len(entries) != len(d.Fields):
		return nil, badConnection("columns has %d entries with the key, and the table has %d columns", len(entries), len(d.Fields))
	case len(d.Key) > 1:
		return nil, sqlerr.Unsupported("a key of several columns in an HBase table that is read in place")
	case d.Key[0].Field != m.keyField:
		return nil, badConnection("%s is column '%s', which must be the primary key", keyEntry, d.Fields[m.keyField].Name)
	}
	return m, nil
}

func (m *mapped) cells() []client.Column {
	return slices.Delete(slices.Clone(m.columns), m.keyField, m.keyField+1)
}

func (m *mapped) check(schema *client.Schema) error {
	for _, column := range m.cells() {
		if _, ok := schema.Families[column.Family]; !ok {
			return sqlerr.New(sqlerr.UnknownColumn, "it has no column family '%s'", column.Family)
		}
	}
	return nil
}

func (m *mapped) order() keyOrder { return m }

// parts has the key only if values sort as their bytes do. A number does not: 10 comes before 9, and 09 is 9 too.
func (m *mapped) parts() []KeyPart {
	t := m.fields[m.keyField].Type
	if t.Layout != value.Fixed && (t.Kind == value.Binary || t.Kind == value.Text && t.Collation.EqualIsBytes()) {
		return []KeyPart{{Field: m.keyField}}
	}
	return nil
}

func (m *mapped) span(_ int, v value.Value) (at, after string) { return v.Text, v.Text + "\x00" }

func (m *mapped) prefixes(string, bool) []string { return []string{""} }

func (m *mapped) reader(fields []int) (client.Query, decoder) {
	// Each row's first cell comes too, or a row would be lost if all the chosen cells are missing.
	wanted := filter.NewList(filter.MustPassOne, filter.NewFirstKeyOnlyFilter())
	for _, field := range fields {
		if field != m.keyField {
			qualifier := filter.NewBinaryComparator(filter.NewByteArrayComparable([]byte(m.columns[field].Qualifier)))
			wanted.AddFilters(filter.NewQualifierFilter(filter.NewCompareFilter(filter.Equal, qualifier)))
		}
	}
	return client.Query{Columns: m.cells(), Filter: wanted}, func(cells client.Cells, row []value.Value) (err error) {
		for i, field := range fields {
			if row[i], err = m.read(cells, field); err != nil {
				return fmt.Errorf("row %.200q: %w", cells.Row(), err)
			}
		}
		return nil
	}
}

func (m *mapped) read(cells client.Cells, field int) (value.Value, error) {
	f := &m.fields[field]
	data, found := cells.Row(), field == m.keyField
	if !found {
		data, found = findCell(cells, m.columns[field])
	}
	// ImportTsv writes an empty field as an empty cell.
	if !found || len(data) == 0 && f.Type.Kind != value.Text && f.Type.Kind != value.Binary {
		if f.NotNull {
			return value.NullValue, sqlerr.New(sqlerr.NullInRequired, "Column '%s' cannot be null", f.Name)
		}
		return value.NullValue, nil
	}
	text := value.OfText(viewAsText(data))
	v, err := value.Store(text, value.LongText, f.Type, f.Name)
	if err == nil && field == m.keyField && v.Text != text.Text && len(m.parts()) > 0 {
		// Cut short by its trailing spaces, the key would not be found where its value says.
		err = value.StoreError(value.TooLong, text, value.LongText, f.Type, f.Name)
	}
	return v, err
}

func findCell(cells client.Cells, column client.Column) ([]byte, bool) {
	for cell := range cells.All() {
		if string(cell.Qualifier) == column.Qualifier && string(cell.Family) == column.Family {
			return cell.Value, true
		}
	}
	return nil, false
}

func (m *mapped) spans(_ int, op string, v value.Value) ([]keySpan, bool) {
	return spansAround(op, v.Text, v.Text+"\x00"), true
}
func (m *mapped) sorted(int) bool                           { return true }
func (m *mapped) partLength(_ int, rest []byte) (int, bool) { return len(rest), true }
func (m *mapped) wholeKey(points []string) (string, bool) {
	return strings.Join(points, ""), len(points) == 1
}
func (m *mapped) cellOf(field int) (client.Column, bool) {
	return m.columns[field], field != m.keyField
}
func (m *mapped) timestampField() int                                       { return -1 }
func (m *mapped) otherKeys([]value.Value) []string                          { return nil }
func (m *mapped) cellSpans(int, string, value.Value) ([]client.Range, bool) { return nil, false }
func (m *mapped) encodeKey([]value.Value) (string, error) {
	return "", sqlerr.Unsupported("writing in place")
}
func (m *mapped) encodeRow([]value.Value) (encodedRow, error) {
	return encodedRow{}, sqlerr.Unsupported("writing in place")
}
