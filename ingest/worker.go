package ingest

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"bourse/catalog"
)

const (
	pollEvery    = 100 * time.Millisecond
	longestRetry = 5 * time.Second
)

// worker moves the records of one definition of a feed.
//
// The stored position is the only truth. After any error, even from a commit that may have succeeded, the worker
// forgets all that it has read and starts again from there. So no record is lost or repeated.
type worker struct {
	target Target
	feed   *catalog.Feed
	table  *catalog.Table
	open   opener
	stop   context.CancelFunc
	done   chan struct{}

	position position
	retry    time.Duration

	mutex  sync.Mutex
	status Status
}

func (w *worker) run(ctx context.Context) {
	for ctx.Err() == nil {
		err := w.follow(ctx)
		if err == nil || ctx.Err() != nil {
			return
		}
		w.noteHealth(err)
		w.retry = min(max(2*w.retry, pollEvery), longestRetry)
		sleep(ctx, w.retry)
	}
}

func (w *worker) follow(ctx context.Context) (err error) {
	defer func() {
		if bug := recover(); bug != nil { // It would come again at each start, and keep the server down.
			err = fmt.Errorf("internal error: %v", bug)
		}
	}()
	stored, err := w.target.Position(ctx, w.feed.ID)
	if err != nil {
		return err
	}
	if w.position, err = readPosition(stored); err != nil {
		return err
	}
	if w.noteProgress(); w.feed.Paused {
		w.update(func(s *Status) { s.State = Paused })
		return nil
	}
	source, err := w.open(w.position.Place)
	if err != nil {
		return err
	}
	for ctx.Err() == nil {
		next, err := source.next(ctx)
		if err == nil && next != nil {
			// The commit may wait long for another writer, and the lag must show meanwhile.
			w.update(func(s *Status) { s.LagBytes = source.backlog().bytes + next.bytes })
			_, err = w.deliver(ctx, next, 0, len(next.records), 0)
		}
		if err != nil {
			return err
		}
		left := source.backlog()
		w.update(func(s *Status) { s.LagBytes, s.Waiting = left.bytes, left.waiting })
		w.noteHealth(left.fault)
		if w.retry = 0; next == nil {
			sleep(ctx, pollEvery)
		}
	}
	return nil
}

// deliver commits the records from first up to end, and returns the row that follows them. If the table refuses a
// row, it commits each half by itself, until that row stands alone and becomes a reject.
func (w *worker) deliver(ctx context.Context, s *step, first, end int, firstRow int64) (nextRow int64, err error) {
	batch := s.batch(first, end, firstRow)
	nextRow = firstRow + batch.Rows.Rows
	switch err := w.commit(ctx, s, end, batch); {
	case !IsRowFault(err) || batch.Rows.Rows == 0:
		return nextRow, err
	case end-first == 1:
		return nextRow, w.commit(ctx, s, end, Batch{Rejects: []Reject{s.reject(first, err)}})
	}
	middle := (first + end) / 2
	if nextRow, err = w.deliver(ctx, s, first, middle, firstRow); err != nil {
		return 0, err
	}
	return w.deliver(ctx, s, middle, end, nextRow)
}

func (w *worker) commit(ctx context.Context, s *step, end int, batch Batch) (err error) {
	next := w.position
	next.Rows += batch.Rows.Rows
	next.Rejects += int64(len(batch.Rejects))
	if end > 0 {
		next.Committed, next.Last = time.Now().UTC(), s.describe(end-1)
	}
	if next.Place, err = s.placeAfter(end); err != nil {
		return err
	}
	if batch.Position, err = json.Marshal(next); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := w.target.Commit(ctx, w.feed, batch); err != nil {
		return err
	}
	w.position = next
	w.noteProgress()
	return nil
}

func (w *worker) noteProgress() {
	w.update(func(s *Status) {
		p := w.position
		s.Rows, s.Rejects, s.LastCommit, s.Position = p.Rows, p.Rejects, p.Committed, p.Last
	})
}

func (w *worker) noteHealth(fault error) {
	w.update(func(s *Status) {
		if s.State = Running; fault != nil {
			s.State, s.LastError, s.LastErrorAt = Failing, fault.Error(), time.Now().UTC()
		}
	})
}

func (w *worker) update(change func(*Status)) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	change(&w.status)
}

func (w *worker) report() Status {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.status
}

func sleep(ctx context.Context, duration time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(duration):
	}
}
