package catalog

// Rollup makes a hidden cube a coarser grouping of the rows behind its Owner.
type Rollup struct {
	Name string `json:"name"`
	// Dimensions are the names of those that it keeps.
	Dimensions []string `json:"dimensions"`
}

// WithRollups returns a table followed by its roll-ups, which only a cube has.
func (s *Snapshot) WithRollups(t *Table) []*Table {
	if t.Kind != Cube {
		return []*Table{t}
	}
	return append([]*Table{t}, s.Parts(t.ID)...)
}
