package usage

import (
	"sync"
	"sync/atomic"
	"time"

	"bourse/sqlerr"
)

// Tab is what one statement takes, until Close charges it. It is a progress.Meter.
type Tab struct {
	ledger *Ledger
	key    Key
	limits Limits
	// promised is this statement's part of the ledger's, under the ledger's lock.
	promised Amount
	closed   bool

	lock      sync.Mutex
	functions map[string]*functionTab
}

// functionTab is the part of a statement that one table function takes.
type functionTab struct {
	called bool
	paths  atomic.Int64
	// tasks counts those under way, and since is when the first of them began.
	tasks int
	since time.Time
	took  time.Duration
}

// Allowance is what is left of a user's daily quotas as a statement starts. Zero stands for no limit.
type Allowance struct {
	Rows int64
	Time time.Duration
}

// Begin opens a statement's tab.
func (l *Ledger) Begin(user, service string, limits Limits) *Tab {
	return &Tab{ledger: l, key: Key{User: user, Service: service}, limits: limits}
}

// Admit holds a place for the statement among the day's queries, unless a daily quota is used up.
func (t *Tab) Admit() (Allowance, error) {
	l, user := t.ledger, t.key.User
	l.lock.Lock()
	defer l.lock.Unlock()
	used := l.today().byUser[user].plus(l.promised[user])
	for _, resource := range []Resource{QueriesPerDay, RowsPerDay, SecondsPerDay} {
		if limit, limited := t.limits[resource]; limited && used.Of(resource) >= limit {
			return Allowance{}, t.Exceeded(resource)
		}
	}
	t.promise(Amount{Queries: 1})
	const century = 100 * 365 * 24 * 60 * 60 // Much more would overflow.
	seconds := time.Duration(min(t.limits[SecondsPerDay], century)) * time.Second
	return Allowance{Rows: max(t.limits[RowsPerDay]-used.Rows, 0), Time: max(seconds-used.Time, 0)}, nil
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
	if left := max(limit-l.today().byUser[user].Paths-l.promised[user].Paths, 0); paths > left {
		return sqlerr.New(sqlerr.UserLimitReached, "User '%s' has exceeded the '%s' resource (current value: %d): this needs %d paths, and %d are left",
			user, PathsPerDay, limit, paths, left)
	}
	t.promise(Amount{Paths: paths})
	return nil
}

// with changes a function's part.
func (t *Tab) with(function string, change func(*functionTab)) {
	t.lock.Lock()
	defer t.lock.Unlock()
	if t.functions == nil {
		t.functions = map[string]*functionTab{}
	}
	if t.functions[function] == nil {
		t.functions[function] = &functionTab{}
	}
	change(t.functions[function])
}

// Call notes that the statement calls a table function. The server's own work has a nil Tab.
func (t *Tab) Call(function string) {
	if t != nil {
		t.with(function, func(f *functionTab) { f.called = true })
	}
}

// Paths returns the count of the paths that a function has simulated.
func (t *Tab) Paths(function string) (count *atomic.Int64) {
	t.with(function, func(f *functionTab) { count = &f.paths })
	return count
}

// Enter notes that one of a function's tasks has begun.
func (t *Tab) Enter(function string) {
	t.with(function, func(f *functionTab) {
		if f.tasks++; f.tasks == 1 {
			f.since = time.Now()
		}
	})
}

// Leave notes that it has ended.
func (t *Tab) Leave(function string) {
	t.with(function, func(f *functionTab) {
		if f.tasks--; f.tasks == 0 {
			f.took += time.Since(f.since)
		}
	})
}

// Close charges the statement's amount, with the paths that it simulated, to the day in which it ends. It returns the sum.
func (t *Tab) Close(amount Amount) Amount {
	t.lock.Lock()
	defer t.lock.Unlock()
	l, user := t.ledger, t.key.User
	l.lock.Lock()
	defer l.lock.Unlock()
	today := l.today()
	for name, f := range t.functions {
		paths := f.paths.Load()
		if amount.Paths += paths; paths > 0 || f.called && amount.Queries > 0 {
			today.add(Key{User: user, Service: t.key.Service, Function: name}, Amount{Queries: amount.Queries, Paths: paths, Time: f.took})
		}
	}
	if amount != (Amount{}) {
		today.add(t.key, amount)
	}
	if t.promised != (Amount{}) {
		t.promise(Amount{Queries: -t.promised.Queries, Paths: -t.promised.Paths})
	}
	t.closed = true
	return amount
}
