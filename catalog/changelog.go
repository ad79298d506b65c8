package catalog

// ChangeLog names the table of the database bourse that holds the warehouse's changes.
const ChangeLog = "hfo_log"

// ChangeLog returns that table.
func (s *Snapshot) ChangeLog() *Table { return s.Table("bourse", ChangeLog) }

// loggedIn returns the log that a table's writer appends to, and so must hold, if there is one.
func (s *Snapshot) loggedIn(t *Table) []int64 {
	if t == nil || t.Dataset == "" || s.ChangeLog() == nil {
		return nil
	}
	return []int64{s.ChangeLog().ID}
}
