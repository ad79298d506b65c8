package define

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/query/write"
	"bourse/sqlerr"
)

// alteration is one ALTER TABLE, on its way from the old table to the new.
type alteration struct {
	*Definer
	s          *syntax.AlterTable
	old, table *catalog.Table
	// origins has, for each of the table's columns, its position in the old table, or added.
	origins []int
}

const added = -1

func (d *Definer) alterTable(ctx context.Context, s *syntax.AlterTable) (write.Result, error) {
	if d.retainsChanges(s) {
		return copied(0), d.retainChanges(ctx, s.Options.Retention)
	}
	old, name, err := d.lockForAlter(ctx, s)
	if err != nil {
		return write.Result{}, err
	}
	a := &alteration{Definer: d, s: s, old: old, table: new(*old)}
	if err := a.layOut(); err != nil {
		return write.Result{}, err
	}
	if s.RenameTo != nil {
		if err := d.rename(a.table, name); err != nil {
			return write.Result{}, err
		}
	}
	if err := a.checkDependents(); err != nil {
		return write.Result{}, err
	}
	switch {
	case old.Kind == catalog.HBase && (a.changesRows() || !reflect.DeepEqual(layoutInHBase(old), layoutInHBase(a.table))):
		return write.Result{}, sqlerr.Unsupported("changing the columns, the primary key or the checks of an HBase table; copy it to a new one")
	case a.changesRows():
		return a.rebuild(ctx)
	}
	if err := d.put(ctx, a.table); err != nil || old.Kind == catalog.HBase || old.Temporary || a.isHarmless() {
		return copied(0), err
	}
	return copied(0), d.Refresh(ctx, a.table) // A view's stages may store a column that it does not read.
}

func copied(rows uint64) write.Result {
	return write.Result{Affected: rows, Matched: rows, Info: fmt.Sprintf("Records: %d  Duplicates: 0  Warnings: 0", rows)}
}

// lockForAlter returns the table to alter, and its new qualified name if it gets one.
func (d *Definer) lockForAlter(ctx context.Context, s *syntax.AlterTable) (old *catalog.Table, name syntax.ObjectName, err error) {
	switch {
	case s.IndexOnly:
		old, err = d.lockedTable(ctx, s.Table, system.Index)
	case s.RenameTo == nil:
		old, err = d.lockedTable(ctx, s.Table, system.Alter)
	case d.temporary(s.Table) != nil:
		old, name = d.temporary(s.Table), *s.RenameTo
		if name.Database, err = d.Binder.Qualified(name); err == nil {
			err = d.permit(system.CreateTemporary, name.Database, "")
		}
	default:
		if name, err = d.permitted(*s.RenameTo, renameTo); err == nil {
			old, err = d.lockedTable(ctx, s.Table, renameFrom, name.Database)
		}
	}
	if err != nil {
		return nil, name, err
	}
	return old, name, requireNoun(old, "TABLE")
}

func (a *alteration) layOut() error {
	s := a.s
	switch kind, err := kindOf(s.Options.Engine); {
	case err != nil:
		return err
	case s.Options.Engine != "" && kind != a.old.Kind, s.Options.Connection != "" && !hasRowsAt(a.old, s.Options.Connection):
		return sqlerr.Unsupported("changing a table's ENGINE, or its CONNECTION but for cache, refresh and reconcile; use CREATE TABLE … AS SELECT")
	case len(s.DropForeignKeys) > 0:
		return cannotDrop(s.DropForeignKeys[0])
	}
	if err := cmp.Or(applyOptions(a.table, s.Options), a.setCaching(), a.passForeignKeys(s.ForeignKeys)); err != nil {
		return err
	}
	if err := a.arrangeColumns(); err != nil {
		return err
	}
	keys, keysErr := a.keptKeys()
	checks, checksErr := a.keptChecks()
	if err := cmp.Or(a.checkFormulas(), keysErr, checksErr, a.keepRetention()); err != nil {
		return err
	}
	return a.complete(a.table, syntax.Elements{Columns: s.Columns, Keys: append(keys, s.Keys...), Checks: append(checks, s.Checks...)})
}

func cannotDrop(name string) error {
	return sqlerr.New(sqlerr.CannotDrop, "Can't DROP '%s'; check that column/key exists", name)
}

// coversUniqueKeys reports whether a table has every unique key of another with the same columns.
func coversUniqueKeys(table, other *catalog.Table) bool {
	return !slices.ContainsFunc(other.Keys, func(wanted catalog.Key) bool {
		return wanted.Unique && !slices.ContainsFunc(table.Keys, func(k catalog.Key) bool { return k.Unique && slices.Equal(k.Parts, wanted.Parts) })
	})
}

// changesRows reports whether the rows must be converted, or checked against something new.
func (a *alteration) changesRows() bool {
	if len(a.origins) != len(a.old.Columns) || !coversUniqueKeys(a.old, a.table) || a.s.Options.AutoIncrement != nil {
		return true
	}
	for i, c := range a.table.Columns {
		old := a.old.Columns[i]
		if a.origins[i] != i || !widens(old.Type, c.Type) || c.NotNull && !old.NotNull || c.AutoIncrement != old.AutoIncrement ||
			c.Generated != "" && c.Generated != old.Generated {
			return true
		}
	}
	return slices.ContainsFunc(a.table.Checks, func(c catalog.Check) bool {
		return !c.NotEnforced && !slices.ContainsFunc(a.old.Checks, func(old catalog.Check) bool { return !old.NotEnforced && old.Expr == c.Expr })
	})
}

// widens reports whether every value of one type is stored in the same way under another.
func widens(from, to value.Type) bool {
	if (from.Kind == value.Text || from.Kind == value.Binary) && from.Layout != value.Fixed {
		from.Length = max(from.Length, to.Length)
	}
	if len(to.Members) > len(from.Members) {
		to.Members = to.Members[:len(from.Members)]
	}
	return from.Equal(to)
}
