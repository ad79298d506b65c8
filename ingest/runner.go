package ingest

import (
	"context"
	"reflect"
	"strings"
	"sync"

	"bourse/catalog"
	"bourse/sqlerr"
	"bourse/storage/filetree"
)

// Runner keeps one worker running for each feed of the catalog.
type Runner struct {
	target Target
	tree   *filetree.Tree

	mutex   sync.Mutex
	workers map[int64]*worker
	closed  bool
	running sync.WaitGroup
}

// NewRunner returns a runner with no feeds. Sync gives it some.
func NewRunner(target Target, tree *filetree.Tree) *Runner {
	return &Runner{target: target, tree: tree, workers: map[int64]*worker{}}
}

// Check returns what is wrong with a feed into table, before it is created or altered.
func (r *Runner) Check(feed *catalog.Feed, table *catalog.Table) error {
	_, err := r.prepare(feed, table)
	return err
}

func (r *Runner) prepare(feed *catalog.Feed, table *catalog.Table) (opener, error) {
	if table == nil {
		return nil, sqlerr.New(sqlerr.NoSuchTable, "The table that source '%s' feeds does not exist", feed.Label())
	}
	if table.Kind != catalog.Columnar && table.Kind != catalog.HBase || table.Temporary {
		return nil, sqlerr.New(sqlerr.WrongObjectKind, "A source feeds a lasting base table, and '%s' is not one", table.Label())
	}
	if feed.Kind != "files" {
		return nil, sqlerr.Unsupported("sources FROM %s; it has FROM FILES", strings.ToUpper(feed.Kind))
	}
	return prepareFiles(r.tree, feed, table)
}

// Sync starts, stops and restarts workers to match the catalog. It waits for none of them.
func (r *Runner) Sync(snapshot *catalog.Snapshot) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.closed {
		return
	}
	for id, w := range r.workers {
		if snapshot.FeedByID(id) == nil {
			w.stop()
			delete(r.workers, id)
		}
	}
	for _, feed := range snapshot.Feeds() {
		table, old := snapshot.TableByID(feed.Into), r.workers[feed.ID]
		// A target refuses the commits of any feed but the catalog's own, even an equal one.
		if old == nil || old.feed != feed || !reflect.DeepEqual(old.table, table) {
			r.workers[feed.ID] = r.start(feed, table, old)
		}
	}
}

func (r *Runner) start(feed *catalog.Feed, table *catalog.Table, old *worker) *worker {
	ctx, stop := context.WithCancel(context.Background())
	w := &worker{target: r.target, feed: feed, table: table, stop: stop, done: make(chan struct{})}
	w.open = func(place []byte) (reader, error) {
		open, err := r.prepare(feed, table)
		if err != nil {
			return nil, err
		}
		return open(place)
	}
	if old != nil {
		old.stop()
		w.status = old.report()
	}
	if w.status.State = Running; feed.Paused {
		w.status.State = Paused
	}
	r.running.Go(func() {
		defer close(w.done)
		if old != nil {
			<-old.done // Its last commit may still move the position.
		}
		w.run(ctx)
	})
	return w
}

// Status returns how a feed is doing.
func (r *Runner) Status(feedID int64) Status {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if w := r.workers[feedID]; w != nil {
		return w.report()
	}
	return Status{State: Stopped}
}

// Close stops every feed, and returns once none is using the target.
func (r *Runner) Close() {
	r.mutex.Lock()
	r.closed = true
	for _, w := range r.workers {
		w.stop()
	}
	clear(r.workers)
	r.mutex.Unlock()
	r.running.Wait()
}
