package txn

import (
	"context"
	"sync"

	"bourse/plan"
	"bourse/plan/value"
)

// Probe returns the one row of a plan that helps to choose the statement's own, and fixes the statement's snapshot.
// It does not count towards RowsRead. Plans with the same key must be the same: the row is kept until the next commit.
func (s *Statement) Probe(ctx context.Context, key string, node plan.Node) ([]value.Value, error) {
	c := s.conn
	if err := c.ensureBegun(ctx); err != nil {
		return nil, err
	}
	if err := s.checkVisible(node); err != nil {
		return nil, err
	}
	known := &sync.Map{}
	// Only then does the snapshot hold just the commits that had ended when it began.
	if len(c.journal) == 0 && c.store.commitsBegun.Load() == c.commitsSeen {
		known = c.store.probes.after(c.commitsSeen)
	}
	if row, ok := known.Load(key); ok {
		return row.([]value.Value), nil
	}
	defer s.rowsRead.Store(s.RowsRead())
	rows, err := s.Rows(ctx, node)
	if err != nil {
		return nil, err
	}
	known.Store(key, rows[0])
	return rows[0], nil
}

// probes has the row of each key, as it was after some number of commits.
type probes struct {
	lock    sync.Mutex
	commits uint64
	rows    *sync.Map
}

func (p *probes) after(commits uint64) *sync.Map {
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.rows == nil || p.commits != commits {
		p.commits, p.rows = commits, &sync.Map{}
	}
	return p.rows
}
