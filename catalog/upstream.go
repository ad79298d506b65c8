package catalog

import "slices"

// Upstream returns the tables and views that a view, a cube or an outlet takes its rows from, oldest first. What it
// reads through a plain view is left to that view, unless its own text names that too.
func (s *Snapshot) Upstream(t *Table, names func(*Definition, *Table) bool) []*Table {
	definition := t.Definition
	if t.Outlet != nil {
		definition = t.Outlet.Query
	}
	if definition == nil {
		return nil
	}
	read := s.readBy(definition)
	direct := slices.Clone(read)
	for _, view := range read {
		if view.Kind == View {
			behind := s.readBy(view.Definition)
			direct = slices.DeleteFunc(direct, func(t *Table) bool {
				return t != view && slices.Contains(behind, t) && !names(definition, t)
			})
		}
	}
	return direct
}

// readBy goes by names for a plain view, which holds no IDs.
func (s *Snapshot) readBy(d *Definition) []*Table {
	ids := slices.Concat(d.Reads, d.Uses)
	return s.tablesWhere(func(t *Table) bool {
		return !t.IsHidden() && (slices.Contains(ids, t.ID) || len(ids) == 0 && d.KnownColumns(t) != nil)
	})
}
