package usage

import (
	"sync"
	"sync/atomic"
	"time"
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

// Begin opens a statement's tab.
func (l *Ledger) Begin(user, service string, limits Limits) *Tab {
	return &Tab{ledger: l, key: Key{User: user, Service: service}, limits: limits}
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
		t.promise(Amount{Queries: -t.promised.Queries, Rows: -t.promised.Rows, Paths: -t.promised.Paths, Time: -t.promised.Time})
	}
	t.closed = true
	return amount
}
