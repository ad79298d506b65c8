package txn

import (
	"context"
	"strconv"
	"sync"
	"testing"
	"time"

	"bourse/catalog"
	"bourse/sqlerr"
)

func TestWriterHoldsItsTableAndItsViews(t *testing.T) {
	c, other, a, b := start(t)
	view := newTable("view")
	view.Kind, view.Definition = catalog.Materialized, &catalog.Definition{Reads: []int64{a.ID}}
	c.run(create(view))
	c.conn.Begin()
	c.run(insert(a, 1))
	if who := c.conn.store.Writer(view.ID); who != "first" || !c.conn.HoldsLocks() {
		t.Errorf("the view's writer is %q", who)
	}
	other.options.LockTimeout = time.Millisecond
	other.conn.Begin()
	other.run(insert(b, 1))
	other.wantCode(other.try(lock(view)), sqlerr.LockWaitTimeout)
	other.want(a)
	c.conn.Close()
	other.run(insert(a, 2))
	other.must(other.conn.Commit())
	other.want(a, 2)
	other.want(b, 1)
}

func TestWaitersAreServedInOrder(t *testing.T) {
	c, _, a, _ := start(t)
	c.conn.Begin()
	c.run(insert(a, 9))
	var waiters sync.WaitGroup
	for digit := range 4 {
		waiter := connect(t, c.conn.store, "waiter")
		waiters.Go(func() {
			if err := waiter.try(rewrite(a, func(n int64) int64 { return 10*n + int64(digit) })); err != nil {
				t.Error(err)
			}
		})
		c.awaitWaiters(digit + 1)
	}
	c.must(c.conn.Commit())
	waiters.Wait()
	c.want(a, 90123)
}

func TestDeadlockRollsBackTheOneWhoClosesIt(t *testing.T) {
	c, other, a, b := start(t)
	c.conn.Begin()
	other.conn.Begin()
	c.run(insert(a, 1))
	other.run(insert(b, 2))
	done := make(chan error)
	go func() { done <- c.try(insert(b, 1)) }()
	c.awaitWaiters(1)
	other.wantCode(other.try(insert(a, 2)), sqlerr.Deadlock)
	c.must(<-done)
	c.must(c.conn.Commit())
	other.want(a, 1)
	other.want(b, 1)
}

func TestKilledWaiterLeavesTheQueue(t *testing.T) {
	c, other, a, _ := start(t)
	c.run(lock(a), func(_ context.Context, s *Statement) error {
		s.Pin()
		return nil
	})
	c.run(insert(a, 1))
	ctx, kill := context.WithCancelCause(t.Context())
	done := make(chan error)
	go func() { done <- other.conn.Run(ctx, Options{}, func(s *Statement) error { return s.Lock(ctx, a.ID) }) }()
	c.awaitWaiters(1)
	kill(sqlerr.New(sqlerr.Interrupted, "killed"))
	c.wantCode(<-done, sqlerr.Interrupted)
	c.conn.Unpin()
	if who := c.conn.store.Writer(a.ID); who != "" {
		t.Errorf("%s has the lock", who)
	}
}

func TestConcurrentWritersNeverConflict(t *testing.T) {
	const writers, rounds = 6, 25
	c, _, a, b := start(t)
	c.run(insert(a, 1), insert(b, 1))
	var running sync.WaitGroup
	for i := range writers {
		writer, table := connect(t, c.conn.store, "writer"), []*catalog.Table{a, b}[i%2]
		save := func(ctx context.Context, s *Statement) error {
			position, err := s.State(ctx, table.Name)
			if err != nil {
				return err
			}
			return s.SetState(ctx, table.Name, append(position, 'x'))
		}
		running.Go(func() {
			for round := range rounds {
				err := writer.try(rewrite(table, func(n int64) int64 { return n + 1 }), save)
				if err == nil && round%5 == 0 {
					err = writer.try(create(newTable(strconv.Itoa(i*rounds + round))))
				}
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	running.Wait()
	for _, table := range []*catalog.Table{a, b} {
		c.want(table, 1+writers/2*rounds)
		if position := c.state(table.Name); len(position) != writers/2*rounds {
			t.Errorf("%s was saved %d times", table.Name, len(position))
		}
	}
	if tables := c.conn.store.Catalog().Tables(); len(tables) != 2+writers*rounds/5 {
		t.Errorf("there are %d tables", len(tables))
	}
}
