package txn

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"
	"time"

	"bourse/catalog"
	"bourse/storage"
)

const defaultLockTimeout = 50 * time.Second

// Statement is one statement's view of the store: what it reads and writes is one snapshot.
type Statement struct {
	conn    *Conn
	options Options
	catalog *catalog.Snapshot
	edits   []edit
	spools  []*storage.Spool
	// rowsRead is added to by the splits of sources outside DuckDB too.
	rowsRead atomic.Int64
}

// Catalog returns the catalog as of the statement's start or its last Lock, with its own edits.
func (s *Statement) Catalog() *catalog.Snapshot { return s.catalog }

// NewID returns a number that no object or storage has.
func (s *Statement) NewID() int64 { return s.conn.store.NewID() }

// RowsRead returns how many rows the statement has read from storage.
func (s *Statement) RowsRead() int64 { return s.rowsRead.Load() }

// NewSpool returns a spool that lives for as long as the statement, or a replay of it, may need it.
func (s *Statement) NewSpool(fields []storage.Field) *storage.Spool {
	spool := storage.NewSpool(s.conn.store.ScratchDir(), fields)
	spool.Limit = s.conn.store.config.SpillLimit
	s.spools = append(s.spools, spool)
	return spool
}

// Lock makes the transaction the one writer of these objects and all that is connected to them, until it ends.
// Afterwards the statement sees every commit so far, in its rows and its Catalog, so it must look its tables up
// again. It must come before the statement's edits of the catalog.
func (s *Statement) Lock(ctx context.Context, ids ...int64) error {
	_, turns := s.splitRemote(ids)
	return s.LockLocal(ctx, append(turns, ids...)...)
}

// LockToFeed is Lock for a writer that leaves the views over HBase tables to catch up by themselves. Of those tables it
// takes only the turn to write, so that a stalled HBase holds up no table that a view joins with them.
func (s *Statement) LockToFeed(ctx context.Context, ids ...int64) error {
	local, turns := s.splitRemote(ids)
	return s.LockLocal(ctx, append(turns, local...)...)
}

// splitRemote puts in place of each HBase table the turn to write it, which is no object's ID.
func (s *Statement) splitRemote(ids []int64) (local, turns []int64) {
	for _, id := range ids {
		if table := s.conn.store.Catalog().TableByID(id); table != nil && table.Kind == catalog.HBase {
			turns = append(turns, -1<<41-id)
		} else {
			local = append(local, id)
		}
	}
	return local, turns
}

// LockLocal is Lock for one who writes nothing to HBase, such as the keeper of a copy, and so need not wait for those who do.
func (s *Statement) LockLocal(ctx context.Context, ids ...int64) error {
	c := s.conn
	if len(c.held) == 0 && len(ids) > 0 {
		if err := s.awaitLull(ctx); err != nil {
			return err
		}
	}
	for {
		latest := c.store.Catalog()
		if len(s.edits) == 0 {
			s.catalog = latest
		}
		missing := slices.DeleteFunc(latest.Connected(ids...), func(id int64) bool { return slices.Contains(c.held, id) })
		if len(missing) == 0 {
			return nil
		}
		if err := c.store.locks.acquire(ctx, c, missing, cmp.Or(s.options.LockTimeout, defaultLockTimeout)); err != nil {
			return err
		}
		c.held = append(c.held, missing...)
		c.refresh()
	}
}

// IsAlone reports whether the statement is a transaction by itself, so that what it spools ends with it.
func (s *Statement) IsAlone() bool { return !s.conn.explicit }

// Pin keeps the locks that the connection now holds until Conn.Unpin.
func (s *Statement) Pin() { s.conn.pinned = slices.Clone(s.conn.held) }

// TakeSnapshot fixes what the transaction reads now, rather than at its first read.
func (s *Statement) TakeSnapshot(ctx context.Context) error { return s.conn.ensureBegun(ctx) }

// write makes a step now, and again in any replay.
func (s *Statement) write(ctx context.Context, next step) error {
	if err := s.conn.ensureBegun(ctx); err != nil {
		return err
	}
	if err := next.apply(ctx); err != nil {
		return s.conn.checked(err)
	}
	next.bytes += s.conn.journalBytes()
	s.conn.journal = append(s.conn.journal, next)
	return nil
}

func (s *Statement) writeSQL(ctx context.Context, sql string, lasting bool) error {
	conn := s.conn
	return s.write(ctx, step{apply: func(ctx context.Context) error { return conn.exec(ctx, sql) }, lasting: lasting})
}

// ReleaseSnapshot lets DuckDB checkpoint while a lone statement that has written nothing waits on something slow.
func (s *Statement) ReleaseSnapshot() {
	if c := s.conn; !c.explicit && len(c.journal) == 0 {
		c.abandon()
	}
}
