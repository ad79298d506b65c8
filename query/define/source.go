package define

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/secret"
	"bourse/sqlerr"
	"bourse/txn"
)

func (d *Definer) createSource(ctx context.Context, s *syntax.CreateSource, paused bool) error {
	database, err := d.Binder.Qualified(s.Name)
	if err != nil {
		return err
	}
	if err := cmp.Or(requireToManage(d.Binder.Require, s.Kind, database), requireChangeable(database), checkName(s.Name.Name, "source", sqlerr.BadTableName)); err != nil {
		return err
	}
	table, err := d.lockedTable(ctx, s.Into, system.Insert, database)
	switch {
	case err != nil:
		return err
	case table.Temporary:
		return sqlerr.Unsupported("a source into a temporary table")
	case d.Statement.Catalog().Feed(database, s.Name.Name) != nil:
		return d.excuse(sqlerr.New(sqlerr.TableExists, "Source '%s' already exists", s.Name.Name), sqlerr.TableExists, s.IfNotExists)
	}
	if !strings.EqualFold(database, table.Database) {
		err = d.Binder.Require(system.Create, database, "")
	}
	if err := cmp.Or(err, requireNoun(table, "TABLE")); err != nil {
		return err
	}
	feed := &catalog.Feed{
		ID: d.Statement.NewID(), Database: d.Statement.Catalog().Database(database).Name, Name: s.Name.Name,
		Into: table.ID, Kind: s.Kind, Options: s.Options, Paused: paused,
	}
	return d.configure(ctx, feed, table)
}

// configure stores a feed whose options are new. It runs as whoever set them last.
func (d *Definer) configure(ctx context.Context, feed *catalog.Feed, table *catalog.Table) error {
	feed.Definer, feed.Routed = d.Binder.Account, nil
	for _, route := range d.Feeds.Routes(feed) {
		name := syntax.ObjectName{Database: table.Database, Name: route}
		if database, rest, qualified := strings.Cut(route, "."); qualified {
			name = syntax.ObjectName{Database: database, Name: rest}
		}
		routed, err := d.lockedTable(ctx, name, system.Insert)
		if err != nil {
			return err
		}
		feed.Routed = append(feed.Routed, routed.ID)
	}
	// Privileges come first, since checking the options may read files that they name.
	tables := d.Statement.Catalog().FedBy(feed)
	if err := RequireToFeed(d.Binder.Require, feed, tables, d.Feeds.Removes(feed)); err != nil {
		return err
	}
	if err := d.checkFeedWith(feed, table); err != nil {
		return err
	}
	stored, err := d.Statement.State(ctx, txn.PositionState(feed.ID))
	if err != nil {
		return err
	}
	if anchored := d.Feeds.Anchor(ctx, feed, tables, stored); anchored != nil {
		if err := d.Statement.SetState(ctx, txn.PositionState(feed.ID), anchored); err != nil {
			return err
		}
	}
	return d.Statement.PutFeed(ctx, feed)
}

// Requirer refuses a privilege that some account lacks.
type Requirer func(privilege system.Privilege, database, table string) error

const filesKind = "files"

func requireToManage(require Requirer, kind, database string) error {
	if kind == filesKind {
		return require(system.File, "", "")
	}
	return require(system.Event, database, "")
}

// RequireToFeed checks all that a source's definer needs, when it is made and at each commit.
func RequireToFeed(require Requirer, feed *catalog.Feed, tables []*catalog.Table, removes bool) error {
	// Every kind reaches outside the server, which no grant on one database may allow.
	err := cmp.Or(requireToManage(require, feed.Kind, feed.Database), require(system.File, "", ""))
	for _, table := range tables {
		needed := system.Insert
		if removes {
			needed |= system.Update | system.Delete
		} else if feed.Kind != filesKind && slices.ContainsFunc(table.Keys, func(k catalog.Key) bool { return k.Name == catalog.PrimaryKeyName }) {
			needed |= system.Update
		}
		err = cmp.Or(err, requireChangeable(table.Database), require(needed, table.Database, table.Name))
	}
	return err
}

// checkFeedWith checks a feed against a new definition of one of its tables.
func (d *Definer) checkFeedWith(feed *catalog.Feed, changed *catalog.Table) error {
	tables := d.Statement.Catalog().FedBy(feed)
	for i, id := range feed.Targets() {
		if id == changed.ID {
			tables[i] = changed
		}
	}
	return d.Feeds.Check(feed, tables...)
}

// lockedFeed finds a feed that the account may manage, and locks its table.
func (d *Definer) lockedFeed(ctx context.Context, name syntax.ObjectName) (feed *catalog.Feed, table *catalog.Table, err error) {
	database, err := d.Binder.Qualified(name)
	if err != nil {
		return nil, nil, err
	}
	// An account that may manage no kind of source does not learn which exist.
	if d.Binder.Require(system.Event, database, "") != nil {
		if err := requireToManage(d.Binder.Require, filesKind, database); err != nil {
			return nil, nil, err
		}
	}
	err = d.lock(ctx, func(c *catalog.Snapshot) ([]int64, error) {
		if feed = c.Feed(database, name.Name); feed == nil {
			return nil, sqlerr.New(sqlerr.DoesNotExist, "SOURCE %s.%s does not exist", database, name.Name)
		}
		table = c.TableByID(feed.Into)
		return feed.Targets(), cmp.Or(requireToManage(d.Binder.Require, feed.Kind, database), d.Binder.Require(system.Insert, table.Database, table.Name))
	})
	return feed, table, err
}

func (d *Definer) alterSource(ctx context.Context, s *syntax.AlterSource) error {
	old, table, err := d.lockedFeed(ctx, s.Name)
	if err != nil {
		return err
	}
	feed := *old
	if s.Pause || s.Resume {
		feed.Paused = s.Pause
		return d.Statement.PutFeed(ctx, &feed)
	}
	if err := secret.RequireAgain(old.Options, s.Options); err != nil && old.Definer != d.Binder.Account {
		return err
	}
	feed.Options = maps.Clone(old.Options)
	for name, setting := range s.Options {
		if feed.Options[name] = setting; setting == "" {
			delete(feed.Options, name)
		}
	}
	return d.configure(ctx, &feed, table)
}

func (d *Definer) dropSource(ctx context.Context, s *syntax.DropSource) error {
	feed, _, err := d.lockedFeed(ctx, s.Name)
	if err != nil {
		return d.excuse(err, sqlerr.DoesNotExist, s.IfExists)
	}
	return d.Statement.DropFeed(ctx, feed)
}
