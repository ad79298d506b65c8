package ingest

import (
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/tabular/delimited"
	"bourse/storage/tabular/spelling"
)

// mapping says which cell of a record fills which column. Its columns are in the table's order.
type mapping struct {
	table          *catalog.Table
	columns, cells []int
	fields         []storage.Field
}

// writable returns the names of the columns that a record can fill. With own unset, it leaves out AUTO_INCREMENT.
func writable(table *catalog.Table, own bool) (names []string) {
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

// mapListed fills the columns that names lists, in the order of the cells.
func mapListed(table *catalog.Table, names []string) (*mapping, error) {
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
	m := &mapping{table: table}
	for column, c := range table.Visible() {
		if cell, filled := cellOf[column]; filled {
			m.columns, m.cells = append(m.columns, column), append(m.cells, cell)
			m.fields = append(m.fields, storage.Field{Name: c.Name, Type: c.Type, NotNull: c.NotNull && !c.AutoIncrement})
		} else if c.NotNull && !isOptional(c) {
			return nil, sqlerr.New(sqlerr.NoDefault, "No field fills column '%s', which has no default", c.Name)
		}
	}
	if m.columns == nil {
		return nil, BadOption("No field fills a column of '%s'", table.Label())
	}
	return m, nil
}

// mapHeader matches names exactly where it can, and otherwise by their letters and digits.
func mapHeader(table *catalog.Table, header []string) (*mapping, error) {
	names, columns := make([]string, len(header)), writable(table, true)
	for cell, name := range header {
		if at := slices.IndexFunc(columns, func(c string) bool { return strings.EqualFold(c, name) }); at >= 0 {
			names[cell] = columns[at]
		}
	}
	columns = slices.DeleteFunc(columns, func(c string) bool { return slices.Contains(names, c) })
	unknown := ""
	for cell, name := range header {
		if names[cell] != "" || name == "" || table.ColumnNamed(name) >= 0 {
			continue
		}
		key := delimited.NameKey(name)
		if at := slices.IndexFunc(columns, func(c string) bool { return delimited.NameKey(c) == key }); at >= 0 {
			names[cell] = columns[at]
		} else {
			unknown = name
		}
	}
	// A field without a column is spare, and a column without a field is NULL. Both at once look like a misspelling.
	for _, name := range columns {
		if unknown != "" && !slices.Contains(names, name) && !isOptional(table.Columns[table.ColumnNamed(name)]) {
			return nil, sqlerr.New(sqlerr.UnknownColumn, "the header has %s, which is no column of '%s', and lacks '%s': "+
				"correct it, or set the option columns", spelling.Quote(unknown), table.Label(), name)
		}
	}
	return mapListed(table, names)
}

// convert fills row from a record's cells.
func (m *mapping) convert(cells []string, style *spelling.Style, row []value.Value) (err error) {
	for i, cell := range m.cells {
		field := &m.fields[i]
		if row[i], err = style.Read(cells[cell], field); err != nil {
			return err
		}
		if !row[i].Null || !field.NotNull {
			continue
		}
		if cells[cell] != "" || field.Type.Kind != value.Text {
			return sqlerr.New(sqlerr.NullInRequired, "Column '%s' cannot be NULL", field.Name)
		}
		row[i] = value.OfText("")
	}
	return nil
}
