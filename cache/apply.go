package cache

import (
	"context"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/sqlerr"
	"bourse/txn"
)

// apply stores what was found, maintains the views, and moves the state on.
func (u *update) apply(ctx context.Context, s *state, found fetched, reached reach) (changed bool, err error) {
	if s.reach = reached; found.whole {
		s.Reconciled, s.Undecoded = reached.At, nil
	}
	known := len(s.Undecoded)
	s.Undecoded = s.Undecoded.with(found.undecoded)
	if !s.exists() {
		s.Version, s.Rows = 1, found.rows.Rows
		return true, u.create(ctx, found)
	}
	change, err := u.difference(ctx, found)
	if err != nil || change.IsEmpty() {
		return len(s.Undecoded) > known, err
	}
	s.Rows += change.Inserted.Rows - change.Deleted.Rows
	if err := u.statement.Apply(ctx, change); err != nil {
		return false, err
	}
	return true, u.holdingUp(ctx, u.views.Maintain(ctx, change))
}

// holdingUp adds to one view's failure that it stops the others, which are told the same error.
func (u *update) holdingUp(ctx context.Context, err error) error {
	code := sqlerr.CodeOf(err)
	if err == nil || ctx.Err() != nil || code == sqlerr.Deadlock || code == sqlerr.LockWaitTimeout {
		return err
	}
	return sqlerr.New(code, "%v; all views and cubes over '%s' wait until the rows are corrected or that one is dropped", err, u.table.Label())
}

func (u *update) create(ctx context.Context, found fetched) (err error) {
	change := txn.Change{Table: u.table.Copy()}
	if err := discard(ctx, u.statement, u.table.ID); err != nil {
		return err
	}
	if err := u.statement.CreateNumberedStorage(ctx, change.Table); err != nil {
		return err
	}
	if change.Inserted, err = u.statement.NewRows(ctx, change.Table, found.rows.Scan()); err != nil {
		return err
	}
	if err := u.statement.Apply(ctx, change); err != nil {
		return err
	}
	return u.views.RefreshDependents(ctx, u.table)
}

// difference returns the change that makes the copy agree with what was found. A row that is read again costs views nothing.
func (u *update) difference(ctx context.Context, found fetched) (change txn.Change, err error) {
	change.Table = u.table.Copy()
	width := len(u.table.Columns)
	old := change.Table.Scan
	if !found.whole {
		if found.touched.Rows == 0 {
			return change, nil
		}
		touched, err := matching(plan.SemiJoin, old(), width, found.touched.Scan(), 0, keyDigests)
		if err != nil {
			return change, err
		}
		rows, err := u.statement.Evaluate(ctx, touched)
		if err != nil {
			return change, err
		}
		old = rows.Scan
	}
	gone, err := matching(plan.AntiJoin, old(), width, found.rows.Scan(), width, digests)
	if err != nil {
		return change, err
	}
	if change.Deleted, err = u.statement.Evaluate(ctx, gone); err != nil {
		return change, err
	}
	come, err := matching(plan.AntiJoin, found.rows.Scan(), width, old(), width, digests)
	if err != nil {
		return change, err
	}
	change.Inserted, err = u.statement.NewRows(ctx, change.Table, come)
	return change, err
}

// matching joins two scans on a number of columns, from a position in each.
func matching(kind plan.JoinKind, left *plan.Scan, leftAt int, right *plan.Scan, rightAt, count int) (plan.Node, error) {
	builtins, equalities := builtin.Defaults(), make([]plan.Expr, count)
	for i := range equalities {
		var err error
		if equalities[i], err = builtins.Call(plan.OpEqual, left.Columns[leftAt+i], right.Columns[rightAt+i]); err != nil {
			return nil, err
		}
	}
	on, err := builtins.Call(plan.OpAnd, equalities...)
	return &plan.Join{Kind: kind, Left: left, Right: right, On: on}, err
}
