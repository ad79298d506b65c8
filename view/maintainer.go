// Package view keeps stored tables equal to the plans that define them, at a cost that follows each change.
package view

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"bourse/catalog"
	"bourse/sqlerr"
	"bourse/txn"
)

// Maintainer brings views up to date inside one statement, which has locked them.
type Maintainer struct {
	Statement *txn.Statement
	// Bind binds a view's definition, in the same way whoever asks.
	Bind     func(view *catalog.Table) (Query, error)
	Activity *Activity
	// Observers are told of changes in this order.
	Observers []Observer
}

// Rebuild is the strategy of a batch that computed the whole view.
const Rebuild = "rebuild"

// Maintain carries changes into every view downstream. They must be to different tables, and be all that has been applied
// since it was last called.
func (m *Maintainer) Maintain(ctx context.Context, changes ...txn.Change) error {
	changed := map[int64]txn.Change{}
	var ids []int64
	for _, change := range changes {
		if change.IsEmpty() {
			continue
		}
		if slices.Contains(ids, change.Table.ID) {
			return fmt.Errorf("internal error: two changes to %s at once", change.Table.Label())
		}
		changed[change.Table.ID], ids = change, append(ids, change.Table.ID)
	}
	for _, view := range downstream(m.Statement.Catalog(), ids...) {
		if !slices.ContainsFunc(view.Definition.Reads, func(id int64) bool { return !changed[id].IsEmpty() }) {
			continue
		}
		if err := m.follow(ctx, view, changed); err != nil {
			return blame(view, err)
		}
		ids = append(ids, view.ID)
	}
	return m.announce(ctx, ids, changed)
}

// downstream returns the views that depend on some tables, each after all that it reads, less those cut off.
func downstream(snapshot *catalog.Snapshot, ids ...int64) (views []*catalog.Table) {
	var visit func(id int64)
	visit = func(id int64) {
		for _, dependent := range snapshot.Dependents(id) {
			if !slices.Contains(views, dependent) && !snapshot.IsCutOff(dependent) {
				visit(dependent.ID)
				views = append(views, dependent)
			}
		}
	}
	for _, id := range ids {
		visit(id)
	}
	slices.Reverse(views)
	return views
}

// blame tells the writer of a table which view failed.
func blame(view *catalog.Table, err error) error {
	if failure, ok := errors.AsType[*sqlerr.Error](err); ok {
		return sqlerr.New(failure.Code, "%s (while maintaining '%s')", failure.Message, view.Label())
	}
	return err
}

// Shape binds a view and takes it apart.
func (m *Maintainer) Shape(view *catalog.Table) (*Shape, error) {
	query, err := m.Bind(view)
	if err != nil {
		return nil, err
	}
	return newShape(query, m.Statement.Catalog())
}

func (m *Maintainer) updatesOf(view *catalog.Table) ([]*update, error) {
	shape, err := m.Shape(view)
	if err != nil {
		return nil, err
	}
	return m.attach(shape, view)
}

// follow applies to one view what has happened to the tables that it reads, and adds its own change to theirs.
func (m *Maintainer) follow(ctx context.Context, view *catalog.Table, changed map[int64]txn.Change) error {
	readBefore := m.Statement.RowsRead()
	steps, err := m.updatesOf(view)
	if err != nil {
		return err
	}
	if view.Passing {
		changed[view.ID], err = steps[0].pass(ctx, steps[0].deltaOf(changed))
		return err
	}
	isFollowed := len(m.Statement.Catalog().Dependents(view.ID))+len(m.watchers(view)) > 0 || m.Statement.IsWatched(view)
	for _, u := range steps {
		change, err := u.change(ctx, u.deltaOf(changed))
		if err == nil && !u.assists && (u.table != view || isFollowed) {
			change, err = u.withOldRows(ctx, change)
		} else {
			change.Sketchy = change.Deleted.Rows+change.After.Rows > 0
		}
		if err != nil {
			return err
		}
		if err := m.Statement.Apply(ctx, change); err != nil {
			return err
		}
		changed[u.table.ID] = change
	}
	m.record(changed[view.ID], string(strategyOf(steps)), readBefore)
	return nil
}

func (m *Maintainer) record(change txn.Change, strategy string, readBefore int64) {
	m.Activity.record(change.Table.ID, Batch{
		At: time.Now(), Strategy: strategy, RowsRead: m.Statement.RowsRead() - readBefore,
		RowsChanged: change.Inserted.Rows + change.Deleted.Rows + change.After.Rows,
	})
}

// fill computes every stage of a view whose tables are empty, and returns the view's own rows.
func (m *Maintainer) fill(ctx context.Context, shape *Shape, view *catalog.Table) (change txn.Change, _ error) {
	steps, err := m.attach(shape, view)
	for i := 0; i < len(steps) && err == nil; i++ {
		change.Table = steps[i].table
		if change.Inserted, err = steps[i].newRows(ctx, steps[i].everyRow()); err == nil {
			err = m.Statement.Apply(ctx, change)
		}
	}
	return change, err
}

// Build computes a view whole, in new storage, and puts it in the catalog. It is DDL.
func (m *Maintainer) Build(ctx context.Context, view *catalog.Table) error {
	readBefore := m.Statement.RowsRead()
	shape, err := m.Shape(view)
	if err != nil {
		return err
	}
	fresh, err := m.newStorage(ctx, shape, view)
	if err != nil {
		return err
	}
	if view.Passing {
		return m.replace(ctx, view, fresh)
	}
	change, err := m.fill(ctx, shape, fresh)
	if err != nil {
		return err
	}
	m.record(change, Rebuild, readBefore)
	return m.replace(ctx, view, fresh)
}

// replace puts a view with new storage in the catalog, in place of the old one, if that was ever stored.
func (m *Maintainer) replace(ctx context.Context, view, fresh *catalog.Table) error {
	if view.Storage != 0 {
		for _, observer := range m.watchers(view) {
			if err := observer.Rebuilt(ctx, view, fresh); err != nil {
				return err
			}
		}
		if err := m.Statement.DropStorage(ctx, view); err != nil {
			return err
		}
	}
	return m.Statement.PutTable(ctx, fresh)
}

// RefreshDependents builds again every view downstream of a table. It is DDL.
func (m *Maintainer) RefreshDependents(ctx context.Context, changed *catalog.Table) error {
	for _, view := range downstream(m.Statement.Catalog(), changed.ID) {
		if err := m.Build(ctx, view); err != nil {
			return blame(view, err)
		}
	}
	return nil
}
