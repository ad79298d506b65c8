package txn

import (
	"context"
	"slices"
	"sync"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"bourse/sqlerr"
	"bourse/storage"
)

const (
	// WatchBytes is how far the reader of a Watch may fall behind.
	WatchBytes = 16 << 20
	// columnOverhead is about what a column of a batch takes besides its buffers.
	columnOverhead = 256
)

var errBehind = sqlerr.New(sqlerr.PacketTooLarge, "more than %d MB of changes were waiting to be sent", WatchBytes>>20)

// Delta is what one transaction did to one table, as batches of its RowFields. A row may be in both.
type Delta struct {
	Added, Removed []arrow.RecordBatch
	bytes          int64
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

// WatchRows starts to keep the changes to a table's Storage, and gives a lone statement that has written nothing a new
// snapshot. Each commit is either in the snapshot or in the news.
func (s *Statement) WatchRows(ctx context.Context, storage int64) (*Watch, error) {
	s.ReleaseSnapshot()
	watchers := &s.conn.store.watchers
	watchers.boundary.Lock()
	defer watchers.boundary.Unlock()
	if err := s.TakeSnapshot(ctx); err != nil {
		return nil, err
	}
	return watchers.add(storage), nil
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
	if n.Lost != nil || delta == nil || n.bytes+delta.bytes > WatchBytes {
		n.Deltas, n.Lost = nil, errBehind
		return
	}
	n.Deltas, n.bytes = append(n.Deltas, delta), n.bytes+delta.bytes
}

// deltaOf shares the batches of changes. It returns nil if they are too large, or cannot be read.
func deltaOf(changes []*Change) *Delta {
	delta := &Delta{}
	keep := func(to *[]arrow.RecordBatch, rows storage.Source) bool {
		return nil == rows.Each(context.Background(), func(batch arrow.RecordBatch) error {
			for _, column := range batch.Columns() {
				delta.bytes += int64(column.Data().SizeInBytes()) + columnOverhead
			}
			if delta.bytes > WatchBytes {
				return errBehind
			}
			*to = append(*to, array.NewRecordBatch(batch.Schema(), batch.Columns(), batch.NumRows()))
			return nil
		})
	}
	for _, c := range changes {
		if !keep(&delta.Added, c.Inserted) || !keep(&delta.Added, c.After) || !keep(&delta.Removed, c.Deleted) || !keep(&delta.Removed, c.Before) {
			return nil
		}
	}
	return delta
}
