// Package write runs INSERT, REPLACE, UPDATE, DELETE and LOAD DATA. DuckDB has no constraints, so each statement
// works out its whole change, and checks it, before it writes anything.
package write

import (
	"context"
	"io"

	"bourse/catalog"
	"bourse/plan"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/sqlerr"
	"bourse/storage/filetree"
	"bourse/storage/hbase"
	"bourse/txn"
)

// Writer runs the writes of one statement.
type Writer struct {
	Statement *txn.Statement
	// Binder's Environment must read Statement.Catalog afresh on each call.
	Binder *bind.Binder
	HBase  func(*catalog.Table) (*hbase.Table, error)
	Files  *filetree.Tree
	// Maintain is told of each change to a stored table, once it has been applied.
	Maintain    func(ctx context.Context, changes ...txn.Change) error
	SafeUpdates bool
}

// Result is what a client is told of a write.
type Result struct {
	// Matched is what a client that asked for CLIENT_FOUND_ROWS sees in place of Affected.
	Affected, Matched, InsertID uint64
	// Generated says that InsertID is the first value that AUTO_INCREMENT made, and so the new LAST_INSERT_ID().
	Generated bool
	Info      string
}

// Conflict says what becomes of a new row whose key is taken.
type Conflict uint8

// The answers to a conflict.
const (
	Fail Conflict = iota
	Ignore
	Replace
	// Upsert goes by the primary key, and keeps the columns that were not listed.
	Upsert
)

// Insert runs INSERT or REPLACE.
func (w *Writer) Insert(context.Context, *syntax.Insert) (Result, error) { return Result{}, sqlerr.Unsupported("INSERT") }

// Update runs UPDATE.
func (w *Writer) Update(context.Context, *syntax.Update) (Result, error) { return Result{}, sqlerr.Unsupported("UPDATE") }

// Delete runs DELETE.
func (w *Writer) Delete(context.Context, *syntax.Delete) (Result, error) { return Result{}, sqlerr.Unsupported("DELETE") }

// LoadData runs LOAD DATA. Local opens a file of the client's.
func (w *Writer) LoadData(ctx context.Context, s *syntax.LoadData, local func(name string) (io.ReadCloser, error)) (Result, error) {
	return Result{}, sqlerr.Unsupported("LOAD DATA")
}

// Plan binds a write, and returns the plan of the rows that it reads. It takes no lock and writes nothing.
func (w *Writer) Plan(s syntax.Statement) (plan.Node, error) { return nil, sqlerr.Unsupported("writes") }

// Add adds rows, which have an output for each of columns, in the session's zone.
func (w *Writer) Add(ctx context.Context, table *catalog.Table, columns []int, rows plan.Node, conflict Conflict) (Result, error) {
	return Result{}, sqlerr.Unsupported("INSERT")
}
