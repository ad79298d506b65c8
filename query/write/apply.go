package write

import (
	"context"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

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
