package define

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/storage/hbase"
)

// checkNamespace checks the ENGINE and CONNECTION of a new database, without asking HBase.
func (d *Definer) checkNamespace(s *syntax.CreateDatabase) error {
	kind, err := kindOf(s.Engine)
	switch {
	case err != nil:
		return err
	case (kind == catalog.HBase) != (s.Connection != ""):
		return sqlerr.New(sqlerr.BadConnectionString, "ENGINE=HBASE and CONNECTION='hbase://host:port/namespace' go together")
	case kind == catalog.HBase:
		return d.Binder.Require(system.File, "", "")
	}
	return nil
}

// reachNamespace checks that a new database's namespace, if it has one, is there and can be read.
func (d *Definer) reachNamespace(ctx context.Context, connection string) error {
	if connection == "" {
		return nil
	}
	remote, err := d.Clusters.Namespace(connection)
	if err == nil {
		_, err = remote.Tables(ctx)
	}
	if err == nil {
		_, err = remote.Revision(ctx)
	}
	return err
}

// follow shows the statement what other servers have done to those of the databases that are namespaces.
func (d *Definer) follow(ctx context.Context, databases ...string) error {
	for _, name := range slices.Compact(databases) {
		mirror, err := d.Namespaces.Of(name)
		if mirror != nil {
			err = cmp.Or(mirror.Follow(ctx), d.Statement.Lock(ctx))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *Definer) isNamespace(database string) bool {
	found := d.Statement.Catalog().Database(cmp.Or(database, d.Binder.Database))
	return found != nil && found.Connection != ""
}

// requireShareable keeps out of a namespace what only this server would have.
func (d *Definer) requireShareable(database string, kind catalog.Kind) error {
	if kind == catalog.HBase || kind == catalog.View || !d.isNamespace(database) {
		return nil
	}
	return sqlerr.Unsupported("a local %s in '%s', which is an HBase namespace; create it in another database",
		strings.ToLower(nouns[kind]), database)
}

// reserveInNamespace is reserve for a table that goes into a namespace. With a CONNECTION, it may take the place
// of a table that has no definition. Without, it gets a new table in that namespace, and needs no FILE privilege.
func (d *Definer) reserveInNamespace(ctx context.Context, s *syntax.CreateTable, privilege system.Privilege) (*catalog.Table, error) {
	name, err := d.permitted(s.Name, privilege)
	if err = cmp.Or(err, checkName(name.Name, "table", sqlerr.BadTableName)); err != nil {
		return nil, err
	}
	if s.Options.Connection != "" {
		if err := d.Binder.Require(system.File, "", ""); err != nil {
			return nil, err
		}
	}
	if err := d.lockNames(ctx, nil, name.Database); err != nil {
		return nil, err
	}
	if old := d.Statement.Catalog().Table(name.Database, name.Name); old != nil {
		if !old.IsDiscovered() || s.Options.Connection == "" {
			return nil, tableExists(name.Name)
		}
		if err := d.requireUnused(old, "define"); err != nil {
			return nil, err
		}
	}
	table := d.blankTable(name, catalog.HBase)
	if table.Connection = s.Options.Connection; table.Connection == "" {
		if table.Connection, err = d.freeConnection(name); err != nil {
			return nil, err
		}
	}
	return table, d.Statement.Lock(ctx, table.ID)
}

// freeConnection names a new HBase table after its SQL name. A table that was renamed still has its first one.
func (d *Definer) freeConnection(name syntax.ObjectName) (string, error) {
	mirror, err := d.Namespaces.Of(name.Database)
	if mirror == nil {
		return "", cmp.Or(err, errNamespaceGone)
	}
	if !hbase.IsTableName(name.Name) {
		return "", sqlerr.New(sqlerr.BadTableName, "HBase cannot call a table '%s'; name one with CONNECTION", name.Name)
	}
	tables, free := d.Statement.Catalog().TablesIn(name.Database), name.Name
	for n := 2; slices.ContainsFunc(tables, func(t *catalog.Table) bool { return mirror.TableOf(t.Connection) == free }); n++ {
		free = fmt.Sprint(name.Name, "_", n)
	}
	return mirror.Connection(free), nil
}

var errNamespaceGone = sqlerr.New(sqlerr.DefinitionChanged, "The database has just been dropped")

// claim stores a new table's definition before HBase has the table, so that of two servers only one goes on to make it.
func (d *Definer) claim(ctx context.Context, table *catalog.Table) error {
	if !d.isNamespace(table.Database) {
		return nil
	}
	if _, err := d.Clusters.Table(HBaseDefinition(table)); err != nil {
		return err
	}
	return d.share(ctx, new(*table))
}

// disclaim undoes claim, after a CREATE TABLE has failed.
func (d *Definer) disclaim(ctx context.Context, table *catalog.Table) {
	if claimed := d.Statement.Catalog().TableByID(table.ID); claimed != nil && claimed.Shared != nil {
		if err := d.unshare(context.WithoutCancel(ctx), claimed); err != nil {
			d.warn(sqlerr.New(sqlerr.CodeOf(err), "The definition of '%s' is still in HBase: %v", table.Label(), err))
		}
	}
}

// share is put for a table of a namespace. It takes effect at once, for every server.
func (d *Definer) share(ctx context.Context, table *catalog.Table) error {
	mirror, err := d.Namespaces.Of(table.Database)
	if mirror == nil {
		return cmp.Or(err, errNamespaceGone)
	}
	old := d.Statement.Catalog().TableByID(table.ID)
	if err := mirror.Put(ctx, old, table); err != nil {
		return err
	}
	d.Shared(old, table)
	return d.Statement.Lock(ctx)
}

func (d *Definer) unshare(ctx context.Context, table *catalog.Table) error {
	if table.IsDiscovered() {
		d.warn(sqlerr.New(sqlerr.Unknown, "'%s' has no definition to drop, and was not created in this database: it stays", table.Label()))
		return nil
	}
	mirror, err := d.Namespaces.Of(table.Database)
	if mirror == nil {
		return cmp.Or(err, errNamespaceGone)
	}
	d.Shared(table, nil)
	return mirror.Remove(ctx, table)
}

// detach forgets the locked tables of a namespace. HBase keeps them and their definitions, which other servers use.
func (d *Definer) detach(ctx context.Context, tables []*catalog.Table) error {
	for _, table := range tables {
		if err := d.requireUnused(table, "drop"); err != nil {
			return err
		}
		if err := d.Statement.RemoveTable(ctx, table); err != nil {
			return err
		}
	}
	return nil
}
