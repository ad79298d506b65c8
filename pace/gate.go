package pace

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// longestLease is the time after which a block is taken to be waiting for something, and gives up its core.
	longestLease = 50 * time.Millisecond
	// While short work wants every core, a block may follow after the last one's time so many times over. Long work
	// then still has a quarter of a core.
	restsPerBlock = 3
)

var process = newGate(Cores)

// gate admits blocks of long work, to as many cores as short work leaves.
type gate struct {
	cores func() int
	made  time.Time
	// open counts the statements, and urgent the work that is short. Urgent changes only under the lock.
	open, urgent atomic.Int64
	// hurried is when short work last began, and steppedAside when long work last offered its core, as now gives them.
	hurried, steppedAside atomic.Int64

	lock             sync.Mutex
	running, waiting []*block
	// lastOwner had the last turn.
	lastOwner string
	// nextTurn is when a block may run although no core is free.
	nextTurn time.Duration
	alarm    *time.Timer
	// calmed, if set, is closed when no short work is left.
	calmed chan struct{}
}

type block struct {
	owner    string
	started  time.Duration
	admitted chan struct{}
}

func newGate(cores func() int) *gate {
	g := &gate{cores: cores, made: time.Now()}
	g.alarm = time.AfterFunc(time.Hour, func() { g.change(func() {}) })
	g.alarm.Stop()
	return g
}

func (g *gate) now() time.Duration { return time.Since(g.made) }

// hurry claims a core until calm is called, or for urgentFor.
func (g *gate) hurry() (calm func()) {
	g.hurried.Store(int64(g.now()))
	g.change(func() { g.urgent.Add(1) })
	release := sync.OnceFunc(func() {
		g.change(func() {
			if g.urgent.Add(-1) == 0 && g.calmed != nil {
				close(g.calmed)
				g.calmed = nil
			}
		})
	})
	late := time.AfterFunc(urgentFor, release)
	return func() {
		late.Stop()
		release()
	}
}

// quiet returns a channel that is closed once no short work is under way.
func (g *gate) quiet() <-chan struct{} {
	g.lock.Lock()
	defer g.lock.Unlock()
	if g.urgent.Load() == 0 {
		closed := make(chan struct{})
		close(closed)
		return closed
	}
	if g.calmed == nil {
		g.calmed = make(chan struct{})
	}
	return g.calmed
}

// isServing reports whether a user has long work under way.
func (g *gate) isServing(owner string) bool {
	g.lock.Lock()
	defer g.lock.Unlock()
	isOwn := func(b *block) bool { return b.owner == owner }
	return slices.ContainsFunc(g.running, isOwn) || slices.ContainsFunc(g.waiting, isOwn)
}

func (g *gate) enter(ctx context.Context, owner string) *block {
	b := &block{owner: owner, admitted: make(chan struct{})}
	g.change(func() { g.waiting = append(g.waiting, b) })
	select {
	case <-b.admitted:
	case <-ctx.Done():
	}
	return b
}

func (g *gate) leave(b *block) {
	g.change(func() {
		if slices.Contains(g.running, b) {
			now := g.now()
			g.nextTurn = now + restsPerBlock*(now-b.started)
		}
		isIt := func(other *block) bool { return other == b }
		g.running, g.waiting = slices.DeleteFunc(g.running, isIt), slices.DeleteFunc(g.waiting, isIt)
	})
}

// change makes an edit, admits what then fits, and sets the alarm for when time alone will make room.
func (g *gate) change(edit func()) {
	g.lock.Lock()
	defer g.lock.Unlock()
	if edit(); len(g.waiting) == 0 {
		return
	}
	now, free := g.now(), g.cores()-int(g.urgent.Load())
	g.running = slices.DeleteFunc(g.running, func(b *block) bool { return now-b.started >= longestLease })
	for len(g.waiting) > 0 && (len(g.running) < free || len(g.running) == 0 && now >= g.nextTurn) {
		g.admit(now)
	}
	switch {
	case len(g.waiting) == 0:
	case len(g.running) == 0:
		g.alarm.Reset(g.nextTurn - now)
	default:
		g.alarm.Reset(g.running[0].started + longestLease - now)
	}
}

// admit lets users take turns, so that more connections win one no more time.
func (g *gate) admit(now time.Duration) {
	at := max(0, slices.IndexFunc(g.waiting, func(b *block) bool { return b.owner != g.lastOwner }))
	b := g.waiting[at]
	g.waiting, g.running = slices.Delete(g.waiting, at, at+1), append(g.running, b)
	b.started, g.lastOwner = now, b.owner
	close(b.admitted)
}
