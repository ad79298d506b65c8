package query

import (
	"context"
	"sync"
	"time"

	"bourse/catalog"
	"bourse/schedule"
)

// timedWork is what the engine knows of periodic views and retention since it started.
type timedWork struct {
	started time.Time
	mu      sync.Mutex
	rounds  map[int64]round
}

// round is how the timed work on one table last went.
type round struct {
	// tried is when the last attempt began, and succeeded when the last good one did.
	tried, succeeded time.Time
	failure          error
}

func (w *timedWork) last(table int64) round {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.rounds[table]
}

func (w *timedWork) record(table int64, began time.Time, failure error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	r := round{tried: began, succeeded: began, failure: failure}
	if failure != nil {
		r.succeeded = w.rounds[table].succeeded
	}
	w.rounds[table] = r
}

// syncTimedWork gives the scheduler the events, periodic views and retention periods of a catalog.
func (e *Engine) syncTimedWork(snapshot *catalog.Snapshot) {
	var jobs []schedule.Job
	for _, event := range snapshot.Events() {
		if !event.Disabled {
			jobs = append(jobs, e.eventJob(event))
		}
	}
	for _, table := range snapshot.Tables() {
		switch {
		case table.IsPeriodic():
			jobs = append(jobs, e.refreshJob(table))
		case table.Retention != nil:
			jobs = append(jobs, e.tableJob(table, schedule.Every(sweepInterval(table)), (*execution).expire))
		}
	}
	e.scheduler.Sync("timed", jobs)
}

// tableJob does work on a table, as it is when the time comes, and keeps the outcome.
func (e *Engine) tableJob(table *catalog.Table, due func(time.Time) time.Time, work func(*execution, *catalog.Table) error) schedule.Job {
	return schedule.Job{ID: table.ID, Due: due, Run: func(ctx context.Context) {
		began := time.Now()
		err := e.runAlone(ctx, "the upkeep of "+table.Label(), catalog.Account{}, table.Database, func(x *execution) error {
			if current := x.statement.Catalog().TableByID(table.ID); current != nil {
				return work(x, current)
			}
			return nil
		})
		e.timed.record(table.ID, began, err)
	}}
}
