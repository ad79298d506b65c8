package hbase

import (
	"context"
	"fmt"
	"sort"
	"sync"
	"sync/atomic"

	"bourse/storage/hbase/client"
)

// Tally counts what a statement's scans read, for EXPLAIN ANALYZE.
type Tally struct {
	mu     sync.Mutex
	counts []*count
}

type tallyKey struct{}

// WithTally returns a context whose scans are counted.
func WithTally(ctx context.Context) (context.Context, *Tally) {
	tally := &Tally{}
	return context.WithValue(ctx, tallyKey{}, tally), tally
}

// Lines has one line for each scan.
func (t *Tally) Lines() (lines []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, c := range t.counts {
		reached := 0
		for i := range c.reached {
			if c.reached[i].Load() {
				reached++
			}
		}
		lines = append(lines, fmt.Sprintf("HBase table %s: %s read from %d of %s, as %s",
			c.table, counted(int(c.rows.Load()), "row"), reached, counted(len(c.regions), "region"), c.keys))
	}
	return lines
}

// count is one scan's part of a Tally. It is nil if there is none.
type count struct {
	table, keys string
	regions     []client.Range
	reached     []atomic.Bool
	rows        atomic.Int64
}

func (r *reading) startCount(ctx context.Context, regions []client.Range) {
	if t, ok := ctx.Value(tallyKey{}).(*Tally); ok {
		r.count = &count{table: r.table.definition.Label, keys: r.describeKeys(), regions: regions, reached: make([]atomic.Bool, len(regions))}
		t.mu.Lock()
		defer t.mu.Unlock()
		t.counts = append(t.counts, r.count)
	}
}

// reach notes that the region of a key is asked for rows.
func (c *count) reach(key string) {
	if c != nil {
		c.reached[sort.Search(len(c.regions), func(i int) bool { return c.regions[i].Start > key })-1].Store(true)
	}
}

func (c *count) add(row client.Cells) {
	if c != nil {
		c.rows.Add(1)
		c.reach(viewAsText(row.Row()))
	}
}
