package catalog

import (
	"slices"
	"strings"
)

// Remember notes the columns that tables have now, for those that the definition does not know yet.
func (d *Definition) Remember(tables []*Table) {
	if d.Known == nil {
		d.Known = map[string][]string{}
	}
	for _, table := range tables {
		if d.KnownColumns(table) == nil {
			d.Known[d.nameFor(table)] = table.columnNames()
		}
	}
}

// KnownColumns returns the columns that a table had when the definition was made, or nil if it was not read.
func (d *Definition) KnownColumns(table *Table) []string { return d.Known[d.nameFor(table)] }

// IsBehind reports whether a table's columns are no longer those that the definition knows.
func (d *Definition) IsBehind(table *Table) bool {
	known := d.KnownColumns(table)
	return known != nil && !slices.EqualFunc(known, table.columnNames(), strings.EqualFold)
}

// nameFor leaves out the definition's own database, so that a dump can be restored under another name.
func (d *Definition) nameFor(table *Table) string {
	if strings.EqualFold(table.Database, d.Database) {
		return strings.ToLower(table.Name)
	}
	return strings.ToLower(table.Label())
}

func (t *Table) columnNames() []string {
	var names []string
	for _, column := range t.Visible() {
		names = append(names, column.Name)
	}
	return names
}
