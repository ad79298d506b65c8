package duck

import (
	"context"
	"sync"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/guard"
	"bourse/storage"
)

const (
	// leastSplitsAtOnce keeps splits that wait on a network busy on a machine with few cores.
	leastSplitsAtOnce = 4
	// piecesAhead is how many vectors of rows a split may be ahead of DuckDB.
	piecesAhead = 16
	// piecesWaiting is the same for a split that waits its turn. It holds a usual row group, so splits still overlap.
	piecesWaiting = 64
)

// piece is a vector's worth of a batch, which it has retained, or else the error that ended a split.
type piece struct {
	batch      arrow.RecordBatch
	from, rows int
	err        error
}

// feed is one reading of a source. It turns splits, which push batches, into pieces that DuckDB's threads pull.
type feed struct {
	scan *scan
	ctx  context.Context
	stop context.CancelFunc

	started sync.Once
	// lanes yields, in order, the channels to read to their ends: one for each split of an ordered source, or else
	// one that all splits share.
	lanes chan chan piece

	turn sync.Mutex
	lane chan piece
}

func newFeed(s *scan) *feed {
	f := &feed{scan: s}
	f.ctx, f.stop = context.WithCancel(s.statement.ctx)
	return f
}

// next returns a piece, or no batch at the end. The splits start at the first call, so a scan that DuckDB never gets
// to costs nothing.
func (f *feed) next() (piece, error) {
	f.started.Do(f.start)
	f.turn.Lock()
	defer f.turn.Unlock()
	for {
		if f.lane == nil {
			if f.lane, _ = receive(f.ctx, f.lanes); f.lane == nil {
				return piece{}, context.Cause(f.ctx)
			}
		}
		if next, ok := receive(f.ctx, f.lane); ok {
			return next, next.err
		}
		if err := context.Cause(f.ctx); err != nil {
			return piece{}, err
		}
		f.lane = nil
	}
}

func (f *feed) start() {
	if f.scan.source.InMemory {
		f.runHere()
		return
	}
	atOnce := max(f.scan.threads(), leastSplitsAtOnce)
	// With the lane being read, that many are open.
	f.lanes = make(chan chan piece, atOnce-1)
	f.scan.statement.splits.Go(func() {
		defer close(f.lanes)
		if f.scan.source.Ordered {
			f.runInOrder()
		} else {
			f.runInAnyOrder(atOnce)
		}
	})
}

// runHere spares a small statement the waking of another thread, and the wait for it.
func (f *feed) runHere() {
	var pieces []piece
	for _, split := range f.scan.source.Splits {
		f.cut(split, func(next piece) error {
			pieces = append(pieces, next)
			return nil
		})
	}
	f.lanes, f.lane = make(chan chan piece), make(chan piece, len(pieces))
	for _, next := range pieces {
		f.lane <- next
	}
	close(f.lane)
	close(f.lanes)
}

func (f *feed) runInOrder() {
	var running sync.WaitGroup
	defer running.Wait()
	for i, split := range f.scan.source.Splits {
		ahead := piecesAhead
		if i > 0 {
			ahead = piecesWaiting
		}
		lane := make(chan piece, ahead)
		if send(f.ctx, f.lanes, lane) != nil {
			return
		}
		running.Go(func() {
			defer close(lane)
			f.run(split, lane)
		})
	}
}

func (f *feed) runInAnyOrder(atOnce int) {
	lane, places := make(chan piece, piecesAhead*atOnce), make(chan struct{}, atOnce)
	f.lanes <- lane
	defer close(lane)
	var running sync.WaitGroup
	defer running.Wait()
	for _, split := range f.scan.source.Splits {
		if send(f.ctx, places, struct{}{}) != nil {
			return
		}
		running.Go(func() {
			f.run(split, lane)
			<-places
		})
	}
}

func (f *feed) run(split storage.Split, lane chan<- piece) {
	f.cut(split, func(next piece) error { return send(f.ctx, lane, next) })
}

// cut puts a split's error after its rows, so it fails only a statement that reads that far.
func (f *feed) cut(split storage.Split, put func(piece) error) {
	schema := storage.Schema(f.scan.source.Fields)
	emit := func(batch arrow.RecordBatch) error {
		if err := storage.CheckBatch(batch, schema); err != nil {
			return internalError(err)
		}
		storage.CountNulls(batch)
		for from, rows := 0, int(batch.NumRows()); from < rows; from += vectorRows {
			batch.Retain()
			if err := put(piece{batch: batch, from: from, rows: min(rows-from, vectorRows)}); err != nil {
				batch.Release()
				return err
			}
		}
		return context.Cause(f.ctx)
	}
	if err := guard.Run(func() error { return split(f.ctx, emit) }); err != nil {
		_ = put(piece{err: err}) // It fails only if nobody is reading.
	}
}

func send[T any](ctx context.Context, to chan<- T, v T) error {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	select {
	case to <- v:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func receive[T any](ctx context.Context, from <-chan T) (v T, ok bool) {
	select {
	case v, ok = <-from:
	case <-ctx.Done():
	}
	return v, ok
}
