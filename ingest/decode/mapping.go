// Package decode turns the fields of records, and whole documents, into rows for a table.
package decode

import (
	"fmt"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/tabular/delimited"
	"bourse/storage/tabular/spelling"
)

// Mapping says which cell of a record fills which column. Its columns are in the table's order.
type Mapping struct {
	Columns, Cells []int
	Fields         []storage.Field
}

// Writable returns the names of the columns that a record can fill. With own unset, it leaves out AUTO_INCREMENT.
func Writable(table *catalog.Table, own bool) (names []string) {
	for _, c := range table.Visible() {
		if c.Generated == "" && (own || !c.AutoIncrement) {
			names = append(names, c.Name)
		}
	}
	return names
}

func isOptional(c catalog.Column) bool {
	return c.Default != "" || c.AutoIncrement || c.Generated != ""
}

// Listed fills the columns that names lists, in the order of the cells.
func Listed(table *catalog.Table, names []string) (*Mapping, error) {
	cellOf := map[int]int{}
	for cell, name := range names {
		column := table.ColumnNamed(name)
		_, twice := cellOf[column]
		switch {
		case name == "":
			continue
		case column < 0:
			return nil, sqlerr.New(sqlerr.UnknownColumn, "Table '%s' has no column '%s'", table.Label(), name)
		case twice:
			return nil, sqlerr.New(sqlerr.ColumnSpecifiedTwice, "Column '%s' is named twice", name)
		case table.Columns[column].Generated != "":
			return nil, sqlerr.New(sqlerr.GeneratedColumnValue, "Column '%s' is generated, so it takes no value", name)
		}
		cellOf[column] = cell
	}
	m := &Mapping{}
	for column, c := range table.Visible() {
		if cell, filled := cellOf[column]; filled {
			m.Columns, m.Cells = append(m.Columns, column), append(m.Cells, cell)
			m.Fields = append(m.Fields, storage.Field{Name: c.Name, Type: c.Type, NotNull: c.NotNull && !c.AutoIncrement})
		} else if c.NotNull && !isOptional(c) {
			return nil, sqlerr.New(sqlerr.NoDefault, "No field fills column '%s', which has no default", c.Name)
		}
	}
	if m.Columns == nil {
		return nil, sqlerr.New(sqlerr.WrongArguments, "No field fills a column of '%s'", table.Label())
	}
	return m, nil
}

// columnsNamed returns the column for each name of a header, or "". It matches exactly where it can, and otherwise by
// letters and digits.
func columnsNamed(table *catalog.Table, header []string) []string {
	names, columns := make([]string, len(header)), Writable(table, true)
	for cell, name := range header {
		if at := slices.IndexFunc(columns, func(c string) bool { return strings.EqualFold(c, name) }); at >= 0 {
			names[cell] = columns[at]
		}
	}
	columns = slices.DeleteFunc(columns, func(c string) bool { return slices.Contains(names, c) })
	for cell, name := range header {
		if name == "" {
			name = fmt.Sprint("column_", cell+1) // as bourse load calls it
		} else if table.ColumnNamed(name) >= 0 {
			continue
		}
		key := delimited.NameKey(name)
		if at := slices.IndexFunc(columns, func(c string) bool { return delimited.NameKey(c) == key }); at >= 0 {
			names[cell] = columns[at]
		}
	}
	return names
}

// ByHeader fills the columns that a header names.
func ByHeader(table *catalog.Table, header []string) (*Mapping, error) {
	names, unknown := columnsNamed(table, header), ""
	for cell, name := range header {
		if names[cell] == "" && name != "" && table.ColumnNamed(name) < 0 {
			unknown = name
		}
	}
	// A field without a column is spare, and a column without a field is NULL. Both at once look like a misspelling.
	for _, name := range Writable(table, true) {
		if unknown != "" && !slices.Contains(names, name) && !isOptional(table.Columns[table.ColumnNamed(name)]) {
			return nil, sqlerr.New(sqlerr.UnknownColumn, "the header has %s, which is no column of '%s', and lacks '%s': "+
				"correct it, or set the option columns", spelling.Quote(unknown), table.Label(), name)
		}
	}
	return Listed(table, names)
}

// Convert fills row from a record's cells.
func (m *Mapping) Convert(cells []string, style *spelling.Style, row []value.Value) (err error) {
	for i, cell := range m.Cells {
		if row[i], err = Cell(cells[cell], &m.Fields[i], style); err != nil {
			return err
		}
	}
	return nil
}

// Cell converts a trimmed cell for a column.
func Cell(text string, field *storage.Field, style *spelling.Style) (value.Value, error) {
	v, err := style.Read(text, field)
	switch {
	case err != nil || !v.Null || !field.NotNull:
		return v, err
	case text == "" && field.Type.Kind == value.Text:
		return value.OfText(""), nil
	default:
		return v, nullIn(field)
	}
}

func nullIn(field *storage.Field) error {
	return sqlerr.New(sqlerr.NullInRequired, "Column '%s' cannot be NULL", field.Name)
}
