// Package catalog says what exists and what depends on what. Its objects are stored as JSON beside the data, so
// their field names are part of the format.
package catalog

import (
	"slices"
	"strings"
	"time"

	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/storage"
)

// Database is a MySQL database.
type Database struct {
	ID        int64          `json:"id"`
	Name      string         `json:"name"`
	Collation collation.Name `json:"collation"`
	// Connection is the URL of the HBase namespace that the database shows, if it does.
	Connection string `json:"connection,omitempty"`
	// Endpoints are by name.
	Endpoints []*Endpoint `json:"endpoints,omitempty"`
}

// Kind says where a table's rows come from.
type Kind string

// The kinds of thing that can stand in FROM.
const (
	Columnar     Kind = "columnar"
	HBase        Kind = "hbase"
	View         Kind = "view"
	Materialized Kind = "materialized"
	Cube         Kind = "cube"
	// Computed tables describe the server itself, and store nothing.
	Computed Kind = "computed"
)

// Table is anything that can stand in FROM. It never changes once it is in a Snapshot: DDL replaces it.
type Table struct {
	ID        int64          `json:"id"`
	Database  string         `json:"database"`
	Name      string         `json:"name"`
	Kind      Kind           `json:"kind"`
	Comment   string         `json:"comment,omitempty"`
	Collation collation.Name `json:"collation,omitempty"`
	Created   time.Time      `json:"created"`
	Columns   []Column       `json:"columns"`
	// Keys has the primary key first, if there is one.
	Keys   []Key   `json:"keys,omitempty"`
	Checks []Check `json:"checks,omitempty"`
	// Storage numbers the DuckDB table that holds the rows. A rebuild gives it a new number.
	Storage int64 `json:"storage,omitempty"`
	// AutoIncrement is the least number that the next row may get.
	AutoIncrement uint64 `json:"auto_increment,omitempty"`
	// Connection is an HBase table's URL, and Owned says that Bourse created the table behind it.
	Connection string `json:"connection,omitempty"`
	Owned      bool   `json:"owned,omitempty"`
	// Definition is set for a view, a materialized view or a cube.
	Definition *Definition `json:"definition,omitempty"`
	// Stages hold what a materialized view computes on the way to its own rows. No Snapshot lists them.
	Stages []*Table `json:"stages,omitempty"`
	// Rollup is set for a hidden cube, whose Owner is the ID of the cube that declares it.
	Rollup *Rollup `json:"rollup,omitempty"`
	// Passing is set for a hidden view that stores no rows, and only reports its changes.
	Passing bool `json:"passing,omitempty"`
	// Retention is set if old rows are deleted.
	Retention *Retention `json:"retention,omitempty"`
	// Shared is set in a database that shows an HBase namespace.
	Shared *Shared `json:"shared,omitempty"`
	// Outlet is set for an alert, a crosscheck or a sink. Role says which, in its hidden tables too, whose Owner is its ID.
	Outlet *Outlet `json:"outlet,omitempty"`
	Role   string  `json:"role,omitempty"`
	Owner  int64   `json:"owner,omitempty"`
	// Dataset is set, as AR-INV, for a table of the warehouse, which only mappings write.
	Dataset string `json:"dataset,omitempty"`
	// Rules post a dataset's rows to the general ledger, whose own table has Closings. Both are oldest first.
	Rules    []PostingRule `json:"rules,omitempty"`
	Closings []Closing     `json:"closings,omitempty"`
	// Temporary tables belong to one session and are never stored.
	Temporary bool `json:"-"`
}

// Shared ties a table to what an HBase namespace holds, which other servers may change.
type Shared struct {
	// Identity lasts for as long as the definition does, and Revision until it is altered or renamed.
	Identity string `json:"identity"`
	Revision string `json:"revision"`
	// Meaning changes when the table is renamed or the view replaced: SQL that named it no longer reads the same rows.
	Meaning string `json:"meaning,omitempty"`
	// Discovered tables have no definition: they are shown because HBase has them.
	Discovered bool `json:"discovered,omitempty"`
}

// IsDiscovered reports whether the table is one of an HBase namespace that nobody has defined.
func (t *Table) IsDiscovered() bool { return t.Shared != nil && t.Shared.Discovered }

// Column is one column of a table.
type Column struct {
	Name    string     `json:"name"`
	Type    value.Type `json:"type"`
	NotNull bool       `json:"not_null,omitempty"`
	// Default and Generated are SQL expressions, or empty. A constant default is a quoted literal, and any other
	// is CURRENT_TIMESTAMP[(n)] or in parentheses.
	Default       string `json:"default,omitempty"`
	Generated     string `json:"generated,omitempty"`
	Virtual       bool   `json:"virtual,omitempty"`
	OnUpdateNow   bool   `json:"on_update_now,omitempty"`
	AutoIncrement bool   `json:"auto_increment,omitempty"`
	Comment       string `json:"comment,omitempty"`
	// Hidden columns come last. They hold a materialized view's running state, and SQL never sees them.
	Hidden bool `json:"hidden,omitempty"`
}

// ShownColumn names the hidden column, if a table has one, that is true in the rows that SQL sees.
const ShownColumn = "_shown"

// PrimaryKeyName is the name of every primary key.
const PrimaryKeyName = "PRIMARY"

// Key is a primary key, a unique key or a plain index. A plain index is only remembered: nothing is built for it.
type Key struct {
	Name   string    `json:"name"`
	Unique bool      `json:"unique,omitempty"`
	Parts  []KeyPart `json:"parts"`
}

// KeyPart is one column of a key, by its position in the table.
type KeyPart struct {
	Column     int  `json:"column"`
	Descending bool `json:"descending,omitempty"`
	// Prefix, if not 0, is how many leading characters count.
	Prefix int `json:"prefix,omitempty"`
}

// Check is a CHECK constraint.
type Check struct {
	Name        string `json:"name"`
	Expr        string `json:"expr"`
	NotEnforced bool   `json:"not_enforced,omitempty"`
}

// Account is a user at a host, as grants name them.
type Account struct {
	User string `json:"user"`
	Host string `json:"host"`
}

// Definition is the query behind a view, with all that is needed to bind it again in the same way.
type Definition struct {
	// Text is the SELECT, or for a cube everything from FROM on.
	Text string `json:"text"`
	// Known has the columns of each table that was read. The text sees no others, so that a later ADD COLUMN changes
	// neither a * nor a NATURAL JOIN.
	Known map[string][]string `json:"known,omitempty"`
	// Labels are what a view's query called its columns. They hold a * over a file to the columns that it first had.
	Labels []string `json:"labels,omitempty"`
	// Database is where unqualified names are looked up.
	Database string  `json:"database"`
	SQLMode  string  `json:"sql_mode"`
	TimeZone string  `json:"time_zone,omitempty"`
	Definer  Account `json:"definer"`
	// Invoker makes a view check its reader's privileges rather than its definer's.
	Invoker bool `json:"invoker,omitempty"`
	// Reads are the tables and views that a materialized view or cube depends on.
	Reads []int64 `json:"reads,omitempty"`
	// Every is the period of a view with REFRESH EVERY. It follows no change, so it has Uses in place of Reads.
	Every string  `json:"every,omitempty"`
	Uses  []int64 `json:"uses,omitempty"`
	// KeepsValues makes each cell of a cube keep the values behind its distinct counts.
	KeepsValues bool `json:"keeps_values,omitempty"`
	// Meanings has the Shared.Meaning that each of those had, if any.
	Meanings map[int64]string `json:"meanings,omitempty"`
}

// Feed is what CREATE SOURCE makes: a stream of rows into a table.
type Feed struct {
	ID       int64  `json:"id"`
	Database string `json:"database"`
	Name     string `json:"name"`
	// Into is the ID of the table that is fed.
	Into int64 `json:"into"`
	// Routed are the IDs of the other tables that its options name.
	Routed []int64 `json:"routed,omitempty"`
	// Kind is the word after FROM, in lower case.
	Kind    string            `json:"kind"`
	Options map[string]string `json:"options"`
	Paused  bool              `json:"paused,omitempty"`
	Definer Account           `json:"definer"`
}

// Label returns database.name, for messages.
func (t *Table) Label() string { return t.Database + "." + t.Name }

// Label returns database.name, for messages.
func (f *Feed) Label() string { return f.Database + "." + f.Name }

// Targets returns the IDs of all the tables that are fed, with Into first.
func (f *Feed) Targets() []int64 { return append([]int64{f.Into}, f.Routed...) }

// Visible returns the columns that SQL sees.
func (t *Table) Visible() []Column {
	if i := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Hidden }); i >= 0 {
		return t.Columns[:i]
	}
	return t.Columns
}

// ColumnNamed returns the position of a visible column, whatever the letter case, or -1.
func (t *Table) ColumnNamed(name string) int {
	return slices.IndexFunc(t.Visible(), func(c Column) bool { return strings.EqualFold(c.Name, name) })
}

// AutoIncrementColumn returns the position of the AUTO_INCREMENT column, or -1.
func (t *Table) AutoIncrementColumn() int {
	return slices.IndexFunc(t.Columns, func(c Column) bool { return c.AutoIncrement })
}

// PrimaryKey returns the primary key, or nil.
func (t *Table) PrimaryKey() *Key {
	if len(t.Keys) > 0 && t.Keys[0].Name == PrimaryKeyName {
		return &t.Keys[0]
	}
	return nil
}

// Fields returns the fields of a batch of all the table's columns.
func (t *Table) Fields() []storage.Field {
	fields := make([]storage.Field, len(t.Columns))
	for i, c := range t.Columns {
		fields[i] = storage.Field{Name: c.Name, Type: c.Type, NotNull: c.NotNull}
	}
	return fields
}
