package cache

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"bourse/catalog"
	"bourse/sqlerr"
	"bourse/storage/hbase"
	"bourse/txn"
	"bourse/view"
)

// Depth says how much of HBase an update reads.
type Depth uint8

const (
	// CatchUp reads the rows that were written since the watermark, or all rows if there is no copy to go on from.
	CatchUp Depth = iota
	// Reconcile reads all rows.
	Reconcile
	depths
)

const (
	// saveEvery bounds how far the saved watermark of an idle table falls behind.
	saveEvery = time.Minute
	// slowReading is the length of a reading that suggests full memstores.
	slowReading = 250 * time.Millisecond
)

// update brings one copy, and the views that read it, up to date in one statement.
type update struct {
	*progress
	views     *view.Maintainer
	statement *txn.Statement
	table     *catalog.Table
	remote    *hbase.Table
	// lazy is set in the background, where an update that finds no change need save nothing.
	lazy bool
}

// Update brings a table's copy and its views up to date, and makes the copy if there is none. It locks the table.
func (c *Copies) Update(ctx context.Context, views *view.Maintainer, table *catalog.Table, how Depth) error {
	u, err := c.newUpdate(views, table)
	if err != nil {
		return err
	}
	if err := u.run(ctx, how); err != nil {
		return err
	}
	u.record(CatchUp, nil)
	u.record(how, nil)
	return nil
}

func (c *Copies) newUpdate(views *view.Maintainer, table *catalog.Table) (*update, error) {
	remote, err := c.config.Remote(table)
	return &update{progress: c.progressOf(table.ID), views: views, statement: views.Statement, table: table, remote: remote}, err
}

// run reads HBase before it takes the lock, so that a long reading keeps no writer waiting.
func (u *update) run(ctx context.Context, how Depth) error {
	base, err := u.stateOf(ctx, u.statement, u.table)
	if err != nil {
		return err
	}
	u.statement.ReleaseSnapshot()
	if !base.exists() {
		u.settle(ctx)
	}
	found, reached, err := u.read(ctx, base.reach, how == Reconcile || !base.exists())
	if err != nil {
		return err
	}
	if time.Since(reached.At) > slowReading {
		u.settle(ctx)
	}
	idle := u.lazy && !found.whole && time.Since(base.Saved) < saveEvery
	if idle && found.touched.Rows == 0 {
		u.advance(base, reached)
		return nil
	}
	next, err := u.lock(ctx)
	if err != nil {
		return err
	}
	overtaken := next.Version != base.Version || found.whole
	if !next.exists() && !found.whole {
		return u.run(ctx, Reconcile)
	}
	changed, err := u.apply(ctx, &next, found, reached)
	if err != nil {
		return err
	}
	if overtaken {
		// HBase, and other updates, may have got further meanwhile, and the copy must not be seen to go back.
		if found, reached, err = u.read(ctx, reached, false); err != nil {
			return err
		}
		if _, err = u.apply(ctx, &next, found, reached); err != nil {
			return err
		}
	} else if idle && !changed {
		u.advance(next, reached)
		return nil
	}
	next.Version, next.Saved = rand.Int64()|1, time.Now()
	return saveState(ctx, u.statement, u.table.ID, next)
}

// settle only makes later readings quicker, so it does not matter if HBase refuses.
func (u *update) settle(ctx context.Context) {
	if u.lazy && u.takeFlushTurn() {
		_ = u.remote.Settle(ctx)
	}
}

// lock returns the state that the copy has once no one else can change it.
func (u *update) lock(ctx context.Context) (state, error) {
	if err := u.statement.LockLocal(ctx, u.table.ID); err != nil {
		return state{}, err
	}
	if now := u.statement.Catalog().TableByID(u.table.ID); now == nil || now.Connection != u.table.Connection {
		return state{}, sqlerr.New(sqlerr.DefinitionChanged, "Table '%s' was changed while it was being copied; try again", u.table.Label())
	}
	return u.stateOf(ctx, u.statement, u.table)
}

// read fetches what lies beyond an earlier reach, or everything.
func (u *update) read(ctx context.Context, from reach, whole bool) (found fetched, to reach, err error) {
	to.At = time.Now()
	if to.Since, err = u.watermark(ctx, u.remote); err != nil {
		return found, to, err
	}
	if _, to.Birth, err = u.remote.Births(ctx); err != nil {
		return found, to, err
	}
	if whole {
		found, err = fetch(ctx, u.statement, u.table, u.remote, hbase.Ever, math.MaxInt64)
		return found, to, err
	}
	to.Since = max(to.Since, from.Since)
	found, replaced, err := fetchBeyond(ctx, u.statement, u.table, u.remote, from, math.MaxInt64)
	if replaced {
		return u.read(ctx, from, true)
	}
	return found, to, err
}

// fetchBeyond fetches the changes beyond a reach. They say nothing of the old rows if the table was replaced.
func fetchBeyond(ctx context.Context, statement *txn.Statement, table *catalog.Table, remote *hbase.Table, from reach, most int64) (
	found fetched, replaced bool, err error,
) {
	if found, err = fetch(ctx, statement, table, remote, from.Since, most); err != nil {
		return found, false, err
	}
	// Only a reading finds out that the known regions are gone.
	oldest, _, err := remote.Births(ctx)
	return found, oldest > from.Birth, err
}
