package catalog

import "slices"

// Dependents returns the materialized views and cubes that read a table or view, oldest first.
func (s *Snapshot) Dependents(id int64) []*Table {
	var dependents []*Table
	for _, t := range s.tables {
		if t.IsMaintained() && slices.Contains(t.Definition.Reads, id) {
			dependents = append(dependents, t)
		}
	}
	slices.SortFunc(dependents, byID)
	return dependents
}

// Connected returns ids with every table that a chain of maintained views ties to them, in order.
func (s *Snapshot) Connected(ids ...int64) []int64 {
	var connected []int64
	for pending := slices.Clone(ids); len(pending) > 0; pending = pending[1:] {
		id := pending[0]
		if slices.Contains(connected, id) {
			continue
		}
		connected, pending = append(connected, id), append(pending, s.tables[id].tiedTo()...)
		pending = append(pending, s.mappedWith(s.tables[id])...)
		pending = append(pending, s.loggedIn(s.tables[id])...)
		if t := s.tables[id]; t != nil && t.IsMaintained() {
			pending = append(pending, t.Definition.Reads...)
		}
		for _, dependent := range s.Dependents(id) {
			pending = append(pending, dependent.ID)
		}
	}
	slices.Sort(connected)
	return connected
}
