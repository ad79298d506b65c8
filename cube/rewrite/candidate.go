package rewrite

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/view"
)

// Rollup is a cube, or one of its roll-ups, that the query's user may read.
type Rollup struct {
	Table *catalog.Table
	// Name is for EXPLAIN.
	Name string
	// Changed is when it last took a batch.
	Changed time.Time
	// Check and Bind give, as an error, a reason why it cannot be used. Bind binds its definition.
	Check func() error
	Bind  func() (view.Query, error)
}

// candidate is a roll-up while a grouping chooses. Its size only orders the choice, so it may be out of date.
type candidate struct {
	*Rollup
	*contents
	size int64
}

// contents is a definition taken apart, with its keys and states over the leaves of its block. It is only compared
// with queries, and never runs or changes, so statements share it.
type contents struct {
	view.Cells
	block    *block
	builtins *builtin.Context
}

// Memory spares statements what earlier ones found out about roll-ups. Its zero value is ready for concurrent use.
type Memory struct {
	lock    sync.Mutex
	catalog *catalog.Snapshot
	known   *known
}

// known holds for one catalog.
type known struct {
	// contents has a *contents, and sizes a counted, for each table's ID.
	contents, sizes sync.Map
}

type counted struct {
	cells   int64
	changed time.Time
}

func (m *Memory) of(snapshot *catalog.Snapshot) *known {
	m.lock.Lock()
	defer m.lock.Unlock()
	if m.catalog != snapshot {
		m.catalog, m.known = snapshot, &known{}
	}
	return m.known
}

func (r *Rewriter) sizeOf(rollup *Rollup) (int64, error) {
	sizes := &r.Memory.of(r.Catalog).sizes
	if size, ok := sizes.Load(rollup.Table.ID); ok && size.(counted).changed.Equal(rollup.Changed) {
		return size.(counted).cells, nil
	}
	cells, err := r.countRows(rollup.Table)
	if err == nil {
		sizes.Store(rollup.Table.ID, counted{cells, rollup.Changed})
	}
	return cells, err
}

func (r *Rewriter) countRows(table *catalog.Table) (int64, error) {
	row, err := r.Probe(fmt.Sprint(table.Storage), totals(table.Scan(), countOf(false)))
	if err != nil {
		return 0, err
	}
	return row[0].Int, nil
}

func (r *Rewriter) contentsOf(rollup *Rollup) (*contents, error) {
	if err := rollup.Check(); err != nil {
		return nil, err
	}
	all := &r.Memory.of(r.Catalog).contents
	if c, ok := all.Load(rollup.Table.ID); ok {
		return c.(*contents), nil
	}
	c, err := takeApart(rollup)
	if err == nil {
		all.Store(rollup.Table.ID, c)
	}
	return c, err
}

var errTooInvolved = errors.New("its definition is too involved to compare")

func takeApart(rollup *Rollup) (*contents, error) {
	query, err := rollup.Bind()
	if err != nil {
		return nil, err
	}
	shape, err := view.NewShape(query)
	if err != nil {
		return nil, err
	}
	cells, grouped := shape.Cells()
	if !grouped {
		return nil, errTooInvolved
	}
	c := &contents{cells, newBlock(cells.Input), query.Builtins}
	if c.block.tooLarge {
		return nil, errTooInvolved
	}
	for i, key := range c.Keys {
		c.Keys[i].Expr = c.block.inlined(key.Expr)
	}
	for i, state := range c.States {
		c.States[i].Aggregate = c.block.inlined(state.Aggregate).(*plan.Aggregate)
	}
	return c, shape.Fits(rollup.Table)
}
