// Package pace makes long work yield the processor to short work. Every statement starts as short, and becomes long once
// it has had a certain amount of time. Long work goes in blocks of about a millisecond, which wait at one gate for the
// cores that short work leaves.
//
// Thread priorities would do without the blocks, but a process may not raise one that it has lowered, and a starved
// thread would hold up Go's scheduler and collector.
package pace

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// shortInGo and shortInDuckDB are the time after which work is long. A dashboard's query may well scan for longer
	// than it simulates.
	shortInGo, shortInDuckDB = 20 * time.Millisecond, 250 * time.Millisecond
	// urgentFor is how long work that is not computing, such as a wait for a lock or a slow client, keeps others back.
	urgentFor = time.Second
	// Work that has no blocks rests for at most longestRest, and then runs for at least leastRun.
	longestRest, leastRun = 6 * time.Millisecond, 2 * time.Millisecond
)

// spare is how many of Go's processors are beyond the cores.
var spare atomic.Int64

// Cores returns how many workers it takes to use the whole machine.
func Cores() int { return max(1, runtime.GOMAXPROCS(0)-int(spare.Load())) }

// KeepSpareProcessor gives Go one processor more than there are cores. While all are busy, Go looks at the network only
// every 10 ms, and a goroutine that returns from DuckDB waits as long again.
var KeepSpareProcessor = sync.OnceFunc(func() {
	runtime.GOMAXPROCS(Cores() + 1)
	spare.Store(1)
})

// job is one statement.
type job struct {
	gate  *gate
	owner string
	cores int64
	began time.Duration
	// calm ends its claim to a core, once.
	calm func()
	long atomic.Bool
	// These are in nanoseconds, the first two since the gate was made.
	checked, runsUntil, spent atomic.Int64
}

type jobKey struct{}

// Begin starts a statement of some user. Work under its context yields once it is long.
func Begin(ctx context.Context, owner string) (_ context.Context, end func()) {
	return process.begin(ctx, owner)
}

// Hurry starts work that never yields, as a step of ingest does not.
func Hurry() (end func()) { return process.hurry() }

func (g *gate) begin(ctx context.Context, owner string) (_ context.Context, end func()) {
	j := &job{gate: g, owner: owner, cores: int64(g.cores()), calm: g.hurry()}
	j.began = g.now()
	j.checked.Store(int64(j.began))
	g.open.Add(1)
	return context.WithValue(ctx, jobKey{}, j), func() {
		g.open.Add(-1)
		j.calm()
	}
}

// longJob returns the job of ctx, if it has had more than so much time.
func longJob(ctx context.Context, short time.Duration) *job {
	j, _ := ctx.Value(jobKey{}).(*job)
	if j == nil || j.long.Load() {
		return j
	}
	// It is charged its share of the time since it was last here, so that a crowd of short statements stays short.
	now := int64(j.gate.now())
	passed := min(now-j.checked.Swap(now), int64(longestLease))
	if j.spent.Add(passed*j.cores/max(j.cores, j.gate.open.Load())) < int64(short) {
		return nil
	}
	j.long.Store(true)
	j.calm()
	return j
}

// Compute runs a block of work in Go, which must not call this package. If ctx ends while it waits, it runs at once.
func Compute(ctx context.Context, block func()) {
	short := shortInGo
	// Otherwise a user who prices on many connections would always have one that is new, and so short.
	if j, ok := ctx.Value(jobKey{}).(*job); ok && !j.long.Load() && j.gate.isServing(j.owner) {
		short = 0
	}
	run(ctx, short, block)
}

// Execute is Compute for one of DuckDB's tasks.
func Execute(ctx context.Context, task func()) { run(ctx, shortInDuckDB, task) }

func run(ctx context.Context, short time.Duration, block func()) {
	if j := longJob(ctx, short); j != nil {
		defer j.gate.leave(j.gate.enter(ctx, j.owner))
		defer j.stepAside() // Inside its turn, so that no other block takes the core instead.
	}
	block()
}

// Yield is for work that cannot be cut into blocks, or that waits for other work. If it is long, it rests while any
// short work is under way, but never for more than three quarters of the time.
func Yield(ctx context.Context) {
	j := longJob(ctx, shortInDuckDB)
	if j == nil {
		return
	}
	if j.stepAside(); j.gate.urgent.Load() == 0 || int64(j.gate.now()) < j.runsUntil.Load() {
		return
	}
	select {
	case <-j.gate.quiet():
	case <-ctx.Done():
	case <-time.After(longestRest):
		j.runsUntil.Store(int64(j.gate.now() + leastRun))
	}
}
