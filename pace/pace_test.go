package pace

import (
	"context"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// The clock in these tests is synctest's, so a sleep stands for computing, and every time is exact.

// workload runs blocks of a millisecond on a gate of two cores, and counts them by owner.
type workload struct {
	gate    *gate
	ctx     context.Context
	workers sync.WaitGroup

	lock   sync.Mutex
	blocks map[string]int
}

func withWorkload(t *testing.T, test func(*testing.T, *workload)) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		w := &workload{gate: newGate(func() int { return 2 }), ctx: ctx, blocks: map[string]int{}}
		defer w.workers.Wait()
		defer stop()
		test(t, w)
	})
}

// statement starts one with two workers, as a pricing has.
func (w *workload) statement(owner string, paced func(context.Context, func())) {
	ctx, end := w.gate.begin(w.ctx, owner)
	context.AfterFunc(ctx, end)
	for range 2 {
		w.workers.Go(func() {
			for ctx.Err() == nil {
				paced(ctx, func() { time.Sleep(time.Millisecond) })
				w.lock.Lock()
				w.blocks[owner]++
				w.lock.Unlock()
			}
		})
	}
}

// expect lets the statements become long, and then counts blocks for 400 ms beside so much short work.
func (w *workload) expect(t *testing.T, short int, want map[string]int) {
	t.Helper()
	time.Sleep(2 * time.Second)
	for range short {
		defer w.gate.hurry()()
	}
	w.lock.Lock()
	clear(w.blocks)
	w.lock.Unlock()
	time.Sleep(400 * time.Millisecond)
	w.lock.Lock()
	defer w.lock.Unlock()
	for owner, blocks := range want {
		if got := w.blocks[owner]; got < blocks-10 || got > blocks+10 {
			t.Errorf("beside %d short: %s ran %d blocks, not about %d", short, owner, got, blocks)
		}
	}
}

func TestLongWorkTakesTheCoresThatShortWorkLeaves(t *testing.T) {
	withWorkload(t, func(t *testing.T, w *workload) {
		w.statement("quant", Compute)
		for short, blocks := range []int{800, 400, 100, 100} {
			w.expect(t, short, map[string]int{"quant": blocks})
		}
	})
}

func TestMoreConnectionsWinNoMoreTime(t *testing.T) {
	withWorkload(t, func(t *testing.T, w *workload) {
		for _, owner := range append(slices.Repeat([]string{"quant"}, 6), "analyst") {
			w.statement(owner, Compute)
		}
		w.expect(t, 1, map[string]int{"quant": 200, "analyst": 200})
	})
}

func TestABusyUsersNextStatementIsLongAtOnce(t *testing.T) {
	withWorkload(t, func(t *testing.T, w *workload) {
		w.statement("quant", Compute)
		time.Sleep(time.Second + time.Millisecond/2)
		for owner, want := range map[string]bool{"quant": true, "analyst": false} {
			ctx, end := w.gate.begin(w.ctx, owner)
			Compute(ctx, func() { time.Sleep(time.Millisecond / 4) })
			if long := ctx.Value(jobKey{}).(*job).long.Load(); long != want {
				t.Errorf("%s: long is %t", owner, long)
			}
			end()
			time.Sleep(time.Millisecond / 8)
		}
	})
}

func TestWorkWithoutBlocksRests(t *testing.T) {
	withWorkload(t, func(t *testing.T, w *workload) {
		w.statement("miner", func(ctx context.Context, work func()) { Yield(ctx); work() })
		w.expect(t, 0, map[string]int{"miner": 800})
		w.expect(t, 1, map[string]int{"miner": 200})
	})
}

func TestWaitingHoldsNoCore(t *testing.T) {
	withWorkload(t, func(t *testing.T, w *workload) {
		w.statement("quant", Compute)
		w.statement("idler", func(context.Context, func()) { <-w.ctx.Done() })
		blocks := 0
		w.statement("sleeper", func(ctx context.Context, work func()) {
			w.lock.Lock()
			blocks++
			long := blocks > 200
			w.lock.Unlock()
			if long {
				work = func() { <-ctx.Done() }
			}
			Compute(ctx, work)
		})
		w.expect(t, 0, map[string]int{"quant": 800})
	})
}
