package txn

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"bourse/guard"
	"bourse/storage/duck"
)

// DuckDB checkpoints at a commit that finds the log long, but only if no other transaction is open, and never while
// a snapshot is older than an update. On a busy server that is never: the log, the uncompressed rows in memory and the
// deleted rows in every scan would grow all day. So the store makes a lull. New writers wait while the open
// transactions end, and then for the checkpoint. Readers go on, since a snapshot of the last commit is no obstacle.
const (
	// longLogBytes is DuckDB's own threshold.
	longLogBytes = 16 << 20
	// A lull waits for transactions to end: lullPatience for each longLogBytes of log, or twice as long as writes have lately
	// taken, up to longestPatience.
	lullPatience    = 400 * time.Millisecond
	longestPatience = 4 * time.Second
	// A lull that fails is not tried again for this many times its length.
	lullSpacing = 25
	lullPoll    = 5 * time.Millisecond
)

// lulls knows the age of every snapshot, and holds writers back for a checkpoint.
type lulls struct {
	mu        sync.Mutex
	snapshots map[*Conn]time.Time
	// slowWrite is the length of the longest write, less a twentieth for each write since.
	slowWrite time.Duration
	// over is set during a lull, and closed at its end.
	over chan struct{}
	// Failures after writes must not use up the best chance, which is when a long read ends.
	nextAfterWrite, nextAfterRead time.Time
}

func (c *Conn) noteBegun() {
	l := &c.store.lulls
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.snapshots == nil {
		l.snapshots = map[*Conn]time.Time{}
	}
	c.begun, l.snapshots[c] = true, time.Now()
}

func (c *Conn) noteEnded() {
	l := &c.store.lulls
	l.mu.Lock()
	defer l.mu.Unlock()
	if !c.begun {
		return
	}
	length := time.Since(l.snapshots[c])
	delete(l.snapshots, c)
	if c.begun, c.wasLong = false, length > lullPatience; len(c.journal) > 0 {
		l.slowWrite = max(min(length, longestPatience), l.slowWrite-l.slowWrite/20)
	}
}

func (l *lulls) patienceFor(logged int64) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	return min(max(lullPatience*time.Duration(logged/longLogBytes), 2*l.slowWrite), longestPatience)
}

// current returns a channel that closes when the lull is over, or nil if there is none.
func (l *lulls) current() <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.over
}

func (l *lulls) await() {
	if over := l.current(); over != nil {
		<-over
	}
}

// awaitLull keeps a statement from becoming a writer during a lull.
func (s *Statement) awaitLull(ctx context.Context) error {
	over := s.conn.store.lulls.current()
	if over == nil {
		return nil
	}
	s.ReleaseSnapshot()
	select {
	case <-over:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// begin starts a lull, unless there is one, one failed lately, or a snapshot is unlikely to end in time.
func (l *lulls) begin(next *time.Time, patience time.Duration) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.over != nil || time.Now().Before(*next) {
		return false
	}
	for _, began := range l.snapshots {
		if time.Since(began) > patience {
			return false
		}
	}
	l.over = make(chan struct{})
	return true
}

func (l *lulls) end(next *time.Time, pause time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	close(l.over)
	l.over, *next = nil, time.Now().Add(pause)
}

// checkpointIfDue is called when a write or a long read has ended. The reader waits out the lull, or its next snapshot
// would be in the way again.
func (s *Store) checkpointIfDue(afterRead bool) {
	logged := s.logBytes()
	if logged < longLogBytes || !s.hasRoomToCheckpoint() {
		return
	}
	patience, next := s.lulls.patienceFor(logged), &s.lulls.nextAfterWrite
	if afterRead {
		next = &s.lulls.nextAfterRead
	}
	if s.lulls.begin(next, patience) {
		go func() {
			began := time.Now()
			err := guard.Run(func() error { return s.checkpointWithin(patience) })
			slog.Debug("lull for a checkpoint", "log_bytes", logged, "seconds", time.Since(began).Seconds(), "error", err)
			var pause time.Duration
			if err != nil {
				pause = lullSpacing * patience
			}
			s.lulls.end(next, pause)
		}()
	}
	if afterRead {
		s.lulls.await()
	}
}

func (s *Store) checkpointWithin(patience time.Duration) error {
	conn, err := s.db.Connect()
	if err != nil {
		return err
	}
	defer conn.Close()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(lullPoll) {
		// Beside a writer that has only added rows DuckDB would checkpoint, but keep the rows that were deleted.
		if s.locks.areFree() {
			if err := conn.Checkpoint(); !errors.Is(err, duck.ErrBusy) {
				return err
			}
		}
	}
	return conn.Checkpoint()
}
