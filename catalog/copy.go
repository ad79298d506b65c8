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
// that it, or a view that it reads, is cut off.
func (s *Snapshot) CopiesBehind(view *Table) (tables []*Table, lost bool) {
	seen, lost := map[int64]bool{}, s.IsCutOff(view)
	for pending := slices.Clone(view.Definition.Reads); len(pending) > 0; pending = pending[1:] {
		switch t := s.tables[pending[0]]; {
		case t == nil || seen[t.ID]:
		case t.IsMaintained():
			pending, lost = append(pending, t.Definition.Reads...), lost || s.IsCutOff(t)
		case t.Kind == HBase:
			tables = append(tables, t)
		}
		seen[pending[0]] = true
	}
	return tables, lost
}

// RememberMeanings notes what a materialized view or cube takes the tables and views of namespaces to be.
func (d *Definition) RememberMeanings(reads []*Table) {
	d.Meanings = map[int64]string{}
	for _, table := range reads {
		if table.Shared != nil && table.Shared.Meaning != "" {
			d.Meanings[table.ID] = table.Shared.Meaning
		}
	}
}

// IsCutOff reports whether another server has dropped, renamed or replaced something that a materialized view or cube
// reads. Its rows then belong to another query than its text now stands for, so no change may be applied to them.
func (s *Snapshot) IsCutOff(view *Table) bool {
	return slices.ContainsFunc(view.Definition.Reads, func(id int64) bool {
		read := s.TableByID(id)
		return read == nil || read.Shared != nil && read.Shared.Meaning != view.Definition.Meanings[id]
	})
}
