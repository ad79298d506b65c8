// Package namespace keeps the catalog of each database with ENGINE=HBASE in step with its HBase namespace.
//
// HBase has the truth, and the catalog only remembers it, which gives tables lasting IDs and lets the server list them
// during an outage. Only this package writes those entries, one caller at a time, so it needs none of txn's locks,
// which the statement that asks may hold itself.
package namespace

import (
	"context"
	"errors"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"bourse/catalog"
	"bourse/guard"
	"bourse/sqlerr"
	"bourse/storage/hbase"
	"bourse/txn"
)

// How long Glance waits for a namespace, and for one that failed when it was last asked.
const (
	patience        = 2 * time.Second
	patienceForSick = 200 * time.Millisecond
)

var errSlow = sqlerr.New(sqlerr.ForeignSource, "HBase has not answered yet")

// Set is the namespaces of one server.
type Set struct {
	store    *txn.Store
	clusters *hbase.Clusters
	// running ends with Close, and glances are the goroutines that have to stop then.
	running context.Context
	stop    context.CancelFunc
	glances sync.WaitGroup

	mu      sync.Mutex
	mirrors map[int64]*Mirror
}

// NewSet returns the namespaces of a store. None is connected to before it is used.
func NewSet(store *txn.Store, clusters *hbase.Clusters) *Set {
	s := &Set{store: store, clusters: clusters, mirrors: map[int64]*Mirror{}}
	s.running, s.stop = context.WithCancel(context.Background())
	return s
}

// Close waits for the work that statements left behind.
func (s *Set) Close() {
	s.stop()
	s.glances.Wait()
}

// Mirror is one database and its namespace.
type Mirror struct {
	*hbase.Namespace
	set      *Set
	database *catalog.Database
	// turn is held from reading HBase until the catalog has what was read, so that the catalog never goes back in time.
	turn chan struct{}
	// revision is that of the definitions in the catalog, once they have been read.
	revision atomic.Pointer[string]
	// trouble is why the namespace was not read last time, and probing is set while a Glance is finding out if it lasts.
	trouble atomic.Pointer[error]
	probing atomic.Bool
}

// Of returns the mirror of a database, or nil if there is no such database or it is an ordinary one.
func (s *Set) Of(name string) (*Mirror, error) {
	snapshot := s.store.Catalog()
	database := snapshot.Database(name)
	if database == nil || database.Connection == "" {
		return nil, nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if m := s.mirrors[database.ID]; m != nil {
		return m, nil
	}
	remote, err := s.clusters.Namespace(database.Connection)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(s.mirrors, func(_ int64, m *Mirror) bool { return !m.isIn(snapshot) })
	s.mirrors[database.ID] = &Mirror{Namespace: remote, set: s, database: database, turn: make(chan struct{}, 1)}
	return s.mirrors[database.ID], nil
}

func (m *Mirror) isIn(snapshot *catalog.Snapshot) bool {
	database := snapshot.Database(m.database.Name)
	return database != nil && database.ID == m.database.ID
}

// Follow brings the whole database up to date.
func (m *Mirror) Follow(ctx context.Context) error {
	return m.inTurn(ctx, func() error { return m.follow(ctx, nil) })
}

// FollowTable brings one name up to date. For a table with a definition, that usually costs the reading of one cell.
func (m *Mirror) FollowTable(ctx context.Context, name string) error {
	known := m.revision.Load()
	if table := m.set.store.Catalog().Table(m.database.Name, name); known != nil && table != nil && !table.IsDiscovered() {
		if revision, err := m.Revision(ctx); err != nil || revision == *known {
			return err
		}
	}
	return m.Follow(ctx)
}

// Glance is Follow for those who would rather have an old answer than wait. The work goes on after they give up.
func (m *Mirror) Glance(ctx context.Context) error {
	wait, trouble := patience, m.trouble.Load()
	if trouble != nil {
		if !m.probing.CompareAndSwap(false, true) {
			return *trouble
		}
		wait = patienceForSick
	}
	done := make(chan error, 1)
	m.set.glances.Go(func() {
		done <- guard.Run(func() error { return m.Follow(m.set.running) })
		if trouble != nil {
			m.probing.Store(false)
		}
	})
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(wait):
		if trouble != nil {
			return *trouble
		}
		m.trouble.CompareAndSwap(nil, new(errSlow))
		return errSlow
	}
}

// inTurn does not repeat a failure that it has waited for: in an outage, each in the queue would add a timeout.
func (m *Mirror) inTurn(ctx context.Context, work func() error) error {
	before := m.trouble.Load()
	select {
	case m.turn <- struct{}{}:
		defer func() { <-m.turn }()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	if since := m.trouble.Load(); since != nil && since != before && !errors.Is(*since, errSlow) {
		return *since
	}
	err := work()
	if sqlerr.CodeOf(err) == sqlerr.ForeignSource {
		m.trouble.Store(&err)
	} else if ctx.Err() == nil {
		m.trouble.Store(nil)
	}
	return err
}
