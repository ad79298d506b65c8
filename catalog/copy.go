package catalog

import (
	"slices"

	"bourse/plan/value"
)

// digestColumns follow a table's own in its copy: two that stand for the row key, and one for the row's values.
var digestColumns = []Column{
	{Name: "_key1", Type: value.BigInt, NotNull: true, Hidden: true},
	{Name: "_key2", Type: value.BigInt, NotNull: true, Hidden: true},
	{Name: "_values", Type: value.BigInt, NotNull: true, Hidden: true},
}

// Copy returns the stored table that holds an HBase table's rows, if a copy is kept. It is in no catalog. It has
// the table's ID, so a change to it reaches the table's views, and that ID is the number of its storage too.
func (t *Table) Copy() *Table {
	return &Table{
		ID: t.ID, Database: t.Database, Name: t.Name, Kind: Columnar, Storage: t.ID, Columns: slices.Concat(t.Columns, digestColumns),
	}
}

// CopiesBehind returns the HBase tables from which a materialized view or cube follows, at any remove. Lost says
// that another server has dropped one.
func (s *Snapshot) CopiesBehind(view *Table) (tables []*Table, lost bool) {
	seen := map[int64]bool{}
	for pending := slices.Clone(view.Definition.Reads); len(pending) > 0; pending = pending[1:] {
		switch t := s.tables[pending[0]]; {
		case t == nil:
			lost = true
		case seen[t.ID]:
		case t.IsMaintained():
			pending = append(pending, t.Definition.Reads...)
		case t.Kind == HBase:
			tables = append(tables, t)
		}
		seen[pending[0]] = true
	}
	return tables, lost
}
