package progress

import (
	"context"
	"sync"
)

// Shared is the task of several workers that come and go, such as the splits of a source. It shows while any is at work.
type Shared struct {
	total int64
	unit  string

	lock    sync.Mutex
	workers int
	done    int64
	task    *Task
}

// NewShared returns a task of total units that has no worker yet.
func NewShared(total int64, unit string) *Shared { return &Shared{total: total, unit: unit} }

// Join returns the task for a worker to add to, until it calls Leave.
func (s *Shared) Join(ctx context.Context) *Task {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.workers++; s.workers == 1 {
		s.task = Start(ctx, s.total, s.unit)
		s.task.Add(s.done)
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
