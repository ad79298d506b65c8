package txn

import (
	"cmp"
	"context"
	"slices"

	"bourse/catalog"
)

// Edited returns the IDs of the objects that the statement has added, replaced or removed, and a catalog that still
// has them as they were.
func (s *Statement) Edited() (ids []int64, before *catalog.Snapshot) {
	for _, e := range s.edits {
		if !slices.Contains(ids, e.id()) {
			ids = append(ids, e.id())
		}
	}
	return ids, s.conn.store.Catalog()
}

// LockToAppend is Lock for a log to which a statement adds rows as its last act, even after edits of the catalog. It
// takes a new snapshot only if views read the log, since that means making all the statement's writes again.
func (s *Statement) LockToAppend(ctx context.Context, log int64) error {
	c := s.conn
	if !slices.Contains(c.held, log) {
		if err := c.store.locks.acquire(ctx, c, []int64{log}, cmp.Or(s.options.LockTimeout, defaultLockTimeout)); err != nil {
			return err
		}
		c.held = append(c.held, log)
	}
	if len(c.store.Catalog().Dependents(log)) == 0 {
		return nil
	}
	if err := s.Lock(ctx, log); err != nil {
		return err
	}
	c.refresh()
	s.catalog = c.store.Catalog().Clone()
	for _, e := range s.edits {
		if err := e.apply(s.catalog); err != nil {
			return err
		}
	}
	return nil
}
