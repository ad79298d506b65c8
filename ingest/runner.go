package ingest

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"bourse/catalog"
	"bourse/outbound"
	"bourse/secret"
	"bourse/sqlerr"
	"bourse/storage/filetree"
)

// Runner keeps one worker running for each feed of the catalog.
type Runner struct {
	target Target
	reach  Reach

	mutex   sync.Mutex
	workers map[int64]*worker
	closed  bool
	running sync.WaitGroup
}

// Reach is the kinds of source, by their names in lower case, and what they may read.
type Reach struct {
	Kinds map[string]Kind
	Files *filetree.Tree
	Hosts *outbound.Hosts
	// IsAllPowerful, if it is set, picks the accounts whose sources may connect to this very server.
	IsAllPowerful func(catalog.Account) bool
}

// NewRunner returns a runner with no feeds. Sync gives it some.
func NewRunner(target Target, reach Reach) *Runner {
	return &Runner{target: target, reach: reach, workers: map[int64]*worker{}}
}

// Routes names the tables that a feed's options add to the one after INTO.
func (r *Runner) Routes(feed *catalog.Feed) []string {
	if routes := r.reach.Kinds[feed.Kind].Routes; routes != nil {
		return routes(feed.Options)
	}
	return nil
}

// Removes reports whether a feed may delete rows.
func (r *Runner) Removes(feed *catalog.Feed) bool {
	removes := r.reach.Kinds[feed.Kind].Removes
	return strings.EqualFold(feed.Options["mode"], "mirror") || removes != nil && removes(feed.Options)
}

// Check returns what is wrong with a feed into its tables, before it is created or altered.
func (r *Runner) Check(feed *catalog.Feed, tables ...*catalog.Table) error {
	if feed.Paused && secret.Missing(feed.Options) != nil && !slices.Contains(tables, nil) {
		return nil // It comes from a dump, and waits to be given its secrets.
	}
	_, _, err := r.prepare(feed, tables)
	return secret.ScrubError(err, feed.Options)
}

func (r *Runner) prepare(feed *catalog.Feed, tables []*catalog.Table) (Opener, *hours, error) {
	for _, table := range tables {
		if table == nil {
			return nil, nil, sqlerr.New(sqlerr.NoSuchTable, "A table that source '%s' feeds does not exist", feed.Label())
		}
		if table.Kind != catalog.Columnar && table.Kind != catalog.HBase || table.Temporary {
			return nil, nil, sqlerr.New(sqlerr.WrongObjectKind, "A source feeds a lasting base table, and '%s' is not one", table.Label())
		}
	}
	kind, known := r.reach.Kinds[feed.Kind]
	if !known {
		names := strings.Join(slices.Sorted(maps.Keys(r.reach.Kinds)), ", ")
		return nil, nil, sqlerr.Unsupported("sources FROM %s; it has %s", strings.ToUpper(feed.Kind), strings.ToUpper(names))
	}
	active, err := parseHours(feed.Options[activeOption])
	if err = cmp.Or(err, secret.Missing(feed.Options)); err != nil {
		return nil, nil, err
	}
	open, err := kind.Prepare(r.setup(feed, tables))
	return open, active, err
}

func (r *Runner) setup(feed *catalog.Feed, tables []*catalog.Table) Setup {
	setup := Setup{Feed: feed, Options: maps.Clone(feed.Options), Table: tables[0], Routed: tables[1:], Files: r.reach.Files, Hosts: r.reach.Hosts}
	delete(setup.Options, activeOption)
	if r.reach.IsAllPowerful != nil && r.reach.IsAllPowerful(feed.Definer) {
		setup.Hosts = setup.Hosts.WithOwnPorts()
	}
	return setup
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
		tables, old := snapshot.FedBy(feed), r.workers[feed.ID]
		// A target refuses the commits of any feed but the catalog's own, even an equal one.
		if old == nil || old.feed != feed || !reflect.DeepEqual(old.tables, tables) {
			r.workers[feed.ID] = r.start(feed, tables, old)
		}
	}
}

func (r *Runner) start(feed *catalog.Feed, tables []*catalog.Table, old *worker) *worker {
	ctx, stop := context.WithCancel(context.Background())
	w := &worker{target: r.target, feed: feed, tables: tables, stop: stop, done: make(chan struct{})}
	w.prepare = func() (Opener, *hours, error) { return r.prepare(feed, tables) }
	if old != nil {
		old.stop()
		old.update(func() { w.status = old.status })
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
