package usage

import (
	"context"
	"time"

	"bourse/sqlerr"
)

// Admit holds a place for the statement among the day's queries, unless a daily quota is used up.
func (t *Tab) Admit() error {
	t.ledger.lock.Lock()
	defer t.ledger.lock.Unlock()
	for _, resource := range []Resource{QueriesPerDay, RowsPerDay, SecondsPerDay} {
		if limit, limited := t.limits[resource]; limited && t.used(resource) >= limit {
			return t.Exceeded(resource)
		}
	}
	t.promise(Amount{Queries: 1})
	return nil
}

// used includes what the user's running statements have taken. The caller has the ledger's lock.
func (t *Tab) used(resource Resource) int64 {
	return t.ledger.today().byUser[t.key.User].plus(t.ledger.promised[t.key.User]).Of(resource)
}

// TakeRows sets aside rows that are about to be sent, unless they would pass the quota.
func (t *Tab) TakeRows(rows int64) error {
	limit, limited := t.limits[RowsPerDay]
	if !limited {
		return nil
	}
	t.ledger.lock.Lock()
	defer t.ledger.lock.Unlock()
	if rows > max(limit-t.used(RowsPerDay), 0) {
		return t.Exceeded(RowsPerDay)
	}
	t.promise(Amount{Rows: rows})
	return nil
}

// clockPeriod is how far each running statement may pass the quota of seconds.
const clockPeriod = 50 * time.Millisecond

// Timed returns a context that ends when the user's statements, between them, have used up the quota of seconds.
func (t *Tab) Timed(ctx context.Context) (context.Context, context.CancelFunc) {
	limit, limited := t.limits[SecondsPerDay]
	if !limited {
		return ctx, func() {}
	}
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		for last, ticks := time.Now(), time.Tick(clockPeriod); ; {
			select {
			case <-ctx.Done():
				return
			case now := <-ticks:
				if t.spend(now.Sub(last)) >= limit {
					cancel(t.Exceeded(SecondsPerDay))
				}
				last = now
			}
		}
	}()
	return ctx, func() { cancel(nil) }
}

// spend returns the seconds that the user has then used.
func (t *Tab) spend(took time.Duration) int64 {
	t.ledger.lock.Lock()
	defer t.ledger.lock.Unlock()
	t.promise(Amount{Time: took})
	return t.used(SecondsPerDay)
}

// Of returns what an amount counts towards a daily quota.
func (a Amount) Of(resource Resource) int64 {
	switch resource {
	case QueriesPerDay:
		return a.Queries
	case RowsPerDay:
		return a.Rows
	case SecondsPerDay:
		return int64(a.Time / time.Second)
	case PathsPerDay:
		return a.Paths
	default:
		return 0
	}
}

// Exceeded is the error of a statement that has reached one of its user's limits.
func (t *Tab) Exceeded(resource Resource) error { return t.limits.Exceeded(t.key.User, resource) }

func (t *Tab) promise(more Amount) {
	if !t.closed {
		t.promised = t.promised.plus(more)
		t.ledger.promised[t.key.User] = t.ledger.promised[t.key.User].plus(more)
	}
}

// Reserve sets paths aside from the quota, so that statements which run together cannot pass it between them.
func (t *Tab) Reserve(paths int64) error {
	limit, limited := t.limits[PathsPerDay]
	if !limited {
		return nil
	}
	l, user := t.ledger, t.key.User
	l.lock.Lock()
	defer l.lock.Unlock()
	if left := max(limit-t.used(PathsPerDay), 0); paths > left {
		return sqlerr.New(sqlerr.UserLimitReached, "User '%s' has exceeded the '%s' resource (current value: %d): this needs %d paths, and %d are left",
			user, PathsPerDay, limit, paths, left)
	}
	t.promise(Amount{Paths: paths})
	return nil
}
