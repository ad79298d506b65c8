package cache

import (
	"context"
	"sync"
	"time"

	"bourse/catalog"
	"bourse/guard"
	"bourse/sqlerr"
	"bourse/storage/hbase"
	"bourse/txn"
	"bourse/view"
)

const (
	// After a failure, a copy catches up again within retryCatchUp, and is reconciled again within retryReconcile.
	retryCatchUp   = 2 * time.Second
	retryReconcile = time.Minute
	// restAfterFailure is how many times its own length a round waits after failing on the rows themselves.
	restAfterFailure = 4
)

// keeper updates one table's copy on its schedule, and removes it once it is no longer needed.
type keeper struct {
	copies     *Copies
	id         int64
	connection string
	stop       context.CancelFunc
	// tried is closed after the first round.
	tried chan struct{}
}

func (c *Copies) start(table *catalog.Table) *keeper {
	ctx, stop := context.WithCancel(c.ctx)
	k := &keeper{copies: c, id: table.ID, connection: table.Connection, stop: stop, tried: make(chan struct{})}
	c.running.Go(func() {
		pause := k.attempt(ctx, CatchUp)
		close(k.tried)
		// A long reconciliation does not hold up the newest rows.
		var rounds sync.WaitGroup
		rounds.Go(func() { k.repeat(ctx, CatchUp, pause) })
		k.repeat(ctx, Reconcile, 0)
		rounds.Wait()
		// If this fails, the next start removes the copy.
		_ = c.config.Store.Do(c.ctx, txn.Options{}, func(statement *txn.Statement) error { return discardUnneeded(c.ctx, statement, k.id) })
	})
	return k
}

func (k *keeper) repeat(ctx context.Context, how Depth, pause time.Duration) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
			pause = k.attempt(ctx, how)
		}
	}
}

// attempt is a round that survives a panic.
func (k *keeper) attempt(ctx context.Context, how Depth) time.Duration {
	pause := retryCatchUp
	if err := guard.Run(func() error { pause = k.round(ctx, how); return nil }); err != nil {
		k.copies.progressOf(k.id).record(how, err)
	}
	return pause
}

func (k *keeper) period(ctx context.Context, table *catalog.Table, how Depth) (time.Duration, error) {
	if how == CatchUp {
		return hbase.CachingOf(table.Connection).Refresh, nil
	}
	remote, err := k.copies.config.Remote(table)
	if err != nil {
		return 0, err
	}
	return remote.ReconcileEvery(ctx)
}

// round makes one update if that is due, and returns how long to wait for the next.
func (k *keeper) round(ctx context.Context, how Depth) time.Duration {
	c, started := k.copies, time.Now()
	table := c.config.Store.Catalog().TableByID(k.id)
	if table == nil {
		return retryCatchUp
	}
	pause, err := k.period(ctx, table, how)
	if err != nil {
		return retryCatchUp // Catching up reports the cause.
	}
	due := true
	err = c.config.Run(ctx, "the copy of "+table.Label(), func(views *view.Maintainer) error {
		u, err := c.newUpdate(views, table)
		if err != nil {
			return err
		}
		if u.lazy = true; how == Reconcile {
			s, err := u.stateOf(ctx, u.statement, table)
			if err != nil {
				return err
			}
			if left := min(pause, time.Until(s.Reconciled.Add(pause))); !s.exists() || left > 0 {
				if due = false; s.exists() {
					pause = left
				}
				return nil
			}
		}
		return u.run(ctx, how)
	})
	if due && ctx.Err() == nil {
		c.progressOf(k.id).record(how, err)
	}
	switch code := sqlerr.CodeOf(err); {
	case err == nil:
		return pause
	case how == Reconcile:
		return min(pause, retryReconcile)
	case code == sqlerr.ForeignSource || code == sqlerr.ForeignQuery || code == sqlerr.LockWaitTimeout:
		return min(pause, retryCatchUp)
	default:
		// A bad row at the end of a long reading must not keep HBase busy all the time.
		return max(min(pause, retryCatchUp), restAfterFailure*time.Since(started))
	}
}
