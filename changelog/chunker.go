package changelog

import (
	"context"
	"runtime"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/guard"
	"bourse/storage"
	"bourse/txn"
)

const (
	// chunkBytes is where a chunk ends. A reader decodes whole chunks.
	chunkBytes = 128 << 10
	// pieceRows is how many rows of a large change one thread takes at a time.
	pieceRows = 8192
)

// chunk is a row of the log that has no numbers yet.
type chunk struct {
	action, system, body string
	pairs                int64
}

// chunker cuts the changes of one dataset into chunks.
type chunker struct {
	emit    func(chunk) error
	current chunk
	body    body
}

func (w *chunker) add(r *Row) error {
	if r.Action != w.current.action || r.System != w.current.system || len(w.body.bytes) >= chunkBytes {
		if err := w.flush(); err != nil {
			return err
		}
		w.current = chunk{action: r.Action, system: strings.Clone(r.System)}
	}
	w.current.pairs += w.body.add(r)
	return nil
}

func (w *chunker) flush() error {
	if w.current.pairs == 0 {
		return nil
	}
	w.current.body, w.body.bytes = string(w.body.bytes), w.body.bytes[:0]
	return w.emit(w.current)
}

// chunks emits, in order, the chunks that tell how rows have changed.
func (l *Layout) chunks(ctx context.Context, statement *txn.Statement, lost, gained storage.Source, emit func(chunk) error) error {
	switch {
	case lost.Rows+gained.Rows == 0:
		return nil
	case lost.Rows == 0 && gained.Rows > pieceRows:
		return l.insertedChunks(ctx, gained, emit)
	default:
		return l.chunksInTurn(ctx, statement, lost, gained, emit)
	}
}

func (l *Layout) chunksInTurn(ctx context.Context, statement *txn.Statement, lost, gained storage.Source, emit func(chunk) error) error {
	w := &chunker{emit: emit}
	if err := l.Compare(ctx, statement, lost, gained, w.add); err != nil {
		return err
	}
	return w.flush()
}

// piece is some batches of new rows, and once done has been waited for, their chunks.
type piece struct {
	batches []arrow.RecordBatch
	rows    int64
	done    guard.Group
	chunks  []chunk
}

func (p *piece) start(ctx context.Context, l *Layout) {
	split := func(_ context.Context, emit storage.Emit) error {
		for _, batch := range p.batches {
			if err := emit(batch); err != nil {
				return err
			}
			batch.Release()
		}
		return nil
	}
	p.done.Go(func() error {
		return l.chunksInTurn(ctx, nil, storage.Source{}, storage.Source{Splits: []storage.Split{split}, Rows: p.rows}, func(c chunk) error {
			p.chunks = append(p.chunks, c)
			return nil
		})
	})
}

// insertedChunks spells a load on every core, as nothing else of the transaction can run meanwhile.
func (l *Layout) insertedChunks(ctx context.Context, rows storage.Source, emit func(chunk) error) error {
	var running []*piece
	next := &piece{}
	// advance starts the next piece, and emits the oldest until so many are left.
	advance := func(left int) error {
		next.start(ctx, l)
		for running, next = append(running, next), new(piece); len(running) > left; running = running[1:] {
			if err := running[0].done.Wait(); err != nil {
				return err
			}
			for _, c := range running[0].chunks {
				if err := emit(c); err != nil {
					return err
				}
			}
		}
		return nil
	}
	err := rows.Each(ctx, func(batch arrow.RecordBatch) error {
		batch.Retain()
		if next.batches, next.rows = append(next.batches, batch), next.rows+batch.NumRows(); next.rows < pieceRows {
			return nil
		}
		return advance(2 * runtime.GOMAXPROCS(0))
	})
	if err != nil {
		return err
	}
	return advance(0)
}
