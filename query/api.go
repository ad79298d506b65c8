// Package query runs statements: it parses, binds and executes them for a session.
package query

import (
	"io"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/storage"
)

// Column describes one column of a result. Name is its label.
type Column struct {
	storage.Field
	// Origin is set for a plain reference to a table's column.
	Origin Origin
}

// Origin is where a result's column comes from, as drivers report it.
type Origin struct {
	Database, Table, Alias, Column string
	PrimaryKey, AutoIncrement      bool
}

// Client is the other end of a statement.
type Client interface {
	// Columns starts a result set. A statement that returns no rows never calls it.
	Columns(columns []Column) error
	// Rows sends a batch, which is valid until it returns.
	Rows(batch arrow.RecordBatch) error
	// LocalFile asks the client for a file, for LOAD DATA LOCAL.
	LocalFile(name string) (io.ReadCloser, error)
}

// Outcome is how a statement ended.
type Outcome struct {
	// Affected counts changed rows, and Matched found ones, for clients that ask for those.
	Affected, Matched uint64
	InsertID          uint64
	Info              string
	Warnings          int
}
