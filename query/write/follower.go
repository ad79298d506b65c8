package write

import (
	"context"
	"fmt"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
)

// Feed is rows from outside, whose values have the types of some columns of a table.
type Feed struct {
	Columns []int
	Rows    storage.Source
	// Refuse is told of each row that the table cannot take. The others go on.
	Refuse func(row int, fault error)
}

// Follower applies a source's changes to one locked table, in order. It merges them in memory, so that many short
// runs of upserts and deletes cost one read and one write. It asks for no privilege.
type Follower struct {
	// Taken counts the rows that were not refused.
	Taken int64

	*target
	ledger  *ledger
	numbers *numbering
	shapes  map[string]*shape
	queue   []amendment
	queued  int
}

// amendment is one row's change, with the table's Fields. Old is nil for an upsert, and fresh for a delete.
type amendment struct {
	*shape
	old, fresh []value.Value
	row        int
	refuse     func(row int, fault error)
}

// Follow returns a follower, which must be flushed.
func (w *Writer) Follow(ctx context.Context, table *catalog.Table) (*Follower, error) {
	t := w.begin(false).target(table)
	numbers, err := t.numbering(ctx, gapless)
	return &Follower{target: t, ledger: t.newLedger(), numbers: numbers, shapes: map[string]*shape{}}, err
}

// Load is Upsert in bulk. It is quicker for many rows, but fails as a whole if one is refused.
func (f *Follower) Load(ctx context.Context, feed Feed) error {
	if feed.Rows.Rows <= fewRows {
		return f.Upsert(ctx, feed)
	}
	if err := f.Flush(ctx); err != nil {
		return err
	}
	f.Taken, feed.Rows.Ordered = f.Taken+feed.Rows.Rows, true
	a := &addition{target: f.begin(false).target(f.table), conflict: Upsert, reserve: gapless}
	scan := feed.Rows.Scan()
	d := a.listed(feed.Columns, scan.Output())
	if a.Err != nil {
		return a.Err
	}
	// Rows that need no computing are spared a trip through DuckDB and back.
	if a.resident = len(d.steps) == 0; a.resident {
		return a.add(ctx, a.computed(feed.Rows.Each, d.program))
	}
	return a.add(ctx, a.results(d.over(scan)))
}

// Upsert adds each row or, if its primary key is taken, overwrites the listed columns.
func (f *Follower) Upsert(ctx context.Context, feed Feed) error {
	return f.each(ctx, feed, func(a amendment, row []value.Value) error {
		a.fresh = row
		return f.enqueue(ctx, a)
	})
}

// Update takes rows in pairs. It puts the second onto the row that the first finds, or else upserts it.
func (f *Follower) Update(ctx context.Context, feed Feed) error {
	var old []value.Value
	return f.each(ctx, feed, func(a amendment, row []value.Value) error {
		if a.row%2 == 0 {
			old = row
			return nil
		}
		a.old, a.fresh = old, row
		return f.enqueue(ctx, a)
	})
}

// Remove deletes one row for each: that with its primary key or, in a table with none, with all its values.
func (f *Follower) Remove(ctx context.Context, feed Feed) error {
	return f.each(ctx, feed, func(a amendment, row []value.Value) error {
		a.old = row
		return f.enqueue(ctx, a)
	})
}

// each gives visit every row with the table's Fields, of which those not listed are NULL.
func (f *Follower) each(ctx context.Context, feed Feed, visit func(amendment, []value.Value) error) error {
	s, err := f.shapeOf(feed.Columns)
	if err != nil {
		return err
	}
	a := amendment{shape: s, refuse: feed.Refuse}
	return feed.Rows.Each(ctx, func(batch arrow.RecordBatch) error {
		for start := int64(0); start < batch.NumRows(); start += storage.BatchRows {
			for _, listed := range storage.CopyRows(nil, batch.NewSlice(start, min(start+storage.BatchRows, batch.NumRows()))) {
				if err := visit(a, f.spread(feed.Columns, listed)); err != nil {
					return err
				}
				a.row++
			}
		}
		return context.Cause(ctx)
	})
}

func (t *target) spread(columns []int, listed []value.Value) []value.Value {
	row := slices.Repeat([]value.Value{value.NullValue}, len(t.table.Columns))
	for i, position := range columns {
		row[position] = listed[i]
	}
	return row
}

func (f *Follower) shapeOf(columns []int) (s *shape, err error) {
	name := fmt.Sprint(columns)
	if f.shapes[name] == nil {
		f.shapes[name], err = f.newShape(columns)
	}
	return f.shapes[name], err
}

func (f *Follower) enqueue(ctx context.Context, a amendment) error {
	// Rows that are found by their values are indexed for one list of columns at a time.
	if f.queued > chunkBytes || len(f.queue) > 0 && f.queue[0].shape != a.shape && (a.key == nil || f.queue[0].key == nil) {
		if err := f.Flush(ctx); err != nil {
			return err
		}
	}
	f.queue = append(f.queue, a)
	for _, row := range [][]value.Value{a.old, a.fresh} {
		for _, v := range row {
			f.queued += valueBytes + len(v.Text)
		}
	}
	return nil
}

// Flush writes what is still in memory.
func (f *Follower) Flush(ctx context.Context) error {
	queue := f.queue
	if f.queue, f.queued = nil, 0; len(queue) == 0 {
		return nil
	}
	twins, err := f.prefetch(ctx, queue)
	if err != nil {
		return err
	}
	for _, a := range queue {
		switch err := a.applyTo(ctx, twins); {
		case err == nil:
			f.Taken++
		case sqlerr.BlamesRow(err):
			a.refuse(a.row, err)
		default:
			return err
		}
	}
	f.numbers.commit()
	return f.ledger.flush(ctx)
}

// prefetch loads the stored rows that a queue meets. It returns those that are found by their values, if any are.
func (f *Follower) prefetch(ctx context.Context, queue []amendment) (*twins, error) {
	var keyed, sought [][]value.Value
	for _, a := range queue {
		if a.old != nil && a.key == nil {
			sought = append(sought, a.old)
		} else if a.old != nil {
			keyed = append(keyed, a.old)
		}
		if a.fresh != nil && len(f.keys) > 0 {
			keyed = append(keyed, a.withKeys(ctx, a.fresh))
		}
	}
	if err := f.ledger.prefetch(ctx, keyed); err != nil || sought == nil {
		return nil, err
	}
	return f.ledger.twinsOf(ctx, queue[0].columns, sought)
}
