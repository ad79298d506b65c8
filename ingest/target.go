// Package ingest runs sources: it follows what they name, and hands each new record to a Target exactly once.
package ingest

import (
	"context"

	"bourse/catalog"
	"bourse/sqlerr"
	"bourse/storage"
)

// Target is where the rows of sources go.
type Target interface {
	// Position returns that of the feed's last commit, and nil at first.
	Position(ctx context.Context, feedID int64) ([]byte, error)
	// Commit stores rows, rejects and position in one transaction, upserting by primary key. An error for which
	// IsRowFault is true blames some row of the batch. After any other, the same rows come again.
	Commit(ctx context.Context, feed *catalog.Feed, batch Batch) error
}

// Batch is one step of a feed. If it has only rejects or a position, Columns is empty and Rows has no splits.
type Batch struct {
	// Columns are the positions in the table of the fields of Rows, which have the columns' types. Other columns
	// get their defaults. Of two rows with one key, the later counts.
	Columns []int
	Rows    storage.Source
	Rejects []Reject
	// Position is versioned JSON.
	Position []byte
}

// Reject is a record that could not be stored. Record is the bytes as they were read, which need not be valid text.
type Reject struct {
	Place, Record, Reason string
}

// IsRowFault reports whether err blames a row, and so would come again however long one waited.
func IsRowFault(err error) bool {
	switch sqlerr.CodeOf(err) {
	case sqlerr.NullInRequired, sqlerr.DuplicateKey, sqlerr.CheckViolated, sqlerr.ColumnOutOfRange, sqlerr.OutOfRange,
		sqlerr.DataTruncated, sqlerr.DataTooLong, sqlerr.WrongTemporal, sqlerr.WrongColumnValue, sqlerr.DivisionByZero,
		sqlerr.InvalidJSON:
		return true
	default:
		return false
	}
}
