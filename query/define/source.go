package define

import (
	"cmp"
	"context"
	"maps"
	"strings"

	"bourse/catalog"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
)

func (d *Definer) createSource(ctx context.Context, s *syntax.CreateSource) error {
	database, err := d.Binder.Qualified(s.Name)
	if err != nil {
		return err
	}
	if err := cmp.Or(d.Binder.Require(system.File, "", ""), requireChangeable(database), checkName(s.Name.Name, "source", sqlerr.BadTableName)); err != nil {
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
		Into: table.ID, Kind: s.Kind, Options: s.Options,
	}
	return d.configure(ctx, feed, table)
}

// configure stores a feed whose options are new. It runs as whoever set them last.
func (d *Definer) configure(ctx context.Context, feed *catalog.Feed, table *catalog.Table) error {
	if strings.EqualFold(feed.Options["mode"], "mirror") {
		if err := d.Binder.Require(system.Update|system.Delete, table.Database, table.Name); err != nil {
			return err
		}
	}
	feed.Definer = d.Binder.Account
	if err := d.checkFeedWith(feed, table); err != nil {
		return err
	}
	return d.Statement.PutFeed(ctx, feed)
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
	if err = cmp.Or(err, d.Binder.Require(system.File, "", "")); err != nil {
		return nil, nil, err
	}
	err = d.lock(ctx, func(c *catalog.Snapshot) ([]int64, error) {
		if feed = c.Feed(database, name.Name); feed == nil {
			return nil, sqlerr.New(sqlerr.DoesNotExist, "SOURCE %s.%s does not exist", database, name.Name)
		}
		table = c.TableByID(feed.Into)
		return []int64{table.ID}, d.Binder.Require(system.Insert, table.Database, table.Name)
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
