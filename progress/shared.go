package progress

import (
	"context"
	"sync"
)

// Shared is the simulation of several workers that come and go, such as the splits of a source. It shows while any is at work.
type Shared struct {
	total int64

	lock    sync.Mutex
	workers int
	done    int64
	task    *Task
}

// SimulateShared is Simulate for a task that has no worker yet.
func SimulateShared(ctx context.Context, paths int64) (*Shared, error) {
	return &Shared{total: paths}, reserve(ctx, paths)
}

// Join returns the task for a worker to add to, until it calls Leave.
func (s *Shared) Join(ctx context.Context) *Task {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.workers++; s.workers == 1 {
		s.task = startSimulation(ctx, s.total)
		s.task.done.Store(s.done)
	}
	return s.task
}

// Leave ends a worker's share.
func (s *Shared) Leave() {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.workers--; s.workers == 0 {
		s.done = s.task.done.Load()
		s.task.End()
	}
}
