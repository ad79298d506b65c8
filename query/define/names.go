package define

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"bourse/catalog"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
)

const (
	maxNameLength = 64
	// stateDatabase shows the server's own state.
	stateDatabase = "bourse"
)

// checkName returns bad if a name of some noun is malformed.
func checkName(name, noun string, bad sqlerr.Code) error {
	switch {
	case utf8.RuneCountInString(name) > maxNameLength:
		return sqlerr.New(sqlerr.NameTooLong, "Identifier name '%.100s' is too long", name)
	case name == "" || strings.HasSuffix(name, " ") || strings.ContainsRune(name, 0):
		return sqlerr.New(bad, "Incorrect %s name '%s'", noun, name)
	default:
		return nil
	}
}

func requireChangeable(database string) error {
	if system.IsSystemDatabase(database) || strings.EqualFold(database, stateDatabase) {
		return sqlerr.New(sqlerr.DatabaseAccessDenied, "Access denied: the database '%s' belongs to the server, and cannot be changed", database)
	}
	return nil
}

// permit checks that the account may change a table or, with none, a database.
func (d *Definer) permit(privilege system.Privilege, database, table string) error {
	return cmp.Or(requireChangeable(database), d.Binder.Require(privilege, database, table), d.requireOutsideWarehouse(privilege, database, table))
}

// permitted returns a name with its database, if the account holds a privilege on it.
func (d *Definer) permitted(name syntax.ObjectName, privilege system.Privilege) (syntax.ObjectName, error) {
	database, err := d.Binder.Qualified(name)
	if err != nil {
		return name, err
	}
	name.Database = database
	return name, d.permit(privilege, database, name.Name)
}

// lock locks the objects that find names. Waiting may change the catalog, so find runs until it names nothing new:
// what it saw on its last run holds for the rest of the statement.
func (d *Definer) lock(ctx context.Context, find func(*catalog.Snapshot) ([]int64, error)) error {
	held := map[int64]bool{}
	for {
		ids, err := find(d.Statement.Catalog())
		if err != nil || !slices.ContainsFunc(ids, func(id int64) bool { return !held[id] }) {
			return err
		}
		if err := d.Statement.Lock(ctx, ids...); err != nil {
			return err
		}
		for _, id := range ids {
			held[id] = true
		}
	}
}

// lockNames locks whatever has one of the qualified names, and the databases that new names will be in.
func (d *Definer) lockNames(ctx context.Context, names []syntax.ObjectName, databases ...string) error {
	followed := slices.Clone(databases)
	for _, name := range names {
		followed = append(followed, name.Database)
	}
	if err := d.follow(ctx, followed...); err != nil {
		return err
	}
	return d.lock(ctx, func(c *catalog.Snapshot) (ids []int64, _ error) {
		for _, name := range names {
			if table := c.Table(name.Database, name.Name); table != nil {
				ids = append(ids, table.ID)
			}
		}
		for _, name := range databases {
			if err := c.RequireDatabase(name); err != nil {
				return nil, err
			}
			ids = append(ids, c.Database(name).ID)
		}
		return ids, nil
	})
}

// temporary returns the session's temporary table of that name, or nil.
func (d *Definer) temporary(name syntax.ObjectName) *catalog.Table {
	database := cmp.Or(name.Database, d.Binder.Database)
	for _, table := range d.Temporary {
		if strings.EqualFold(table.Database, database) && strings.EqualFold(table.Name, name.Name) {
			return table
		}
	}
	return nil
}

// existing returns the table, not a temporary one, that has a qualified name.
func (d *Definer) existing(name syntax.ObjectName) (*catalog.Table, error) {
	if err := d.Statement.Catalog().RequireDatabase(name.Database); err != nil {
		return nil, err
	}
	table := d.Statement.Catalog().Table(name.Database, name.Name)
	if table == nil {
		return nil, sqlerr.New(sqlerr.NoSuchTable, "Table '%s.%s' doesn't exist", name.Database, name.Name)
	}
	return table, nil
}

// lockedTable finds the table that a statement changes, and locks it along with some databases.
func (d *Definer) lockedTable(ctx context.Context, name syntax.ObjectName, privilege system.Privilege, databases ...string) (*catalog.Table, error) {
	if table := d.temporary(name); table != nil {
		return table, nil
	}
	name, err := d.permitted(name, privilege)
	if err != nil {
		return nil, err
	}
	if err := d.lockNames(ctx, []syntax.ObjectName{name}, databases...); err != nil {
		return nil, err
	}
	return d.existing(name)
}

// NewTable returns a table that has a free name and no columns yet. It locks the table and its database.
func (d *Definer) NewTable(ctx context.Context, name syntax.ObjectName, kind catalog.Kind, privilege system.Privilege) (*catalog.Table, error) {
	name, err := d.permitted(name, privilege)
	if err = cmp.Or(err, checkName(name.Name, "table", sqlerr.BadTableName), d.requireShareable(name.Database, kind)); err != nil {
		return nil, err
	}
	if err := d.lockNames(ctx, nil, name.Database); err != nil {
		return nil, err
	}
	if d.Statement.Catalog().Table(name.Database, name.Name) != nil {
		return nil, tableExists(name.Name)
	}
	table := d.blankTable(name, kind)
	return table, d.Statement.Lock(ctx, table.ID)
}

func (d *Definer) newTemporary(name syntax.ObjectName) (*catalog.Table, error) {
	database, err := d.Binder.Qualified(name)
	if err != nil {
		return nil, err
	}
	err = cmp.Or(d.permit(system.CreateTemporary, database, ""), checkName(name.Name, "table", sqlerr.BadTableName),
		d.Statement.Catalog().RequireDatabase(database))
	if err != nil {
		return nil, err
	}
	if d.temporary(name) != nil {
		return nil, tableExists(name.Name)
	}
	table := d.blankTable(syntax.ObjectName{Database: database, Name: name.Name}, catalog.Columnar)
	table.Temporary = true
	return table, nil
}

func (d *Definer) blankTable(name syntax.ObjectName, kind catalog.Kind) *catalog.Table {
	database := d.Statement.Catalog().Database(name.Database)
	return &catalog.Table{
		ID: d.Statement.NewID(), Database: database.Name, Name: name.Name, Kind: kind,
		Collation: database.Collation, Created: d.Binder.Builtins.Now.UTC(),
	}
}

// put adds a table to the catalog or to the session, in place of any with its ID.
func (d *Definer) put(ctx context.Context, table *catalog.Table) error {
	if table.Temporary {
		d.Temporary[table.ID] = table
		return nil
	}
	if d.isNamespace(table.Database) {
		return d.share(ctx, table)
	}
	return d.Statement.PutTable(ctx, table)
}

func tableExists(name string) error {
	return sqlerr.New(sqlerr.TableExists, "Table '%s' already exists", name)
}

var nouns = map[catalog.Kind]string{
	catalog.Columnar: "TABLE", catalog.HBase: "TABLE", catalog.View: "VIEW", catalog.Materialized: "MATERIALIZED VIEW", catalog.Cube: "CUBE",
}

// requireNoun checks that a table is the kind of thing that a statement is for.
func requireNoun(table *catalog.Table, noun string) error {
	if nouns[table.Kind] == noun {
		return nil
	}
	return sqlerr.New(sqlerr.WrongObjectKind, "'%s' is a %s, not a %s", table.Label(), nouns[table.Kind], noun)
}
