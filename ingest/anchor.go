package ingest

import (
	"context"
	"encoding/json"
	"time"

	"bourse/catalog"
)

// anchorTimeout is short, since the statement holds its tables' locks meanwhile.
const anchorTimeout = 3 * time.Second

// Anchor returns the position with which a feed that starts "now" is to be stored, so that it misses nothing that is sent
// once its statement has returned. It returns nil if there is nothing to store. Whatever keeps it from telling is left
// for the worker to meet, and to report.
func (r *Runner) Anchor(ctx context.Context, feed *catalog.Feed, tables []*catalog.Table, stored []byte) []byte {
	anchor := r.reach.Kinds[feed.Kind].Anchor
	at, err := readPosition(stored)
	if anchor == nil || err != nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, anchorTimeout)
	defer cancel()
	if at.Place = anchor(ctx, r.setup(feed, tables), at.Place); at.Place == nil {
		return nil
	}
	encoded, _ := json.Marshal(at) // Its place is JSON already.
	return encoded
}
