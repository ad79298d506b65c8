package write

import (
	"context"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan"
	"bourse/storage"
	"bourse/txn"
)

// apply writes a change that has been checked.
func (t *target) apply(ctx context.Context, change txn.Change) error {
	switch {
	case change.IsEmpty():
		return nil
	case !t.table.IsStored():
		return t.send(ctx, change)
	}
	if err := t.raiseCounter(ctx, change); err != nil {
		return err
	}
	if err := t.Statement.Apply(ctx, change); err != nil {
		return err
	}
	// No view reads a table that is still being made or rebuilt.
	if listed := t.Statement.Catalog().TableByID(t.table.ID); listed == nil || listed.Storage != t.table.Storage {
		return nil
	}
	return t.Maintain(ctx, change)
}

// raiseCounter keeps AUTO_INCREMENT ahead of the numbers that an update gives.
func (t *target) raiseCounter(ctx context.Context, change txn.Change) error {
	position := t.table.AutoIncrementColumn()
	if !slices.Contains(change.Updated, position) {
		return nil
	}
	numbers, err := t.numbering(ctx, bulk)
	if err != nil {
		return err
	}
	defer numbers.commit()
	return change.After.Each(ctx, func(batch arrow.RecordBatch) error {
		for row := range int(batch.NumRows()) {
			numbers.accept(storage.ValueAt(batch.Column(position), row))
		}
		return nil
	})
}

// send writes a change to HBase. It deletes last, so that a failure halfway loses no row that was only moving.
func (t *target) send(ctx context.Context, change txn.Change) error {
	remote, err := t.HBase(t.table)
	if err != nil {
		return err
	}
	vacated := change.Deleted
	if change.Added() != nil && (vacated.Rows > 0 || t.keys[0].hasAny(change.Updated...)) {
		node := t.without(t.without(change.Removed(), change.After), change.Inserted)
		if t.err != nil {
			return t.err
		}
		if vacated, err = t.Statement.Evaluate(ctx, node); err != nil {
			return err
		}
	}
	for _, rows := range []storage.Source{change.After, change.Inserted} {
		if rows.Rows > 0 {
			if err := remote.Put(ctx, t.columnsOf(rows)); err != nil {
				return err
			}
		}
	}
	if vacated.Rows == 0 {
		return nil
	}
	return remote.Delete(ctx, t.columnsOf(vacated))
}

// columnsOf drops what follows the table's Fields.
func (t *target) columnsOf(rows storage.Source) storage.Source {
	return rows.Select(sequence(len(t.table.Columns)))
}

// fetched returns a plan of the rows in HBase that have the keys of rows. Their RowID means nothing.
func (t *target) fetched(ctx context.Context, rows storage.Source) (plan.Node, error) {
	remote, err := t.HBase(t.table)
	if err != nil {
		return nil, err
	}
	found, err := t.spooled(ctx, t.table.Fields(), func(ctx context.Context, emit storage.Emit) error {
		return remote.Get(ctx, t.columnsOf(rows), emit)
	})
	return plan.Extend(found.Scan(), plan.Name("id", one())), err
}
