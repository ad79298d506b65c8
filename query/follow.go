package query

import (
	"context"
	"slices"
	"time"

	"bourse/catalog"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/txn"
)

const (
	// recheckPeriod is how long a stream may be quiet before its reader's rights are looked at again.
	recheckPeriod = time.Second
	// noticePause spaces notices, and the recomputations of a view, however fast commits come.
	noticePause = 200 * time.Millisecond
)

// Watched is what is known of a query that Notify watches.
type Watched struct {
	// Live is set if all that it reads announces its changes.
	Live  bool
	Fault error
	// tables has all that it reads, as the catalog had them.
	tables []*catalog.Table
}

// NoticeReader takes the notices of Notify. An error ends them.
type NoticeReader interface {
	// Ready is called once, when no later commit can be missed.
	Ready(queries []Watched) error
	// Changed takes the positions of the queries whose results may have changed. While there are none it is still
	// called each second.
	Changed(positions []int) error
}

// Notify tells a reader which of some queries to run again, until ctx ends. It runs none of them.
func (s *Session) Notify(ctx context.Context, queries []string, reader NoticeReader) error {
	ctx, done := s.beginStream(ctx, "Waiting for changes")
	defer done()
	watch := s.engine.store.Watch()
	defer watch.Close()
	watched, seen := make([]Watched, len(queries)), s.engine.definitions()
	for i, text := range queries {
		watched[i] = s.watched(ctx, text)
	}
	if err := reader.Ready(watched); err != nil {
		return err
	}
	for {
		if err := awaitCommit(ctx, watch); err != nil {
			return err
		}
		news, latest := watch.Take(), s.engine.definitions()
		var changed []int
		for i, before := range watched {
			if latest != seen {
				watched[i] = s.watched(ctx, queries[i])
			}
			if !before.isLike(watched[i]) || watched[i].isTouchedBy(news) {
				changed = append(changed, i)
			}
		}
		seen = latest
		if err := reader.Changed(changed); err != nil {
			return err
		}
		if changed != nil {
			pause(ctx)
		}
	}
}

// definitions stands for the catalog and the accounts. While it is the same, a query binds in the same way.
type definitions struct {
	catalog  *catalog.Snapshot
	accounts uint64
}

func (e *Engine) definitions() definitions {
	return definitions{e.store.Catalog(), e.system.AccountsVersion()}
}

// beginStream shows a stream in the list of processes, where KILL can end it.
func (s *Session) beginStream(ctx context.Context, text string) (_ context.Context, done func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	s.activity.work(text, cancel)
	return ctx, func() {
		cancel(nil)
		s.activity.rest(s.database)
	}
}

func awaitCommit(ctx context.Context, watch *txn.Watch) error {
	select {
	case <-watch.Ready:
	case <-time.After(recheckPeriod):
	case <-ctx.Done():
	}
	return context.Cause(ctx)
}

func pause(ctx context.Context) {
	select {
	case <-time.After(noticePause):
	case <-ctx.Done():
	}
}

// withBound binds a query under the session's privileges as they are now, and uses it in the same statement.
func (s *Session) withBound(ctx context.Context, q *syntax.Query, use func(*execution, *bind.Relation, Watched) error) error {
	x := &execution{Session: s, ctx: ctx, started: time.Now()}
	defer x.meterStreamStep()()
	return x.inStore(func() error {
		binder := x.binder()
		relation, err := binder.Query(q)
		if err != nil {
			return err
		}
		silent := slices.ContainsFunc(binder.Trace.Tables, func(t *catalog.Table) bool { return !t.IsStored() && t.Kind != catalog.View })
		return use(x, relation, Watched{Live: !silent && binder.Trace.Unstable != "read_file()", tables: binder.Trace.Tables})
	})
}

func (s *Session) watched(ctx context.Context, text string) (watched Watched) {
	q, err := syntax.ParseReadOnly(text, s.mode())
	if err == nil {
		err = s.withBound(ctx, q, func(_ *execution, _ *bind.Relation, bound Watched) error {
			watched = bound
			return nil
		})
	}
	watched.Fault = err
	return watched
}

// isLike reports whether the query still reads the same definitions. Those of system tables are made for each statement.
func (w Watched) isLike(other Watched) bool {
	same := func(a, b *catalog.Table) bool { return a == b || a.ID == 0 && b.ID == 0 }
	return (w.Fault == nil) == (other.Fault == nil) && slices.EqualFunc(w.tables, other.tables, same)
}

func (w Watched) isTouchedBy(news txn.News) bool {
	return slices.ContainsFunc(w.tables, func(t *catalog.Table) bool { return news.Touched[t.Storage] })
}
