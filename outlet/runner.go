package outlet

import (
	"context"
	"slices"
	"sync"
	"time"

	"bourse/catalog"
	"bourse/guard"
	"bourse/outbound"
	"bourse/secret"
	"bourse/storage/filetree"
)

// Turn is one transaction of an outlet's definer.
type Turn struct {
	Keeper
	// Authorize fails if the definer may no longer read what a sink follows.
	Authorize func() error
	// Store writes a locked table, if the definer may.
	Store func(table *catalog.Table, delivery Delivery) error
}

// Config is what a Runner needs of the server.
type Config struct {
	// Run commits what work does, unless that fails.
	Run func(ctx context.Context, outlet *catalog.Table, work func(Turn) error) error
	// Commits grows with each transaction that writes.
	Commits func() uint64
	Hosts   *outbound.Hosts
	Files   *filetree.Tree
}

// Failure is a sink's last error. Current says that nothing has succeeded since.
type Failure struct {
	Text    string
	At      time.Time
	Current bool
}

// Runner keeps one worker for each sink that is not paused, and for each crosscheck.
type Runner struct {
	config Config

	mutex   sync.Mutex
	workers map[int64]*worker
	closed  bool
	running sync.WaitGroup
}

type worker struct {
	outlet  *catalog.Table
	stop    context.CancelFunc
	done    chan struct{}
	failure Failure
}

// NewRunner returns a runner with no workers. Sync gives it some.
func NewRunner(config Config) *Runner { return &Runner{config: config, workers: map[int64]*worker{}} }

// Sync makes the workers match the catalog, and waits for none.
func (r *Runner) Sync(snapshot *catalog.Snapshot) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	previous := r.workers
	r.workers = map[int64]*worker{}
	for _, outlet := range slices.Concat(snapshot.Outlets(catalog.Sink), snapshot.Outlets(catalog.Crosscheck)) {
		if old := previous[outlet.ID]; old != nil && old.outlet == outlet {
			r.workers[outlet.ID] = old
			delete(previous, outlet.ID)
		} else if !r.closed {
			r.workers[outlet.ID] = r.start(outlet, old)
		}
	}
	for _, old := range previous {
		old.stop()
	}
}

func (r *Runner) start(outlet *catalog.Table, old *worker) *worker {
	ctx, stop := context.WithCancel(context.Background())
	w := &worker{outlet: outlet, stop: stop, done: make(chan struct{})}
	if old != nil {
		w.failure = Failure{Text: old.failure.Text, At: old.failure.At}
	}
	r.running.Go(func() {
		defer close(w.done)
		if old != nil {
			<-old.done // Two at once would deliver out of order.
		}
		switch {
		case outlet.Role == catalog.Crosscheck:
			r.repeat(ctx, w, (&timer{Config: r.config, check: outlet}).step)
		case !outlet.Outlet.Paused:
			c := courier{Config: r.config, sink: outlet}
			defer guard.Do(c.close)
			r.repeat(ctx, w, c.step)
		}
	})
	return w
}

// repeat runs a step until ctx ends: at once while it has more to do, and ever more slowly while it fails.
func (r *Runner) repeat(ctx context.Context, w *worker, step func(context.Context) (more bool, _ error)) {
	const shortestPause, longestPause = 100 * time.Millisecond, 3 * time.Second
	for pause := shortestPause; ; {
		var more bool
		err := guard.Run(func() (err error) {
			more, err = step(ctx)
			return err
		})
		if ctx.Err() != nil {
			return
		}
		r.mutex.Lock()
		if w.failure.Current = err != nil; err != nil {
			w.failure.Text, w.failure.At = secret.Scrub(err.Error(), w.outlet.Outlet.Options), time.Now()
			pause = min(2*pause, longestPause)
		} else {
			pause = shortestPause
		}
		r.mutex.Unlock()
		if more && err == nil {
			continue
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

// LastFailure returns an outlet's last error since the server started.
func (r *Runner) LastFailure(id int64) Failure {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if w := r.workers[id]; w != nil {
		return w.failure
	}
	return Failure{}
}

// Close stops the workers, and waits for them.
func (r *Runner) Close() {
	r.mutex.Lock()
	r.closed = true
	r.mutex.Unlock()
	r.Sync(catalog.NewSnapshot())
	r.running.Wait()
}
