package txn

import (
	"context"
	"errors"
	"slices"
	"time"

	"bourse/catalog"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/duck"
)

// Options says how one statement runs.
type Options struct {
	// Who names the writer for Store.Do.
	Who string
	// LockTimeout bounds each wait for a lock. Zero means MySQL's default.
	LockTimeout time.Duration
	// ReadCommitted lets each statement of a transaction see the latest commits.
	ReadCommitted bool
}

// Conn is one session's transactions, one after another. It is not safe for concurrent use.
type Conn struct {
	store *Store
	duck  *duck.Conn
	who   string

	// explicit is set from Begin until Commit or Rollback.
	explicit bool
	// begun is set while DuckDB has a transaction that holds exactly the journal.
	begun bool
	// wasLong is set if the last snapshot was kept for longer than a lull waits.
	wasLong bool
	// commitsSeen, stampSeen and catalogSeen are no newer than the snapshot of DuckDB's transaction.
	commitsSeen uint64
	stampSeen   stamp
	catalogSeen *catalog.Snapshot

	journal    []step
	savepoints []savepoint
	spools     []*storage.Spool
	held       []int64
	// irreversible counts the writes of the transaction that no rollback undoes.
	irreversible int
	// pinned are the locks of LOCK TABLES, which outlast a transaction.
	pinned []int64
	// madeTemporary is set once the connection has had a temporary table, and lostTemporary if they went with it.
	madeTemporary, lostTemporary bool
}

// step is one write, which can be made again.
type step struct {
	apply func(ctx context.Context) error
	// lasting steps survive a rollback, as the making and dropping of temporary tables do.
	lasting bool
	// change is set in the last step of a change to rows.
	change *Change
	// bytes is about what the rows of this step and of all before it will add to the log.
	bytes int64
}

func (c *Conn) journalBytes() int64 {
	if len(c.journal) == 0 {
		return 0
	}
	return c.journal[len(c.journal)-1].bytes
}

// Connect returns a connection with no transaction. Who names it to those that it keeps waiting.
func (s *Store) Connect(who string) (*Conn, error) {
	conn, err := s.db.Connect()
	if err != nil {
		return nil, err
	}
	return &Conn{store: s, duck: conn, who: who}, nil
}

// Close rolls back, and drops the connection's temporary tables.
func (c *Conn) Close() {
	c.pinned = nil
	c.abandon()
	c.finish()
	c.duck.Close()
}

// InTransaction reports whether Begin has been called since the last Commit or Rollback.
func (c *Conn) InTransaction() bool { return c.explicit }

// HoldsLocks reports whether the open transaction, or LOCK TABLES, keeps other writers waiting.
func (c *Conn) HoldsLocks() bool { return len(c.held) > 0 }

// Begin starts a transaction, if none is open. Its snapshot is taken at its first read.
func (c *Conn) Begin() { c.explicit = true }

// Run runs one statement. If work fails, all that it wrote is undone, and nothing else. Outside a transaction the
// statement commits, and only then may it change the catalog.
func (c *Conn) Run(ctx context.Context, options Options, work func(*Statement) error) (err error) {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	if err := c.reconnect(); err != nil {
		return err
	}
	if options.ReadCommitted {
		c.refresh()
	}
	s := &Statement{conn: c, options: options, catalog: c.store.Catalog()}
	steps, done := len(c.journal), false
	defer func() {
		if !done || err != nil {
			c.undo(steps, false)
		}
		if len(c.journal) > steps {
			c.spools = append(c.spools, s.spools...)
		} else {
			closeSpools(s.spools)
		}
		switch {
		case sqlerr.CodeOf(err) == sqlerr.Deadlock:
			err = errors.Join(err, c.Rollback())
		case !c.explicit && done && err == nil:
			err = c.commit(s.edits)
		case !c.explicit:
			c.abandon()
			c.finish()
		}
	}()
	err = work(s)
	done = true
	return err
}

// Commit makes the transaction's writes durable and visible.
func (c *Conn) Commit() error { return c.commit(nil) }

func (c *Conn) commit(edits []edit) error {
	defer c.finish()
	if len(c.journal) == 0 {
		c.abandon()
		return nil
	}
	// A commit is never cancelled: the client could not tell whether it had happened.
	ctx := context.Background()
	c.store.paceCheckpoints()
	write := func() error {
		err := c.ensureBegun(ctx)
		c.store.watchers.boundary.RLock()
		defer c.store.watchers.boundary.RUnlock()
		c.store.commitsBegun.Add(1)
		committed := c.store.versions.committing(c.journal, len(edits) > 0)
		if err == nil {
			err = c.exec(ctx, "COMMIT")
		}
		c.noteEnded()
		committed()
		c.store.commits.Add(1)
		if err == nil {
			c.store.watchers.tell(c.journal)
		}
		return err
	}
	defer c.store.watchers.wake()
	defer c.abandon()
	if len(edits) == 0 {
		return write()
	}
	return c.store.publish(edits, write)
}

// Rollback undoes the transaction.
func (c *Conn) Rollback() error {
	c.undo(0, true)
	return c.Commit()
}

// Unpin ends what Statement.Pin began. The locks go when the transaction ends, or now if there is none.
func (c *Conn) Unpin() {
	c.pinned = nil
	if !c.explicit {
		c.finish()
	}
}

// undo cuts the journal back to its first steps. DuckDB catches up when it is next needed.
func (c *Conn) undo(steps int, keepLasting bool) {
	if len(c.journal) == steps {
		return
	}
	later := slices.DeleteFunc(c.journal[steps:], func(s step) bool { return !keepLasting || !s.lasting })
	c.journal = c.journal[:steps+len(later)]
	c.abandon()
}

// refresh gives up a snapshot that others have committed past.
func (c *Conn) refresh() {
	if c.commitsSeen != c.store.commits.Load() {
		c.abandon()
	}
}

// abandon ends DuckDB's transaction, and keeps the journal.
func (c *Conn) abandon() {
	if c.begun {
		_, _ = c.duck.Exec(context.Background(), "ROLLBACK") // fails only where DuckDB has rolled back already
		c.noteEnded()
	}
}

func (c *Conn) ensureBegun(ctx context.Context) error {
	if c.begun {
		return nil
	}
	c.commitsSeen, c.stampSeen, c.catalogSeen = c.store.commits.Load(), c.store.versions.latest(), c.store.Catalog()
	if _, err := c.duck.Exec(context.WithoutCancel(ctx), "BEGIN"); err != nil {
		return err
	}
	c.noteBegun()
	for _, s := range c.journal {
		if err := s.apply(ctx); err != nil {
			c.abandon()
			return err
		}
	}
	return nil
}

func (c *Conn) exec(ctx context.Context, sql string) error {
	_, err := c.duck.Exec(ctx, sql)
	return c.checked(err)
}

// checked abandons DuckDB's transaction after a failed write, some of which may have been made.
func (c *Conn) checked(err error) error {
	if err != nil {
		c.abandon()
	}
	return c.explainLoss(err)
}

// query keeps the snapshot, and spares a replay, after an error that DuckDB's transaction survives.
func (c *Conn) query(ctx context.Context, sql string, fields []storage.Field, emit storage.Emit) error {
	err := c.duck.Query(ctx, sql, fields, emit)
	if err != nil && c.duck.Aborted() {
		c.abandon()
	}
	return c.explainLoss(err)
}

func (c *Conn) finish() {
	c.irreversible = 0
	closeSpools(c.spools)
	if len(c.held) > len(c.pinned) {
		c.store.locks.release(slices.DeleteFunc(c.held, func(id int64) bool { return slices.Contains(c.pinned, id) }))
		c.held = slices.Clone(c.pinned)
		c.store.reclaimAfterWrite()
	}
	if wrote := len(c.journal) > 0; len(c.held) == 0 && (wrote || c.wasLong) {
		c.store.checkpointIfDue(!wrote)
	}
	c.explicit, c.wasLong, c.journal, c.savepoints, c.spools = false, false, nil, nil, nil
}

func closeSpools(spools []*storage.Spool) {
	for _, spool := range spools {
		spool.Close()
	}
}
