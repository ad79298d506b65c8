package txn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"bourse/catalog"
	"bourse/storage"
)

const (
	// watchBytes is how far the reader of a Watch may fall behind.
	watchBytes     = 16 << 20
	writerPatience = 500 * time.Millisecond
)

var (
	errBehind  = fmt.Errorf("more than %d MB of changes were waiting to be sent", watchBytes>>20)
	errSketchy = errors.New("a transaction that began before the stream has committed")
)

// Delta is what one transaction did to one table, as batches of its RowFields. A row may be in both.
type Delta struct {
	Added, Removed []arrow.RecordBatch
	bytes          int64
	// lost says why it lacks rows, if it does.
	lost error
}

// News is what has been committed since a Watch was last asked.
type News struct {
	// Touched has the Storage of each table that was written.
	Touched map[int64]bool
	// Deltas has one for each commit to the table whose rows are wanted, in order, unless Lost says why not.
	Deltas []*Delta
	Lost   error
	bytes  int64
}

// Watch collects the news of commits for one reader. A writer never waits for it to be read.
type Watch struct {
	// Ready has a value after any commit.
	Ready    chan struct{}
	watchers *watchers
	rowsOf   int64
	news     News
}

type watchers struct {
	// boundary is shared by commits until they have told their news, so its holder is between commits.
	boundary sync.RWMutex
	lock     sync.Mutex
	all      []*Watch
}

// Watch starts to note which tables are written.
func (s *Store) Watch() *Watch { return s.watchers.add(0) }

// WatchRows starts to keep the changes to a stored table, and gives a lone statement that has written nothing a new
// snapshot. Each commit is either in the snapshot or in the news.
func (s *Statement) WatchRows(ctx context.Context, table *catalog.Table) (*Watch, error) {
	s.ReleaseSnapshot()
	store := s.conn.store
	watch := store.watchers.add(table.Storage)
	if table.IsMaintained() {
		// A writer that began earlier makes Sketchy changes. If it outlasts this wait, the news will be Lost.
		_ = store.Do(ctx, Options{LockTimeout: writerPatience}, func(s *Statement) error { return s.Lock(ctx, table.ID) })
	}
	store.watchers.boundary.Lock()
	defer store.watchers.boundary.Unlock()
	watch.Take()
	if err := s.TakeSnapshot(ctx); err != nil {
		watch.Close()
		return nil, err
	}
	return watch, nil
}

// IsWatched reports whether a Watch wants a table's rows.
func (s *Statement) IsWatched(table *catalog.Table) bool {
	return slices.ContainsFunc(s.conn.store.watchers.list(), func(w *Watch) bool { return w.rowsOf == table.Storage })
}

func (ws *watchers) add(rowsOf int64) *Watch {
	w := &Watch{Ready: make(chan struct{}, 1), watchers: ws, rowsOf: rowsOf, news: News{Touched: map[int64]bool{}}}
	ws.lock.Lock()
	defer ws.lock.Unlock()
	ws.all = append(slices.Clip(ws.all), w)
	return w
}

func (ws *watchers) list() []*Watch {
	ws.lock.Lock()
	defer ws.lock.Unlock()
	return ws.all
}

// Take returns the news, and starts afresh.
func (w *Watch) Take() News {
	w.watchers.lock.Lock()
	defer w.watchers.lock.Unlock()
	news := w.news
	w.news = News{Touched: map[int64]bool{}}
	return news
}

// Close ends the watch.
func (w *Watch) Close() {
	w.watchers.lock.Lock()
	defer w.watchers.lock.Unlock()
	w.watchers.all = slices.DeleteFunc(slices.Clone(w.watchers.all), func(other *Watch) bool { return other == w })
}

// tell passes on a journal that has just committed. Its writer still holds its locks, so a table's deltas are in order.
func (ws *watchers) tell(journal []step) {
	listeners := ws.list()
	if len(listeners) == 0 {
		return
	}
	changes, deltas := map[int64][]*Change{}, map[int64]*Delta{}
	for _, s := range journal {
		if s.change != nil {
			changes[s.change.Table.Storage] = append(changes[s.change.Table.Storage], s.change)
		}
	}
	for _, w := range listeners {
		if _, made := deltas[w.rowsOf]; !made && changes[w.rowsOf] != nil {
			deltas[w.rowsOf] = deltaOf(changes[w.rowsOf])
		}
	}
	ws.lock.Lock()
	defer ws.lock.Unlock()
	for _, w := range listeners {
		for written := range changes {
			w.news.Touched[written] = true
		}
		if delta, changed := deltas[w.rowsOf]; changed {
			w.news.keep(delta)
		}
	}
}

func (ws *watchers) wake() {
	for _, w := range ws.list() {
		select {
		case w.Ready <- struct{}{}:
		default:
		}
	}
}

func (n *News) keep(delta *Delta) {
	n.Deltas, n.bytes, n.Lost = append(n.Deltas, delta), n.bytes+delta.bytes, cmp.Or(n.Lost, delta.lost)
	if n.bytes > watchBytes {
		n.Lost = errBehind
	}
	if n.Lost != nil {
		n.Deltas = nil
	}
}

// deltaOf shares the batches of changes, and so costs their writer little.
func deltaOf(changes []*Change) *Delta {
	delta := &Delta{}
	for _, c := range changes {
		if c.Sketchy || c.Before.Rows != c.After.Rows {
			return &Delta{lost: errSketchy}
		}
		delta.share(&delta.Added, c.Inserted, c.After)
		delta.share(&delta.Removed, c.Deleted, c.Before)
	}
	return delta
}

func (d *Delta) share(to *[]arrow.RecordBatch, sources ...storage.Source) {
	for i := 0; d.lost == nil && i < len(sources); i++ {
		d.lost = sources[i].Each(context.Background(), func(batch arrow.RecordBatch) error {
			if d.bytes += storage.SizeOf(batch); d.bytes > watchBytes {
				return errBehind
			}
			storage.CountNulls(batch)
			*to = append(*to, array.NewRecordBatch(batch.Schema(), batch.Columns(), batch.NumRows()))
			return nil
		})
	}
}
