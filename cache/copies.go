// Package cache keeps columnar copies of HBase tables, for the queries of a table with cache=columnar and for the
// materialized views and cubes over any. A copy, its watermark and its views change in one transaction.
package cache

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"bourse/catalog"
	"bourse/storage/hbase"
	"bourse/txn"
	"bourse/view"
)

// Config is what copies need of the server.
type Config struct {
	Store  *txn.Store
	Remote func(*catalog.Table) (*hbase.Table, error)
	// Run runs work as a transaction of its own. Who names it to the writers that it keeps waiting.
	Run func(ctx context.Context, who string, work func(*view.Maintainer) error) error
}

// Copies keeps a copy of each table that needs one.
type Copies struct {
	config  Config
	ctx     context.Context
	stop    context.CancelFunc
	running sync.WaitGroup

	mu       sync.Mutex
	keepers  map[int64]*keeper
	progress map[int64]*progress
}

// Open removes the copies that are no longer needed, before their numbers can be used again. Sync starts the others.
func Open(ctx context.Context, config Config) (*Copies, error) {
	c := &Copies{config: config, keepers: map[int64]*keeper{}, progress: map[int64]*progress{}}
	c.ctx, c.stop = context.WithCancel(ctx)
	return c, config.Store.Do(ctx, txn.Options{}, func(statement *txn.Statement) error {
		names, err := statement.StateNames(ctx, statePrefix)
		for _, name := range names {
			id, err := strconv.ParseInt(strings.TrimPrefix(name, statePrefix), 10, 64)
			if err == nil {
				err = discardUnneeded(ctx, statement, id)
			}
			if err != nil {
				return err
			}
		}
		return err
	})
}

// needed returns the tables that should have a copy, by ID.
func needed(snapshot *catalog.Snapshot) map[int64]*catalog.Table {
	tables := map[int64]*catalog.Table{}
	for _, table := range snapshot.Tables() {
		if table.Kind == catalog.HBase && hbase.CachingOf(table.Connection).Columnar {
			tables[table.ID] = table
		}
	}
	for _, view := range snapshot.Maintained() {
		for _, id := range view.Definition.Reads {
			if read := snapshot.TableByID(id); read != nil && read.Kind == catalog.HBase {
				tables[id] = read
			}
		}
	}
	return tables
}

func discardUnneeded(ctx context.Context, statement *txn.Statement, id int64) error {
	if err := statement.LockLocal(ctx, id); err != nil || needed(statement.Catalog())[id] != nil {
		return err
	}
	return discard(ctx, statement, id)
}

// Sync starts and stops keepers to match the catalog. It waits for none of them.
func (c *Copies) Sync(snapshot *catalog.Snapshot) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ctx.Err() != nil {
		return
	}
	tables := needed(snapshot)
	for id, k := range c.keepers {
		if tables[id] == nil || tables[id].Connection != k.connection {
			k.stop()
			delete(c.keepers, id)
			delete(c.progress, id)
		}
	}
	for id, table := range tables {
		if c.keepers[id] == nil {
			c.keepers[id] = c.start(table)
		}
	}
}

// Kept returns the tables of a catalog that have a copy, or are about to, oldest first.
func (c *Copies) Kept(snapshot *catalog.Snapshot) (tables []*catalog.Table) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, id := range slices.Sorted(maps.Keys(c.keepers)) {
		if table := snapshot.TableByID(id); table != nil {
			tables = append(tables, table)
		}
	}
	return tables
}

// Close stops every keeper, and returns once none is using the store.
func (c *Copies) Close() {
	c.mu.Lock()
	c.stop()
	c.mu.Unlock()
	c.running.Wait()
}

func (c *Copies) progressOf(id int64) *progress {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.progress[id] == nil {
		c.progress[id] = &progress{}
	}
	return c.progress[id]
}

// Await waits for the first attempt to make a new table's copy, and returns how that went.
func (c *Copies) Await(ctx context.Context, id int64) error {
	c.mu.Lock()
	k := c.keepers[id]
	c.mu.Unlock()
	if k == nil {
		return nil
	}
	select {
	case <-k.tried:
		return c.progressOf(id).failure()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// Status is how a copy is doing.
type Status struct {
	// Made is false until there is a copy, and then the times are zero.
	Made bool
	Rows int64
	// At is when the last reading of HBase began: the copy has what was written before.
	At, Reconciled time.Time
	// Overdue says that several readings should have ended since.
	Overdue bool
	// Failure is why the copy cannot catch up or be reconciled, if it cannot.
	Failure error
}

const (
	overdueRounds = 3
	leastOverdue  = 10 * time.Second
)

// Status returns the status of the copy that a statement sees.
func (c *Copies) Status(ctx context.Context, statement *txn.Statement, table *catalog.Table) (Status, error) {
	p := c.progressOf(table.ID)
	s, err := p.stateOf(ctx, statement, table)
	overdue := time.Since(s.At) > max(overdueRounds*hbase.CachingOf(table.Connection).Refresh, leastOverdue)
	return Status{Made: s.exists(), Rows: s.Rows, At: s.At, Reconciled: s.Reconciled, Overdue: overdue, Failure: p.failure()}, err
}
