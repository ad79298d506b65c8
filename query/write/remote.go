package write

import (
	"context"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/hbase"
	"bourse/txn"
)

// maxCountedRows is the most rows of a REPLACE for which HBase is asked what they replace, only to count it.
const maxCountedRows = 100_000

// send writes a change to HBase. It deletes last, so that a failure halfway loses no row that was only moving.
func (t *target) send(ctx context.Context, change txn.Change) error {
	remote, err := t.HBase(t.table)
	if err != nil {
		return err
	}
	vacated := change.Deleted
	if change.Added() != nil && (vacated.Rows > 0 || t.keys[0].hasAny(change.Updated...)) {
		node := t.without(t.without(change.Removed(), change.After), change.Inserted)
		if t.Err != nil {
			return t.Err
		}
		if vacated, err = t.Statement.Evaluate(ctx, node); err != nil {
			return err
		}
	}
	t.Statement.NoteIrreversible()
	if change.After.Rows > 0 {
		if err := remote.Update(ctx, t.columnsOf(change.Before), t.columnsOf(change.After)); err != nil {
			return err
		}
	}
	if change.Inserted.Rows > 0 {
		if err := remote.Put(ctx, t.columnsOf(change.Inserted)); err != nil {
			return err
		}
	}
	if vacated.Rows == 0 {
		return nil
	}
	return remote.Delete(ctx, t.columnsOf(vacated))
}

// overwrites reports whether a statement's rows are to be put without a look at those that they replace.
func (a *addition) overwrites(pending storage.Source) bool {
	return !a.table.IsStored() && a.conflict == Replace && pending.Rows > maxCountedRows && !a.isInPlace()
}

// isInPlace reports whether the table is another writer's, whose rows may have unmapped cells, or ones that do not decode.
func (t *target) isInPlace() bool {
	return !t.table.IsStored() && hbase.ReadsInPlace(t.table.Connection)
}

// columnsOf drops what follows the table's Fields.
func (t *target) columnsOf(rows storage.Source) storage.Source {
	return rows.Select(sequence(len(t.table.Columns)))
}

// fetchRemote emits the rows in HBase that have the keys of rows.
func (t *target) fetchRemote(ctx context.Context, rows storage.Source, emit storage.Emit) error {
	remote, err := t.HBase(t.table)
	if err != nil {
		return err
	}
	return remote.Get(ctx, t.columnsOf(rows), emit)
}

// fetched returns a plan of the rows in HBase that have the keys of rows. Their RowID means nothing.
func (t *target) fetched(ctx context.Context, rows storage.Source) (plan.Node, error) {
	found, err := t.spooled(ctx, t.table.Fields(), func(ctx context.Context, emit storage.Emit) error {
		return t.fetchRemote(ctx, rows, emit)
	})
	return plan.Extend(found.Scan(), plan.Name("id", one())), err
}

// loadRemote enters the rows in HBase that have the keys of rows.
func (l *ledger) loadRemote(ctx context.Context, rows storage.Source) error {
	return l.fetchRemote(ctx, rows, func(batch arrow.RecordBatch) error {
		for _, row := range storage.CopyRows(nil, batch) {
			l.load(append(row[:len(row):len(row)], value.OfInt(1)))
		}
		return nil
	})
}

// remoteClash is clash for new rows of an HBase table. It asks only whether their keys exist, and stops at the first that does.
func (t *target) remoteClash(ctx context.Context, rows storage.Source) (duplicate, err error) {
	remote, err := t.HBase(t.table)
	if err != nil {
		return nil, err
	}
	k := t.keys[0]
	if rows.Rows > 1 {
		if duplicate, err := t.firstDuplicate(ctx, k, t.repeated(k, rows)); duplicate != nil || err != nil {
			return duplicate, err
		}
	}
	taken, err := remote.FirstTaken(ctx, t.columnsOf(rows))
	if taken == nil {
		return nil, err
	}
	return k.duplicate(pick(taken, k.columns())), nil
}
