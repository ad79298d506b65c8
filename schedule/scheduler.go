// Package schedule runs the server's timed work in the background.
package schedule

import (
	"context"
	"sync"
	"time"

	"bourse/guard"
)

// Job is work that belongs to one object.
type Job struct {
	ID int64
	// Due returns when to run next, or the zero time for never. Last is when the job's last run began, or the zero
	// time if there has been none since the server started.
	Due func(last time.Time) time.Time
	// Run deals with its own failures. Its context ends when the server stops.
	Run func(ctx context.Context)
}

// Every is a Job.Due that runs at once, and then with a period from one start to the next.
func Every(period time.Duration) func(last time.Time) time.Time {
	return func(last time.Time) time.Time {
		if last.IsZero() {
			return time.Now()
		}
		return last.Add(period)
	}
}

// Scheduler gives each job a goroutine, so a slow job delays no other, and never overlaps itself.
type Scheduler struct {
	ctx     context.Context
	stop    context.CancelFunc
	running sync.WaitGroup

	mu sync.Mutex
	// inboxes take the latest form of each job, by its kind and ID.
	inboxes map[string]map[int64]chan Job
}

// New returns a scheduler with no jobs.
func New() *Scheduler {
	ctx, stop := context.WithCancel(context.Background())
	return &Scheduler{ctx: ctx, stop: stop, inboxes: map[string]map[int64]chan Job{}}
}

// Sync makes jobs the only ones of a kind, and asks each when it is due. A run that has begun goes on. It never blocks.
func (s *Scheduler) Sync(kind string, jobs []Job) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ctx.Err() != nil {
		return
	}
	old, kept := s.inboxes[kind], map[int64]chan Job{}
	for _, job := range jobs {
		inbox := old[job.ID]
		if delete(old, job.ID); inbox == nil {
			inbox = make(chan Job, 1)
			s.running.Go(func() { s.work(inbox) })
		}
		drain(inbox)
		inbox <- job
		kept[job.ID] = inbox
	}
	for _, inbox := range old {
		drain(inbox)
		close(inbox)
	}
	s.inboxes[kind] = kept
}

func drain(inbox chan Job) {
	select {
	case <-inbox:
	default:
	}
}

// longestSleep bounds how late a job is after the wall clock jumps, or the machine is suspended.
const longestSleep = time.Minute

func (s *Scheduler) work(inbox chan Job) {
	var last time.Time
	for job, wanted := <-inbox; wanted && s.ctx.Err() == nil; {
		select {
		case job, wanted = <-inbox:
			continue
		default:
		}
		wait := longestSleep
		if due := job.Due(last); !due.IsZero() {
			wait = min(wait, time.Until(due))
		}
		if wait <= 0 {
			last = time.Now()
			s.run(job)
			continue
		}
		select {
		case job, wanted = <-inbox:
		case <-time.After(wait):
		case <-s.ctx.Done():
		}
	}
}

// run keeps a fault in one job from ending the server.
func (s *Scheduler) run(job Job) { guard.Do(func() { job.Run(s.ctx) }) }

// Close interrupts the runs that have begun, and waits for them.
func (s *Scheduler) Close() {
	s.mu.Lock()
	s.stop()
	s.mu.Unlock()
	s.running.Wait()
}
