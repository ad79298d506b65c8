package catalog

import (
	"maps"
	"slices"
	"strings"
)

// The roles of outlets, as messages call them.
const (
	Alert      = "alert"
	Crosscheck = "crosscheck"
	Sink       = "sink"
)

// Outlet makes a columnar table take its rows from the changes of a hidden materialized view. The table holds what an
// alert or a crosscheck has fired, or what a sink has yet to deliver.
type Outlet struct {
	// Query is the hidden view's definition, and View its ID.
	Query *Definition `json:"query"`
	View  int64       `json:"view"`
	// Text is what was written between the name and the options of an alert or a crosscheck.
	Text    string            `json:"text,omitempty"`
	Options map[string]string `json:"options,omitempty"`
	// Waiting is the ID of the hidden table that holds a crosscheck's rows until their wait is over.
	Waiting int64 `json:"waiting,omitempty"`

	// From is the ID of what a sink follows. Target is the word after INTO, in lower case, and Into the ID of its table.
	From   int64  `json:"from,omitempty"`
	Target string `json:"target,omitempty"`
	Into   int64  `json:"into,omitempty"`
	// Identity begins the IDs of a sink's changes, and no other sink anywhere has it.
	Identity string `json:"identity,omitempty"`
	Paused   bool   `json:"paused,omitempty"`
	// Renewals has one entry for each restore from a backup, oldest first.
	Renewals []Renewal `json:"renewals,omitempty"`

	// Mapping is set for a mapping, whose dataset is Into.
	Mapping *Mapping `json:"mapping,omitempty"`
}

// Renewal gives another identity to a sink's changes whose numbers come after one.
type Renewal struct {
	After    int64  `json:"after"`
	Identity string `json:"identity"`
}

// IsHidden reports whether the table is an outlet's own, which no name finds. It carries its owner's name for messages.
func (t *Table) IsHidden() bool { return t.Owner != 0 }

// NewPart returns a hidden table of an outlet, with no columns yet.
func (t *Table) NewPart(id int64, kind Kind) *Table {
	return &Table{ID: id, Database: t.Database, Name: t.Name, Kind: kind, Collation: t.Collation, Created: t.Created, Owner: t.ID, Role: t.Role}
}

// Parts returns the hidden tables that go when a table does.
func (s *Snapshot) Parts(id int64) []*Table {
	return s.tablesWhere(func(t *Table) bool { return t.Owner == id && t.ID != id })
}

// Outlets returns the outlets that have a role, oldest first.
func (s *Snapshot) Outlets(role string) []*Table {
	return s.tablesWhere(func(t *Table) bool { return t.Outlet != nil && t.Role == role })
}

// SinksIn returns the sinks of one database, oldest first.
func (s *Snapshot) SinksIn(database string) []*Table {
	return slices.DeleteFunc(s.Outlets(Sink), func(t *Table) bool { return !strings.EqualFold(t.Database, database) })
}

// Sink returns the sink of that name, or nil.
func (s *Snapshot) Sink(database, name string) *Table {
	for _, sink := range s.SinksIn(database) {
		if strings.EqualFold(sink.Name, name) {
			return sink
		}
	}
	return nil
}

// SinksInto returns the sinks that write a table, oldest first.
func (s *Snapshot) SinksInto(id int64) []*Table {
	return slices.DeleteFunc(s.Outlets(Sink), func(t *Table) bool { return t.Outlet.Into != id })
}

// DeliveryLock is held while a sink's delivered rows are removed. It is not the sink's ID, whose lock would make
// deliveries and the writers upstream wait for each other.
func (t *Table) DeliveryLock() int64 { return t.Storage }

// Reaches reports whether a change to one table can change another, through views and outlets.
func (s *Snapshot) Reaches(from, to int64) bool {
	seen := map[int64]bool{}
	for pending := []int64{from}; len(pending) > 0; pending = pending[1:] {
		t := s.tables[pending[0]]
		if t == nil || seen[t.ID] {
			continue
		}
		seen[t.ID], pending = true, append(pending, t.Owner)
		if t.Outlet != nil {
			pending = append(pending, t.Outlet.Into)
		}
		for _, dependent := range s.Dependents(t.ID) {
			pending = append(pending, dependent.ID)
		}
	}
	return seen[to]
}

// tiedTo returns the other tables of the outlet that a table is or belongs to.
func (t *Table) tiedTo() []int64 {
	switch {
	case t == nil || t.Role == "":
		return nil
	case t.Outlet == nil:
		return []int64{t.Owner}
	case t.Outlet.Waiting != 0:
		return []int64{t.Outlet.View, t.Outlet.Waiting}
	default:
		return []int64{t.Outlet.View}
	}
}

func (s *Snapshot) tablesWhere(wanted func(*Table) bool) []*Table {
	tables := slices.DeleteFunc(slices.Collect(maps.Values(s.tables)), func(t *Table) bool { return !wanted(t) })
	slices.SortFunc(tables, byID)
	return tables
}
