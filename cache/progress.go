package cache

import (
	"context"
	"sync"
	"time"

	"bourse/catalog"
	"bourse/storage/hbase"
	"bourse/txn"
)

const (
	// inFlight is how long a write may take from getting its timestamp to being visible.
	inFlight = 5 * time.Second
	// clockLife is how long one reading of HBase's clocks is carried forward by ours.
	clockLife = 30 * time.Second
	// flushEvery is the least time between two flushes that are asked of HBase.
	flushEvery = time.Minute
)

// progress is what is known of one copy beyond its saved state.
type progress struct {
	mu sync.Mutex
	// advanced is a saved state with the reach of a later reading that found no change, and so saved nothing.
	advanced state
	// clock is HBase's time at clockRead.
	clock     int64
	clockRead time.Time
	flushed   time.Time
	// failures are the last errors of catching up and of reconciling, until each next succeeds.
	failures [depths]error
}

// stateOf returns the state of the copy that a statement sees. It does not exist if it was read by another layout.
func (p *progress) stateOf(ctx context.Context, statement *txn.Statement, table *catalog.Table) (state, error) {
	layout, err := layoutOf(table)
	if err != nil {
		return state{}, err
	}
	saved, err := loadState(ctx, statement, table.ID)
	if err != nil || saved.Layout != layout {
		return state{Layout: layout}, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.advanced.Version == saved.Version {
		return p.advanced, nil
	}
	return saved, nil
}

func (p *progress) advance(s state, to reach) {
	p.mu.Lock()
	defer p.mu.Unlock()
	s.reach = to
	p.advanced = s
}

// watermark returns a timestamp before which every write is visible by now. This server's date plays no part in it.
func (p *progress) watermark(ctx context.Context, remote *hbase.Table) (int64, error) {
	p.mu.Lock()
	clock, read := p.clock, p.clockRead
	p.mu.Unlock()
	if time.Since(read) > clockLife {
		var err error
		if clock, err = remote.Clock(ctx); err != nil {
			return 0, err
		}
		read = time.Now()
		p.mu.Lock()
		p.clock, p.clockRead = clock, read
		p.mu.Unlock()
	}
	return clock + (time.Since(read) - inFlight).Milliseconds(), nil
}

func (p *progress) takeFlushTurn() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	due := time.Since(p.flushed) > flushEvery
	if due {
		p.flushed = time.Now()
	}
	return due
}

func (p *progress) record(how Depth, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.failures[how] = err
}

func (p *progress) failure() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, err := range p.failures {
		if err != nil {
			return err
		}
	}
	return nil
}
