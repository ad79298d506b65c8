package system

import (
	"crypto/tls"
	"slices"
	"strings"
	"time"

	"bourse/catalog"
	"bourse/sqlerr"
)

// World is what a statement can see of the rest of the server.
type World struct {
	Catalog *catalog.Snapshot
	// Temporary is the session's temporary tables.
	Temporary []*catalog.Table
	// Database is the current database, or empty.
	Database  string
	Processes func() []Process
	// Warnings are those of the statement before.
	Warnings   []Warning
	Statistics func(*catalog.Table) (rows int64, nextAutoIncrement uint64)
	// Recipe returns a table's encoded catalog.Recipe, or nothing if MySQL's DDL says all.
	Recipe func(*catalog.Table) (string, error)
	// PassOn, if set, is told of an account that was renamed or, if to is zero, dropped.
	PassOn func(from, to catalog.Account) error
	// Status, if set, returns more of the server's status variables.
	Status func() map[string]string
	// TLS is nil on a connection in the clear.
	TLS *tls.ConnectionState
	// ByToken is set if the session logged in with a token.
	ByToken bool
	// Listing, if set, returns the catalog with the latest tables of a database, as other servers may change some.
	Listing func(database string) *catalog.Snapshot
}

func (w World) listing(database string) *catalog.Snapshot {
	switch {
	case IsSystemDatabase(database):
		return systemTables()
	case w.Listing != nil:
		return w.Listing(database)
	default:
		return w.Catalog
	}
}

// Process is one connection, as SHOW PROCESSLIST lists it.
type Process struct {
	ID                   uint32
	User, Host, Database string
	// Command is "Query" or "Sleep", and Time is how long it has been so.
	Command string
	Time    time.Duration
	// Info is the text of the running statement.
	State, Info string
}

// Warning is one row of SHOW WARNINGS. Its Level is "Note", "Warning" or "Error".
type Warning struct {
	Level   string
	Code    sqlerr.Code
	Message string
}

func (w World) processes() []Process {
	if w.Processes == nil {
		return nil
	}
	return w.Processes()
}

func (w World) statistics(t *catalog.Table) (rows int64, nextAutoIncrement uint64) {
	if w.Statistics == nil || t.Kind == catalog.View || t.Kind == systemView {
		return 0, t.AutoIncrement
	}
	return w.Statistics(t)
}

// orCurrent returns the database that a statement named, or else the current one.
func (w World) orCurrent(database string) (string, error) {
	switch {
	case database != "":
		return database, nil
	case w.Database != "":
		return w.Database, nil
	default:
		return "", sqlerr.New(sqlerr.NoDatabaseSelected, "No database selected")
	}
}

// databases returns every database that the account may know of, by name.
func (s *Session) databases(w World) []*catalog.Database {
	all := append(w.Catalog.Databases(), systemDatabases...)
	slices.SortFunc(all, func(a, b *catalog.Database) int { return strings.Compare(a.Name, b.Name) })
	if s.has(showDatabases, "", "") {
		return all
	}
	return slices.DeleteFunc(all, func(d *catalog.Database) bool { return !s.system.Sees(s.account, d.Name, "") })
}

// database finds a database that the account may use. Privileges come first, so that an error gives no name away.
func (s *Session) database(w World, name string) (*catalog.Database, error) {
	name, err := w.orCurrent(name)
	if err != nil {
		return nil, err
	}
	if !s.system.Sees(s.account, name, "") {
		return nil, denied(s.account, Select, name, "")
	}
	return w.findDatabase(name)
}

func (w World) findDatabase(name string) (*catalog.Database, error) {
	if d := systemDatabase(name); d != nil {
		return d, nil
	}
	if d := w.Catalog.Database(name); d != nil {
		return d, nil
	}
	return nil, sqlerr.New(sqlerr.UnknownDatabase, "Unknown database '%s'", name)
}

// tablesIn returns the tables and views of a database that the account may know of, by name.
func (s *Session) tablesIn(w World, database string) []*catalog.Table {
	if !s.system.Sees(s.account, database, "") {
		return nil
	}
	tables := w.listing(database).TablesIn(database)
	return slices.DeleteFunc(tables, func(t *catalog.Table) bool { return !s.system.Sees(s.account, t.Database, t.Name) })
}

// table finds a table that the account may know of. A temporary table hides a stored one.
func (s *Session) table(w World, database, name string) (*catalog.Table, error) {
	database, err := w.orCurrent(database)
	if err != nil {
		return nil, err
	}
	for _, t := range w.Temporary {
		if strings.EqualFold(t.Database, database) && strings.EqualFold(t.Name, name) {
			return t, nil
		}
	}
	if !s.system.Sees(s.account, database, name) {
		return nil, denied(s.account, Select, database, name)
	}
	if _, err := w.findDatabase(database); err != nil {
		return nil, err
	}
	return w.findTable(database, name)
}

func (w World) findTable(database, name string) (*catalog.Table, error) {
	if t := w.listing(database).Table(database, name); t != nil {
		return t, nil
	}
	if strings.EqualFold(database, informationSchema) {
		return nil, sqlerr.New(sqlerr.UnknownTableIn, "Unknown table '%s' in information_schema", strings.ToUpper(name))
	}
	return nil, sqlerr.New(sqlerr.NoSuchTable, "Table '%s.%s' doesn't exist", database, name)
}
