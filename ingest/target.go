// Package ingest runs sources: it follows what they name, and hands each new record to a Target exactly once.
package ingest

import (
	"context"

	"bourse/catalog"
	"bourse/plan/value"
)

// Target is where the rows of sources go.
type Target interface {
	// Position returns that of the feed's last commit, and nil at first.
	Position(ctx context.Context, feedID int64) ([]byte, error)
	// Commit stores changes, rejects and position in one transaction. An error for which sqlerr.BlamesRow is true blames a
	// row that the target could not single out. After any other, the same rows come again.
	Commit(ctx context.Context, feed *catalog.Feed, batch Batch) error
}

// Batch is one step of a feed.
type Batch struct {
	// Changes have their Table set.
	Changes []Change
	// Bytes is how much input they came from.
	Bytes int64
	// Kept are the primary keys of rows that a mirror must not delete.
	Kept [][]value.Value
	// Settle is told how many rows were taken and which were refused. It returns what is to be stored with them. The
	// position is versioned JSON.
	Settle func(taken int64, refused []Fault) (rejects []Reject, position []byte, err error)
}

// Reject is a record that could not be stored. Record is the bytes as they were read, which need not be valid text.
type Reject struct {
	Place, Record, Reason string
}
