package view

import (
	"context"
	"slices"

	"bourse/catalog"
	"bourse/txn"
)

// Observer is told what happens to tables and views, inside the transaction that does it.
type Observer interface {
	Watches(table *catalog.Table) bool
	// Changed is given a change that has been applied, once every view has followed it.
	Changed(ctx context.Context, change txn.Change) error
	// Rebuilt is given a view that was computed anew, while its old rows can still be read.
	Rebuilt(ctx context.Context, old, fresh *catalog.Table) error
}

func (m *Maintainer) watchers(table *catalog.Table) []Observer {
	return slices.DeleteFunc(slices.Clone(m.Observers), func(o Observer) bool { return !o.Watches(table) })
}

// announce takes the newest table first. What an observer writes can change only newer views, which have then been told
// of the earlier change.
func (m *Maintainer) announce(ctx context.Context, ids []int64, changed map[int64]txn.Change) error {
	for _, id := range slices.Backward(slices.Sorted(slices.Values(ids))) {
		change := changed[id]
		if change.IsEmpty() {
			continue
		}
		for _, observer := range m.watchers(change.Table) {
			if err := observer.Changed(ctx, change); err != nil {
				return err
			}
		}
	}
	return nil
}
