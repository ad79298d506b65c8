package write

import (
	"cmp"
	"context"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/query/bind"
	"bourse/storage"
	"bourse/txn"
)

// edit is an UPDATE's work on one table. Its program's outputs are the old row's RowFields, the new values of the
// assigned columns and the verdicts of the checks.
type edit struct {
	*draft
	source  *bind.Source
	matched uint64
	// changed has the outputs, less the verdicts, of the rows that differ. Differing says in which columns.
	changed   storage.Source
	differing []bool
	// conflicts is set if IGNORE has rows to pass over.
	conflicts bool
}

// after returns where the new row's RowFields are among the outputs.
func (e *edit) after() []int {
	positions := sequence(len(e.cells) + 1)
	for i, position := range e.assigned {
		positions[position] = len(positions) + i
	}
	return positions
}

func (e *edit) change() txn.Change {
	return txn.Change{
		Table: e.table, Updated: positionsOf(e.differing),
		Before: e.changed.Select(sequence(len(e.cells) + 1)), After: e.changed.Select(e.after()),
	}
}

func (t *target) keysAmong(columns []int) []*key {
	return slices.DeleteFunc(slices.Clone(t.keys), func(k *key) bool { return !k.hasAny(columns...) })
}

// prepare finds and checks the new rows. Keys must be unique once all rows have changed, not after each.
func (e *edit) prepare(ctx context.Context, node plan.Node) (err error) {
	if e.Err != nil {
		return e.Err
	}
	e.differing = make([]bool, len(e.cells))
	fields := append(e.table.RowFields(), pick(e.table.Fields(), e.assigned)...)
	sift := func(batch arrow.RecordBatch) (arrow.RecordBatch, error) { return e.sift(batch, fields) }
	if e.changed, err = e.spooled(ctx, fields, mapped(e.results(node), sift)); err != nil {
		return err
	}
	change := e.change()
	keys := e.keysAmong(change.Updated)
	if e.ignore {
		e.conflicts = len(keys) > 0
		return nil
	}
	duplicate, err := e.clash(ctx, keys, change.After, change.Before)
	return cmp.Or(err, duplicate)
}

// sift keeps the rows that change and meet their checks.
func (e *edit) sift(batch arrow.RecordBatch, fields []storage.Field) (arrow.RecordBatch, error) {
	e.matched += uint64(batch.NumRows())
	after := pick(batch.Columns(), e.after())
	if err := e.checkNulls(false, func(position int) bool { return after[position].NullN() > 0 }); err != nil {
		return nil, err
	}
	differs := make([]bool, batch.NumRows())
	for _, position := range e.assigned {
		old, fresh := batch.Column(position), after[position]
		for row := range differs {
			if (!differs[row] || !e.differing[position]) && storage.ValueAt(old, row) != storage.ValueAt(fresh, row) {
				differs[row], e.differing[position] = true, true
			}
		}
	}
	kept, err := e.passing(batch, positionsOf(differs))
	return subset(batch, fields, kept), err
}

// write returns how many rows it changed.
func (e *edit) write(ctx context.Context) (changed uint64, err error) {
	if !e.conflicts {
		return uint64(e.changed.Rows), e.apply(ctx, e.change())
	}
	l, after := e.newLedger(), e.after()
	err = eachChunk(ctx, e.changed, func(chunk [][]value.Value) error {
		entries, rows := make([]*entry, len(chunk)), make([][]value.Value, len(chunk))
		for i, row := range chunk {
			entries[i], rows[i] = l.load(row[:len(after)]), pick(row, after)
		}
		if err := l.prefetch(ctx, rows); err != nil {
			return err
		}
		for i, row := range rows {
			moved, err := l.move(ctx, entries[i], row)
			if err != nil {
				return err
			}
			if moved {
				changed++
			}
		}
		return l.flush(ctx)
	})
	return changed, err
}
