package txn

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/value"
	"bourse/storage"
)

// counters hold the last number used in a column. They never go back, even on a rollback. Each is read from its
// table before this process first adds a row there, so any snapshot gives the right start.
type counters struct {
	mu   sync.Mutex
	last map[counterKey]*atomic.Uint64
}

type counterKey struct {
	storage int64
	column  int
}

func (c *counters) get(key counterKey, start func() (uint64, error)) (*atomic.Uint64, error) {
	c.mu.Lock()
	counter := c.last[key]
	c.mu.Unlock()
	if counter != nil {
		return counter, nil
	}
	last, err := start()
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.last == nil {
		c.last = map[counterKey]*atomic.Uint64{}
	}
	if c.last[key] == nil {
		c.last[key] = new(atomic.Uint64)
		c.last[key].Store(last)
	}
	return c.last[key], nil
}

func (s *Statement) greatest(ctx context.Context, table *catalog.Table, column int) (uint64, error) {
	stored := table.Stored()
	sql := fmt.Sprintf("SELECT greatest(max(%s), 0)::UBIGINT FROM %s", stored.Columns[column], stored.Table)
	rows, err := s.sqlRows(ctx, sql, value.BigUnsigned)
	if err != nil {
		return 0, err
	}
	return uint64(rows[0][0].Int), nil
}

// Numberer returns a function that turns a batch of a stored table's Fields into one of its RowFields.
func (s *Statement) Numberer(ctx context.Context, table *catalog.Table) (func(arrow.RecordBatch) arrow.RecordBatch, error) {
	column := len(table.Columns)
	counter := new(atomic.Uint64)
	if table.IsStored() {
		var err error
		start := func() (uint64, error) { return s.greatest(ctx, table, column) }
		if counter, err = s.conn.store.counters.get(counterKey{table.Storage, column}, start); err != nil {
			return nil, err
		}
	}
	schema := storage.Schema(table.RowFields())
	return func(batch arrow.RecordBatch) arrow.RecordBatch {
		count := batch.NumRows()
		last := int64(counter.Add(uint64(count)))
		ids := array.NewInt64Builder(memory.DefaultAllocator)
		ids.Reserve(int(count))
		for id := last - count + 1; id <= last; id++ {
			ids.UnsafeAppend(id)
		}
		return array.NewRecordBatch(schema, append(slices.Clip(batch.Columns()[:column]), ids.NewArray()), count)
	}, nil
}

// NewRows evaluates a plan of a table's Fields, and gives each row a RowID: a source for Change.Inserted.
func (s *Statement) NewRows(ctx context.Context, table *catalog.Table, node plan.Node) (storage.Source, error) {
	number, err := s.Numberer(ctx, table)
	if err != nil {
		return storage.Source{}, err
	}
	spool := s.NewSpool(table.RowFields())
	keep := func(batch arrow.RecordBatch) error { return spool.Append(number(batch)) }
	if r := planRearrangement(node); r != nil {
		err = r.run(ctx, s, keep)
	} else {
		err = s.Each(ctx, node, keep)
	}
	if err != nil {
		return storage.Source{}, err
	}
	return spool.Source(), nil
}

// AutoIncrement returns the last number that a stored table's AUTO_INCREMENT column was given, or nil if it has no
// such column. The table's writer may raise it.
func (s *Statement) AutoIncrement(ctx context.Context, table *catalog.Table) (*atomic.Uint64, error) {
	column := table.AutoIncrementColumn()
	if column < 0 {
		return nil, nil
	}
	return s.conn.store.counters.get(counterKey{table.Storage, column}, func() (uint64, error) {
		saved, err := s.State(ctx, autoIncrementState(table))
		if err != nil {
			return 0, err
		}
		deleted, _ := strconv.ParseUint(string(saved), 10, 64) // 0 if nothing was saved
		present, err := s.greatest(ctx, table, column)
		return max(deleted, present, max(table.AutoIncrement, 1)-1), err
	})
}

func autoIncrementState(table *catalog.Table) string {
	return fmt.Sprint("auto_increment/", table.Storage)
}

// saveAutoIncrement keeps a restart from using again the number of a row that is about to go.
func (s *Statement) saveAutoIncrement(ctx context.Context, table *catalog.Table) error {
	counter, err := s.AutoIncrement(ctx, table)
	if counter == nil || table.Temporary {
		return err
	}
	return s.SetState(ctx, autoIncrementState(table), strconv.AppendUint(nil, counter.Load(), 10))
}
