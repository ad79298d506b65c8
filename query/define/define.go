// Package define runs DDL: it creates, alters and drops databases, tables, views and sources.
package define

import (
	"context"

	"bourse/catalog"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/query/write"
	"bourse/sqlerr"
	"bourse/storage/hbase"
	"bourse/txn"
)

// Definer runs one statement.
type Definer struct {
	Statement *txn.Statement
	Binder    *bind.Binder
	Writer    *write.Writer
	Settings  *system.Settings
	Clusters  *hbase.Clusters
	// Temporary is the session's temporary tables, by ID. The caller restores it if the statement fails.
	Temporary map[int64]*catalog.Table
	// CheckFeed says what is wrong with a source's options, if anything.
	CheckFeed func(*catalog.Feed, *catalog.Table) error
	// Refresh recomputes the views and cubes downstream of a table.
	Refresh func(ctx context.Context, changed *catalog.Table) error
	// Note takes what the statement passed over, as under IF EXISTS.
	Note func(error)
}

// Run runs a statement.
func (d *Definer) Run(context.Context, syntax.Definition) (write.Result, error) {
	return write.Result{}, sqlerr.Unsupported("this statement")
}

// IsTemporary reports whether a statement leaves an open transaction open.
func IsTemporary(syntax.Definition) bool { return false }

// HBaseDefinition returns what package hbase needs to know of a table.
func HBaseDefinition(*catalog.Table) hbase.Definition { return hbase.Definition{} }

// NewTable returns a table that has a free name and no columns yet.
func (d *Definer) NewTable(context.Context, syntax.ObjectName, catalog.Kind, system.Privilege) (*catalog.Table, error) {
	return nil, sqlerr.Unsupported("this statement")
}

// ColumnsOf returns the columns of a table that holds a query's rows.
func ColumnsOf(*bind.Relation, []string) ([]catalog.Column, error) { return nil, sqlerr.Unsupported("this statement") }
