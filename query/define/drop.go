package define

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
)

func (d *Definer) drop(ctx context.Context, s *syntax.Drop) error {
	var names, lasting []syntax.ObjectName
	for _, name := range s.Names {
		var err error
		if name.Database, err = d.Binder.Qualified(name); err != nil {
			return err
		}
		if names = append(names, name); s.Temporary || s.Noun == "TABLE" && d.temporary(name) != nil {
			continue
		}
		if err := d.permit(system.Drop, name.Database, name.Name); err != nil {
			return err
		}
		lasting = append(lasting, name)
	}
	if err := d.lockNames(ctx, lasting); err != nil {
		return err
	}
	var tables []*catalog.Table
	var missing []string
	for _, name := range names {
		table := d.temporary(name)
		if slices.Contains(lasting, name) {
			table = d.Statement.Catalog().Table(name.Database, name.Name)
		}
		switch {
		case table == nil || s.Noun == "TABLE" && table.Kind == catalog.View:
			missing = append(missing, name.Database+"."+name.Name)
		case slices.Contains(tables, table):
			return sqlerr.New(sqlerr.DuplicateAlias, "Not unique table/alias: '%s'", name.Name)
		case nouns[table.Kind] != s.Noun && !strings.EqualFold(table.Role, s.Noun):
			return requireNoun(table, s.Noun)
		default:
			tables = append(tables, table)
		}
	}
	if len(missing) > 0 && !s.IfExists {
		return unknownTable(strings.Join(missing, ","))
	}
	for _, label := range missing {
		d.Note(unknownTable(label))
	}
	return d.remove(ctx, tables)
}

// MakeWay drops what a new definition is to replace. Unless required, there may be nothing.
func (d *Definer) MakeWay(ctx context.Context, name syntax.ObjectName, noun string, required bool) error {
	privilege := system.CreateView
	if noun == "table" {
		privilege = system.Create
	}
	name, err := d.permitted(name, privilege|system.Drop)
	if err != nil {
		return err
	}
	if err := d.lockNames(ctx, []syntax.ObjectName{name}, name.Database); err != nil {
		return err
	}
	old, err := d.existing(name)
	switch {
	case err != nil && required:
		return err
	case old == nil:
		return nil
	case !strings.EqualFold(NounOf(old), noun):
		return sqlerr.New(sqlerr.WrongObjectKind, "Cannot replace the %s '%s' with a new %s. Drop it first", NounOf(old), old.Label(), noun)
	}
	tables := []*catalog.Table{old}
	if err := d.requireUnused(old, "replace", d.withParts(tables)...); err != nil {
		return err
	}
	return d.remove(ctx, tables)
}

// makeWayForTable drops a table in the transaction that makes its successor, so that a failure keeps it.
func (d *Definer) makeWayForTable(ctx context.Context, s *syntax.CreateTable) error {
	database := cmp.Or(s.Name.Database, d.Binder.Database)
	if old := d.Statement.Catalog().Table(database, s.Name.Name); d.isNamespace(database) || old != nil && old.Kind == catalog.HBase {
		return cmp.Or(d.permit(system.Drop, database, s.Name.Name), sqlerr.Unsupported("OR REPLACE of a table in HBase, where nothing undoes a drop"))
	}
	if s.IfNotExists {
		return sqlerr.New(sqlerr.WrongUsage, "OR REPLACE and IF NOT EXISTS do not go together")
	}
	return d.MakeWay(ctx, s.Name, "table", false)
}

func unknownTable(label string) error {
	return sqlerr.New(sqlerr.UnknownTable, "Unknown table '%s'", label)
}

// remove drops locked tables together.
func (d *Definer) remove(ctx context.Context, tables []*catalog.Table) error {
	tables = d.withParts(tables)
	for _, table := range tables {
		if err := d.requireUnused(table, "drop", tables...); err != nil {
			return err
		}
	}
	for _, table := range tables {
		if err := d.forget(ctx, table); err != nil {
			return err
		}
		if table.IsStored() {
			if err := d.Statement.DropStorage(ctx, table); err != nil {
				return err
			}
		}
	}
	// HBase comes last, as nothing can undo it.
	for _, table := range tables {
		d.dropFromHBase(ctx, table)
	}
	return nil
}

// forget undoes put.
func (d *Definer) forget(ctx context.Context, table *catalog.Table) error {
	switch {
	case table.Temporary:
		delete(d.Temporary, table.ID)
		return nil
	case table.Shared != nil:
		return d.unshare(ctx, table)
	default:
		return d.Statement.RemoveTable(ctx, table)
	}
}

func (d *Definer) truncate(ctx context.Context, s *syntax.Truncate) error {
	old, err := d.lockedTable(ctx, s.Table, system.Drop)
	switch {
	case err != nil:
		return err
	case old.Kind == catalog.HBase:
		return d.truncateInHBase(ctx, old)
	case old.Kind == catalog.View:
		return sqlerr.New(sqlerr.NoSuchTable, "Table '%s' doesn't exist; that is a view", old.Label())
	case old.IsMaintained():
		return requireNoun(old, "TABLE")
	}
	table := *old
	table.AutoIncrement = 0
	if err := d.Statement.CreateStorage(ctx, &table); err != nil {
		return err
	}
	return d.replaceStorage(ctx, old, &table)
}

// replaceStorage publishes a table whose rows are in new storage.
func (d *Definer) replaceStorage(ctx context.Context, old, table *catalog.Table) error {
	if err := d.put(ctx, table); err != nil {
		return err
	}
	if err := d.Statement.DropStorage(ctx, old); err != nil || table.Temporary {
		return err
	}
	return d.Refresh(ctx, table)
}
