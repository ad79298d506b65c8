package txn

import (
	"context"
	"slices"
	"sync"
	"time"

	"bourse/sqlerr"
)

// lockTable gives each object to one writer at a time. Waiters are served in order, except that one who already
// holds a lock goes first: those ahead of it may be waiting for it.
type lockTable struct {
	mu      sync.Mutex
	owners  map[int64]*Conn
	waiters []*waiter
}

type waiter struct {
	conn    *Conn
	ids     []int64
	holder  bool
	granted chan struct{}
}

func (l *lockTable) acquire(ctx context.Context, conn *Conn, ids []int64, timeout time.Duration) error {
	w := &waiter{conn: conn, ids: ids, holder: len(conn.held) > 0, granted: make(chan struct{})}
	l.mu.Lock()
	if l.waitsFor(w, conn, map[*Conn]bool{}) {
		l.mu.Unlock()
		return sqlerr.New(sqlerr.Deadlock, "Deadlock found when trying to get lock; try restarting transaction")
	}
	l.waiters = append(l.waiters, w)
	l.grant()
	l.mu.Unlock()

	timer := time.NewTimer(timeout)
	defer timer.Stop()
	var err error
	select {
	case <-w.granted:
		return nil
	case <-ctx.Done():
		err = context.Cause(ctx)
	case <-timer.C:
		err = sqlerr.New(sqlerr.LockWaitTimeout, "Lock wait timeout exceeded; try restarting transaction")
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	position := slices.Index(l.waiters, w)
	if position < 0 {
		return nil // granted at the last moment
	}
	l.waiters = slices.Delete(l.waiters, position, position+1)
	l.grant()
	return err
}

// waitsFor reports whether w would wait, through other waiters, for a lock that target holds.
func (l *lockTable) waitsFor(w *waiter, target *Conn, seen map[*Conn]bool) bool {
	seen[w.conn] = true
	return slices.ContainsFunc(w.ids, func(id int64) bool {
		owner := l.owners[id]
		if owner == nil || owner == w.conn {
			return false
		}
		return owner == target || !seen[owner] && slices.ContainsFunc(l.waiters, func(next *waiter) bool {
			return next.conn == owner && l.waitsFor(next, target, seen)
		})
	})
}

func (l *lockTable) grant() {
	if l.owners == nil {
		l.owners = map[int64]*Conn{}
	}
	var wantedEarlier []int64
	l.waiters = slices.DeleteFunc(l.waiters, func(w *waiter) bool {
		blocked := slices.ContainsFunc(w.ids, func(id int64) bool {
			owner := l.owners[id]
			return owner != nil && owner != w.conn || !w.holder && slices.Contains(wantedEarlier, id)
		})
		if blocked {
			wantedEarlier = append(wantedEarlier, w.ids...)
			return false
		}
		for _, id := range w.ids {
			l.owners[id] = w.conn
		}
		close(w.granted)
		return true
	})
}

func (l *lockTable) release(ids []int64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, id := range ids {
		delete(l.owners, id)
	}
	l.grant()
}

func (l *lockTable) areFree() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.owners) == 0
}

// Writer returns who holds the lock on a table, as Options.Who named it, or "".
func (s *Store) Writer(table int64) string {
	s.locks.mu.Lock()
	defer s.locks.mu.Unlock()
	if owner := s.locks.owners[table]; owner != nil {
		return owner.who
	}
	return ""
}
