package ingest

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"bourse/catalog"
	"bourse/guard"
	"bourse/secret"
	"bourse/sqlerr"
	"bourse/view"
)

const (
	pollEvery    = 100 * time.Millisecond
	measureEvery = time.Second
	longestRetry = 5 * time.Second
	// A stream that has caught up rests for half as long as its commit took, up to longestRest. A commit's cost is mostly
	// fixed, so with no rest even a trickle would take a whole core.
	longestRest = 100 * time.Millisecond
)

// worker moves the records of one definition of a feed.
//
// The stored position is the only truth. After any error, even from a commit that may have succeeded, the worker
// forgets all that it has read and starts again from there. So no record is lost or repeated.
type worker struct {
	meter
	target  Target
	feed    *catalog.Feed
	tables  []*catalog.Table
	prepare func() (Opener, *hours, error)
	stop    context.CancelFunc
	done    chan struct{}

	position position
	retry    time.Duration
	// searching is set while steps hold a row that fails their commit. The reader then waits for each commit.
	searching bool
}

func (w *worker) run(ctx context.Context) {
	for ctx.Err() == nil {
		err := guard.Run(func() error { return w.follow(ctx) })
		w.noteDropped()
		if _, halts := errors.AsType[haltError](err); halts {
			w.noteFault(Paused, err)
			return
		}
		switch {
		case err == nil || ctx.Err() != nil:
			continue
		case sqlerr.BlamesRow(err) && !w.searching:
			w.searching = true
			continue
		case w.feed.Paused || sqlerr.CodeOf(err) == sqlerr.DiskFull:
			w.noteFault(Paused, err)
		default:
			w.noteFault(Failing, err)
		}
		w.retry = min(max(2*w.retry, pollEvery), longestRetry)
		sleep(ctx, w.retry)
	}
}

// follow goes on from the stored position until an error, or until the trading hours start or end.
func (w *worker) follow(ctx context.Context) error {
	stored, err := w.target.Position(ctx, w.feed.ID)
	if err != nil {
		return err
	}
	if w.position, err = readPosition(stored); err != nil {
		return err
	}
	w.notePosition(w.position, 0)
	open, active, err := w.prepare()
	if err != nil {
		return err
	}
	isDue := func() bool { return !w.feed.Paused && active.contain(time.Now()) }
	if !isDue() {
		w.rest(ctx, open, isDue)
		return nil
	}
	source, err := open(ctx, w.position.Place)
	if err != nil {
		return err
	}
	defer source.Close()
	return w.pump(ctx, source, isDue)
}

// rest reads nothing until the feed is due, and shows its lag meanwhile. What it follows may well be down by then,
// which is no fault.
func (w *worker) rest(ctx context.Context, open Opener, isDue func() bool) {
	var left Backlog
	if !w.feed.Paused {
		left.Waiting = "its active hours: " + w.feed.Options[activeOption]
	}
	w.noteRead(left, nil)
	w.noteState(Paused, "")
	source, err := open(ctx, w.position.Place)
	if err == nil {
		defer source.Close()
	}
	for ; ctx.Err() == nil && !isDue(); sleep(ctx, measureEvery) {
		if gauge, measures := source.(Gauge); measures && err == nil {
			if measured, err := gauge.Measure(ctx); err == nil {
				measured.Waiting = left.Waiting
				w.noteRead(measured, nil)
			}
		}
	}
}

// pump reads each step while the one before it commits, unless a stream has caught up: the step would only grow stale.
func (w *worker) pump(ctx context.Context, source Reader, isDue func() bool) (err error) {
	reading, interrupt := context.WithCancel(ctx)
	defer interrupt()
	committed := make(chan error, 1)
	committed <- nil
	defer func() { err = cmp.Or(<-committed, err) }()
	awaitCommit := func() error {
		err := <-committed
		committed <- err
		return err
	}
	var unread lap
	for ctx.Err() == nil && isDue() {
		began := time.Now()
		step, err := source.Next(reading)
		if err != nil {
			return err
		}
		left := source.Backlog()
		w.noteRead(left, step)
		if err := awaitCommit(); err != nil {
			return err
		}
		if step == nil {
			w.noteHealth(left.Fault)
			sleep(ctx, pollEvery-time.Since(began))
			continue
		}
		commit, err := w.commitOf(step)
		if err != nil {
			return err
		}
		_, isStream := source.(Partitioned)
		rests := isStream && left.Records == 0
		overlaps, progress, committing := !w.searching && !rests, unread.progress(source, left), time.Now()
		<-committed //nolint:errcheck // awaitCommit found no error
		go func() {
			err := guard.Run(func() error { return commit(view.WithProgress(ctx, progress)) })
			if err == nil {
				w.noteStored()
				w.noteHealth(left.Fault)
			} else {
				interrupt()
			}
			committed <- err
		}()
		if !overlaps {
			if err := awaitCommit(); err != nil {
				return err
			}
		}
		if rests {
			sleep(ctx, min(time.Since(committing)/2, longestRest))
		}
	}
	return nil
}

func (w *worker) noteHealth(fault error) {
	if w.retry = 0; fault != nil {
		w.noteFault(Failing, fault)
	} else {
		w.noteState(Running, "")
	}
}

func (w *worker) noteFault(state State, fault error) {
	cause := secret.Scrub(fault.Error(), w.feed.Options)
	if w.report().State != state {
		slog.Warn("source failing", "source", w.feed.Label(), "error", cause)
	}
	w.noteState(state, cause)
}

func sleep(ctx context.Context, duration time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(duration):
	}
}
