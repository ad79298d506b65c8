package warehouse

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"bourse/catalog"
	"bourse/plan"
	"bourse/storage"
	"bourse/txn"
)

// Keeper writes datasets inside one statement, which has locked them.
type Keeper struct {
	Statement *txn.Statement
	// Maintain carries a change to a dataset on to what reads it.
	Maintain func(ctx context.Context, changes ...txn.Change) error
	// Scan reads a view's RowFields.
	Scan func(view *catalog.Table) (plan.Node, error)
	// Reject is given a plan of the place, record and reason of rows that a mapping leaves out. It may be given one twice.
	Reject func(ctx context.Context, mapping *catalog.Table, rows plan.Node) error
	// Frozen, if set, gives a text over a row of a dataset: why that may not come, change or go, or else NULL.
	// The text is nil if all rows may.
	Frozen func(ctx context.Context, dataset *catalog.Table, row []*plan.Column) (reason plan.Expr, err error)

	unsettled map[int64]*touch
}

// touch is what has happened to a mapping's view since its dataset last followed it.
type touch struct {
	added, removed storage.Source
	// whole is set if any row may have changed.
	whole bool
}

// Watches implements view.Observer.
func (k *Keeper) Watches(table *catalog.Table) bool {
	return table.IsHidden() && k.Statement.Catalog().TableByID(table.Owner).IsMapping()
}

// Changed implements view.Observer.
func (k *Keeper) Changed(_ context.Context, change txn.Change) error {
	t := k.touchOf(change.Table.Owner)
	t.added = concatenated(t.added, concatenated(change.Inserted, change.After))
	t.removed = concatenated(t.removed, concatenated(change.Deleted, change.Before))
	return nil
}

// Rebuilt implements view.Observer.
func (k *Keeper) Rebuilt(_ context.Context, _, fresh *catalog.Table) error {
	k.touchOf(fresh.Owner).whole = true
	return nil
}

// Resync has Settle compare a dataset with all the rows of its mappings.
func (k *Keeper) Resync(dataset *catalog.Table) {
	for _, mapping := range k.Statement.Catalog().MappingsInto(dataset.ID) {
		k.Start(mapping)
	}
}

// Start has Settle take all the rows of one mapping.
func (k *Keeper) Start(mapping *catalog.Table) { k.touchOf(mapping.ID).whole = true }

func (k *Keeper) touchOf(mapping int64) *touch {
	if k.unsettled == nil {
		k.unsettled = map[int64]*touch{}
	}
	if k.unsettled[mapping] == nil {
		k.unsettled[mapping] = &touch{}
	}
	return k.unsettled[mapping]
}

// Settle brings the datasets up to date, and those that are mapped from them in turn. It ends a statement, so that a
// row which was deleted and inserted again, as a mirror does it, has only changed.
func (k *Keeper) Settle(ctx context.Context) error {
	for len(k.unsettled) > 0 {
		id := slices.Min(slices.Collect(maps.Keys(k.unsettled)))
		mapping, touched := k.Statement.Catalog().TableByID(id), k.unsettled[id]
		if delete(k.unsettled, id); mapping == nil {
			continue // It was dropped.
		}
		if err := k.round(mapping, *touched).settle(ctx); err != nil {
			return err
		}
	}
	return nil
}

// Withdraw deletes a mapping's rows from its dataset.
func (k *Keeper) Withdraw(ctx context.Context, mapping *catalog.Table) error {
	r := k.round(mapping, touch{whole: true})
	change := txn.Change{Table: r.dataset, Deleted: r.storedRows(ctx)}
	r.requireThawed(ctx, change.Deleted)
	return r.write(ctx, change)
}

// Numbers returns the first of so many row numbers that a locked dataset has never used.
func (k *Keeper) Numbers(ctx context.Context, dataset *catalog.Table, count int64) (first int64, _ error) {
	name := fmt.Sprint("numbered/", dataset.Dataset)
	saved, err := k.Statement.State(ctx, name)
	if err != nil {
		return 0, err
	}
	last, _ := strconv.ParseInt(string(saved), 10, 64) // 0 if nothing was saved
	return last + 1, k.Statement.SetState(ctx, name, strconv.AppendInt(nil, last+count, 10))
}
