package ingest

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"bourse/secret"
	"bourse/sqlerr"
	"bourse/view"
)

// commitOf returns the work of storing a step. Unless the worker is searching, it leaves the reader alone.
func (w *worker) commitOf(s *Step) (func(context.Context) error, error) {
	if w.searching && s.isDivisible() {
		return func(ctx context.Context) error {
			w.searching = false
			return w.search(ctx, s, 0, s.Records)
		}, nil
	}
	place, err := s.PlaceAfter(s.Records)
	return func(ctx context.Context) error {
		var err error
		changes, faults := s.part(0, s.Records)
		if w.searching && w.canSift() {
			if changes, faults, err = w.sift(ctx, s); err != nil {
				return err
			}
		}
		err = w.commit(ctx, s, s.Records, place, changes, faults)
		w.searching = w.searching && err != nil
		return err
	}, err
}

// search commits the records from first up to end. The target sets aside the rows that break a table's constraints,
// but cannot tell which one a view fails on. So each half is then committed by itself, until that record stands alone.
func (w *worker) search(ctx context.Context, s *Step, first, end int) error {
	place, err := s.PlaceAfter(end)
	if err != nil {
		return err
	}
	changes, faults := s.part(first, end)
	if err = w.commit(ctx, s, end, place, changes, faults); !sqlerr.BlamesRow(err) || len(changes) == 0 {
		return err
	}
	if w.searching = true; end-first == 1 {
		return w.commit(ctx, s, end, place, nil, append(faults, Fault{Record: first, Err: err}))
	}
	middle := (first + end) / 2
	if err := w.search(view.WithProgress(ctx, view.Behind), s, first, middle); err != nil {
		return err
	}
	return w.search(ctx, s, middle, end)
}

func (w *worker) batchOf(changes []Change) Batch {
	for i := range changes {
		changes[i].Table = cmp.Or(changes[i].Table, w.tables[0])
	}
	return Batch{Changes: changes}
}

// commit stores what some records gave, and the place that follows the last of them.
func (w *worker) commit(ctx context.Context, s *Step, end int, place []byte, changes []Change, faults []Fault) error {
	batch := w.batchOf(changes)
	batch.Bytes = s.Bytes
	for _, f := range faults {
		if f.Key != nil {
			batch.Kept = append(batch.Kept, f.Key)
		}
	}
	var next position
	batch.Settle = func(taken int64, refused []Fault) ([]Reject, []byte, error) {
		rejects := s.rejects(append(refused, faults...))
		if next = w.position; s.mirrors() {
			rejects, next.Standing = newAmong(rejects, next.Standing)
		}
		next.Rows, next.Rejects, next.Place = next.Rows+taken, next.Rejects+int64(len(rejects)), place
		if end > 0 {
			next.Committed, next.Last = time.Now().UTC(), secret.Scrub(s.Describe(end-1), w.feed.Options)
		}
		encoded, err := json.Marshal(next)
		return rejects, encoded, err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := w.target.Commit(ctx, w.feed, batch); err != nil {
		return err
	}
	w.notePosition(next, next.Rows-w.position.Rows)
	w.position = next
	return nil
}
