package define

import (
	"cmp"
	"context"

	"bourse/catalog"
	"bourse/plan/collation"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/query/write"
	"bourse/sqlerr"
)

func (d *Definer) createDatabase(ctx context.Context, s *syntax.CreateDatabase) error {
	if err := cmp.Or(checkName(s.Name, "database", sqlerr.BadDatabaseName), d.permit(system.Create, s.Name, ""), d.checkNamespace(s)); err != nil {
		return err
	}
	server, err := d.variable("collation_server")
	if err != nil {
		return err
	}
	usual, known := collation.Lookup(server.Text)
	if !known {
		usual = collation.Default
	}
	chosen, err := s.Charset.Resolve(usual)
	if err != nil {
		return err
	}
	// Before the lock, so that a cluster that is down holds up nobody else.
	if d.Statement.Catalog().Database(s.Name) == nil {
		if err := d.reachNamespace(ctx, s.Connection); err != nil {
			return err
		}
	}
	if err := d.lock(ctx, func(*catalog.Snapshot) ([]int64, error) { return []int64{databaseNames}, nil }); err != nil {
		return err
	}
	if d.Statement.Catalog().Database(s.Name) != nil {
		exists := sqlerr.New(sqlerr.DatabaseExists, "Can't create database '%s'; database exists", s.Name)
		return d.excuse(exists, sqlerr.DatabaseExists, s.IfNotExists)
	}
	return d.Statement.PutDatabase(ctx, &catalog.Database{ID: d.Statement.NewID(), Name: s.Name, Collation: chosen, Connection: s.Connection})
}

// databaseNames is no object's ID. Its lock lets two CREATE DATABASE IF NOT EXISTS at once both succeed.
const databaseNames = -1

func (d *Definer) alterDatabase(ctx context.Context, s *syntax.AlterDatabase) error {
	name, err := d.permitted(syntax.ObjectName{Database: s.Name}, system.Alter)
	if err != nil {
		return err
	}
	if err := d.lockNames(ctx, nil, name.Database); err != nil {
		return err
	}
	database := *d.Statement.Catalog().Database(name.Database)
	if database.Collation, err = s.Charset.Resolve(database.Collation); err != nil {
		return err
	}
	return d.Statement.PutDatabase(ctx, &database)
}

func (d *Definer) dropDatabase(ctx context.Context, s *syntax.DropDatabase) (write.Result, error) {
	if err := cmp.Or(checkName(s.Name, "database", sqlerr.BadDatabaseName), d.permit(system.Drop, s.Name, "")); err != nil {
		return write.Result{}, err
	}
	err := d.lock(ctx, func(c *catalog.Snapshot) ([]int64, error) {
		database := c.Database(s.Name)
		if database == nil {
			return nil, sqlerr.New(sqlerr.NoDatabaseToDrop, "Can't drop database '%s'; database doesn't exist", s.Name)
		}
		ids := []int64{database.ID}
		for _, table := range c.TablesIn(s.Name) {
			ids = append(ids, table.ID)
		}
		for _, event := range c.EventsIn(s.Name) {
			ids = append(ids, event.ID)
		}
		for _, feed := range c.FeedsIn(s.Name) {
			ids = append(ids, feed.Into)
		}
		for _, mapping := range c.MappingsIn(s.Name) {
			ids = append(ids, mapping.ID)
		}
		for _, sink := range c.SinksIn(s.Name) {
			ids = append(ids, sink.ID, sink.DeliveryLock())
		}
		return ids, nil
	})
	if err != nil {
		return write.Result{}, d.excuse(err, sqlerr.NoDatabaseToDrop, s.IfExists)
	}
	for _, feed := range d.Statement.Catalog().FeedsIn(s.Name) {
		if err := d.Statement.DropFeed(ctx, feed); err != nil {
			return write.Result{}, err
		}
	}
	if err := d.RemoveMappings(ctx, d.Statement.Catalog().MappingsIn(s.Name)...); err != nil {
		return write.Result{}, err
	}
	if err := d.removeSinks(ctx, d.Statement.Catalog().SinksIn(s.Name)...); err != nil {
		return write.Result{}, err
	}
	for _, event := range d.Statement.Catalog().EventsIn(s.Name) {
		if err := d.Statement.RemoveEvent(ctx, event); err != nil {
			return write.Result{}, err
		}
	}
	tables, remove := d.Statement.Catalog().TablesIn(s.Name), d.remove
	if d.isNamespace(s.Name) {
		remove = d.detach
		d.Note(sqlerr.New(sqlerr.Unknown, "HBase keeps the tables of '%s' and their definitions", s.Name))
	}
	if err := remove(ctx, tables); err != nil {
		return write.Result{}, err
	}
	return affected(len(tables)), d.Statement.RemoveDatabase(ctx, d.Statement.Catalog().Database(s.Name))
}
