package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"bourse/sqlerr"
)

// Snapshot is the whole catalog at one moment. Names of databases, tables and feeds match in any letter case.
// Only a Clone that is not yet published may be changed.
type Snapshot struct {
	databases map[string]*Database
	tables    map[int64]*Table
	tableIDs  map[qualifiedName]int64
	feeds     map[int64]*Feed
	events    map[int64]*Event

	ontologies ontologies
}

type qualifiedName struct{ database, name string }

func nameOf(database, name string) qualifiedName {
	return qualifiedName{strings.ToLower(database), strings.ToLower(name)}
}

// NewSnapshot returns an empty catalog.
func NewSnapshot() *Snapshot {
	return &Snapshot{map[string]*Database{}, map[int64]*Table{}, map[qualifiedName]int64{}, map[int64]*Feed{}, map[int64]*Event{}, ontologies{}}
}

// Clone returns a copy to change.
func (s *Snapshot) Clone() *Snapshot {
	return &Snapshot{maps.Clone(s.databases), maps.Clone(s.tables), maps.Clone(s.tableIDs), maps.Clone(s.feeds), maps.Clone(s.events), s.ontologies}
}

// Database returns the database of that name, or nil.
func (s *Snapshot) Database(name string) *Database { return s.databases[strings.ToLower(name)] }

// Databases returns all databases, by name.
func (s *Snapshot) Databases() []*Database {
	return slices.SortedFunc(maps.Values(s.databases), func(a, b *Database) int { return cmp.Compare(a.Name, b.Name) })
}

// Table returns the table or view of that name, or nil.
func (s *Snapshot) Table(database, name string) *Table {
	return s.tables[s.tableIDs[nameOf(database, name)]]
}

// TableByID returns the table or view with that ID, or nil.
func (s *Snapshot) TableByID(id int64) *Table { return s.tables[id] }

// Tables returns every table and view, oldest first.
func (s *Snapshot) Tables() []*Table {
	return s.tablesWhere(func(t *Table) bool { return !t.IsHidden() })
}

// Maintained returns every materialized view and cube, those of outlets too, oldest first.
func (s *Snapshot) Maintained() []*Table {
	return s.tablesWhere((*Table).IsMaintained)
}

func byID(a, b *Table) int { return cmp.Compare(a.ID, b.ID) }

// TablesIn returns the tables and views of one database, by name.
func (s *Snapshot) TablesIn(database string) []*Table {
	tables := slices.DeleteFunc(s.Tables(), func(t *Table) bool { return !strings.EqualFold(t.Database, database) })
	slices.SortFunc(tables, func(a, b *Table) int { return cmp.Compare(a.Name, b.Name) })
	return tables
}

// Feed returns the feed of that name, or nil.
func (s *Snapshot) Feed(database, name string) *Feed {
	for _, f := range s.feeds {
		if nameOf(f.Database, f.Name) == nameOf(database, name) {
			return f
		}
	}
	return nil
}

// FeedByID returns the feed with that ID, or nil.
func (s *Snapshot) FeedByID(id int64) *Feed { return s.feeds[id] }

// Feeds returns every feed, oldest first.
func (s *Snapshot) Feeds() []*Feed {
	return slices.SortedFunc(maps.Values(s.feeds), func(a, b *Feed) int { return cmp.Compare(a.ID, b.ID) })
}

// FeedsIn returns the feeds of one database, oldest first.
func (s *Snapshot) FeedsIn(database string) []*Feed {
	return slices.DeleteFunc(s.Feeds(), func(f *Feed) bool { return !strings.EqualFold(f.Database, database) })
}

// RequireDatabase returns MySQL's error if there is no such database.
func (s *Snapshot) RequireDatabase(name string) error {
	if s.Database(name) == nil {
		return sqlerr.New(sqlerr.UnknownDatabase, "Unknown database '%s'", name)
	}
	return nil
}

// PutDatabase adds or replaces a database.
func (s *Snapshot) PutDatabase(d *Database) { s.databases[strings.ToLower(d.Name)] = d }

// RemoveDatabase removes a database, but not what is in it.
func (s *Snapshot) RemoveDatabase(d *Database) { delete(s.databases, strings.ToLower(d.Name)) }

// PutTable adds a table, or replaces the one with its ID.
func (s *Snapshot) PutTable(t *Table) {
	s.RemoveTable(t.ID)
	s.tables[t.ID] = t
	if !t.IsHidden() {
		s.tableIDs[nameOf(t.Database, t.Name)] = t.ID
	}
}

// RemoveTable removes a table, if it is there.
func (s *Snapshot) RemoveTable(id int64) {
	if old := s.tables[id]; old != nil && !old.IsHidden() {
		delete(s.tableIDs, nameOf(old.Database, old.Name))
	}
	delete(s.tables, id)
}

// FedBy returns the tables of a feed's Targets. One that is gone is nil.
func (s *Snapshot) FedBy(f *Feed) (tables []*Table) {
	for _, id := range f.Targets() {
		tables = append(tables, s.TableByID(id))
	}
	return tables
}

// PutFeed adds a feed, or replaces the one with its ID.
func (s *Snapshot) PutFeed(f *Feed) { s.feeds[f.ID] = f }

// RemoveFeed removes a feed, if it is there.
func (s *Snapshot) RemoveFeed(id int64) { delete(s.feeds, id) }
