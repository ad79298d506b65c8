package txn

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/sqlerr"
)

const catalogPrefix = "catalog/"

// object is one entry of the catalog, as it is stored. One field is set.
type object struct {
	Database *catalog.Database `json:"database,omitempty"`
	Table    *catalog.Table    `json:"table,omitempty"`
	Feed     *catalog.Feed     `json:"feed,omitempty"`
	Event    *catalog.Event    `json:"event,omitempty"`
	Ontology *catalog.Ontology `json:"ontology,omitempty"`
}

// edit puts an object into a catalog, or removes it.
type edit struct {
	object
	remove bool
}

// PutDatabase adds or replaces a database when the statement commits.
func (s *Statement) PutDatabase(ctx context.Context, d *catalog.Database) error {
	return s.edit(ctx, edit{object: object{Database: d}})
}

// RemoveDatabase removes an empty database when the statement commits.
func (s *Statement) RemoveDatabase(ctx context.Context, d *catalog.Database) error {
	return s.edit(ctx, edit{object: object{Database: d}, remove: true})
}

// PutTable adds a table, or replaces the locked one with its ID, when the statement commits.
func (s *Statement) PutTable(ctx context.Context, t *catalog.Table) error {
	return s.edit(ctx, edit{object: object{Table: t}})
}

// RemoveTable removes a locked table from the catalog when the statement commits.
func (s *Statement) RemoveTable(ctx context.Context, t *catalog.Table) error {
	return s.edit(ctx, edit{object: object{Table: t}, remove: true})
}

// PutFeed adds or replaces a feed, whose table is locked, when the statement commits.
func (s *Statement) PutFeed(ctx context.Context, f *catalog.Feed) error {
	return s.edit(ctx, edit{object: object{Feed: f}})
}

// RemoveFeed removes a feed, whose table is locked, when the statement commits.
func (s *Statement) RemoveFeed(ctx context.Context, f *catalog.Feed) error {
	return s.edit(ctx, edit{object: object{Feed: f}, remove: true})
}

// DropFeed is RemoveFeed that also forgets how far the feed had read.
func (s *Statement) DropFeed(ctx context.Context, f *catalog.Feed) error {
	if err := s.RemoveFeed(ctx, f); err != nil {
		return err
	}
	return s.RemoveState(ctx, PositionState(f.ID))
}

// PositionState names the state that says how far a feed has read.
func PositionState(feedID int64) string { return fmt.Sprint("position/", feedID) }

func (s *Statement) edit(ctx context.Context, e edit) error {
	if s.conn.explicit {
		return errors.New("internal error: the catalog cannot change inside a transaction")
	}
	if len(s.edits) == 0 {
		s.catalog = s.catalog.Clone()
	}
	if err := e.apply(s.catalog); err != nil {
		return err
	}
	s.edits = append(s.edits, e)
	name := fmt.Sprint(catalogPrefix, e.id())
	if e.remove {
		return s.RemoveState(ctx, name)
	}
	body, err := json.Marshal(e.object)
	if err != nil {
		return err
	}
	return s.SetState(ctx, name, body)
}

func (o object) id() int64 {
	switch {
	case o.Database != nil:
		return o.Database.ID
	case o.Table != nil:
		return o.Table.ID
	case o.Event != nil:
		return o.Event.ID
	case o.Ontology != nil:
		return o.Ontology.ID
	default:
		return o.Feed.ID
	}
}

// apply checks names too. Two statements that lock nothing in common may both want one, so it runs again at commit.
func (e edit) apply(to *catalog.Snapshot) error {
	switch d, t, f := e.Database, e.Table, e.Feed; {
	case e.Event != nil:
		return e.applyEvent(to)
	case e.Ontology != nil && e.remove:
		to.RemoveOntology(e.Ontology.ID)
	case e.Ontology != nil:
		to.PutOntology(e.Ontology)
	case d != nil && e.remove:
		if len(to.TablesIn(d.Name))+len(to.FeedsIn(d.Name))+len(to.EventsIn(d.Name)) > 0 {
			return sqlerr.New(sqlerr.DefinitionChanged, "Database '%s' was added to while it was being dropped; try again", d.Name)
		}
		to.RemoveDatabase(d)
	case d != nil:
		if other := to.Database(d.Name); other != nil && other.ID != d.ID {
			return sqlerr.New(sqlerr.DatabaseExists, "Can't create database '%s'; database exists", d.Name)
		}
		to.PutDatabase(d)
	case t != nil && e.remove:
		to.RemoveTable(t.ID)
	case t != nil:
		if other := to.Table(t.Database, t.Name); other != nil && other.ID != t.ID && !t.IsHidden() {
			return sqlerr.New(sqlerr.TableExists, "Table '%s' already exists", t.Name)
		}
		to.PutTable(t)
		return to.RequireDatabase(t.Database)
	case e.remove:
		to.RemoveFeed(f.ID)
	default:
		if other := to.Feed(f.Database, f.Name); other != nil && other.ID != f.ID {
			return sqlerr.New(sqlerr.TableExists, "Source '%s' already exists", f.Name)
		}
		to.PutFeed(f)
		return to.RequireDatabase(f.Database)
	}
	return nil
}

// publish commits, and only then lets others see the new catalog.
func (s *Store) publish(edits []edit, commit func() error) error {
	s.publishing.Lock()
	defer s.publishing.Unlock()
	next := s.Catalog().Clone()
	for _, e := range edits {
		if err := e.apply(next); err != nil {
			return err
		}
	}
	if err := commit(); err != nil {
		return err
	}
	s.catalog.Store(next)
	if s.config.Published != nil {
		s.config.Published(next)
	}
	return nil
}

// Settled returns the catalog once no commit is about to change it.
func (s *Store) Settled() *catalog.Snapshot {
	s.publishing.Lock()
	defer s.publishing.Unlock()
	return s.Catalog()
}

func (s *Store) loadCatalog(ctx context.Context) error {
	loaded := catalog.NewSnapshot()
	s.catalog.Store(loaded)
	return s.Do(ctx, Options{}, func(statement *Statement) error {
		if !s.db.IsReadOnly() {
			if err := statement.writeSQL(ctx, createState, false); err != nil {
				return err
			}
		}
		rows, err := statement.sqlRows(ctx, "SELECT body FROM state WHERE name ^@ '"+catalogPrefix+"'", value.LongBlob)
		for _, row := range rows {
			var o object
			if err := json.NewDecoder(strings.NewReader(row[0].Text)).Decode(&o); err != nil {
				return fmt.Errorf("the catalog in %s is damaged: %w", s.config.Dir, err)
			}
			last := o.id()
			switch {
			case o.Database != nil:
				loaded.PutDatabase(o.Database)
			case o.Table != nil:
				loaded.PutTable(o.Table)
				last = max(last, o.Table.Storage)
			case o.Event != nil:
				loaded.PutEvent(o.Event)
			case o.Ontology != nil:
				loaded.PutOntology(o.Ontology)
			default:
				loaded.PutFeed(o.Feed)
			}
			s.lastID.Store(max(s.lastID.Load(), last))
		}
		return err
	})
}
