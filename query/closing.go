package query

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/value"
	"bourse/posting"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/txn"
	"bourse/warehouse"
)

func frozenByClosing(_ context.Context, dataset *catalog.Table, row []*plan.Column) (plan.Expr, error) {
	return posting.Frozen(dataset, row)
}

func (x *execution) closeOrReopen(s *syntax.ClosePeriod) error {
	through, ok := posting.LastDay(s.Period)
	if !ok {
		return sqlerr.New(sqlerr.WrongArguments, "A period is named by its last day, month, quarter or year: '2024-12-31', '2024-12', '2024-Q4' or 2024")
	}
	for name, text := range s.Options {
		if text == "" || name != "entity" && (s.Reopen || name != "retained_earnings" && name != "chart") {
			return sqlerr.New(sqlerr.WrongArguments, "The option %s is empty or unknown. CLOSE PERIOD takes entity, retained_earnings and chart, "+
				"and REOPEN PERIOD takes entity", name)
		}
	}
	lines, err := x.lockLedger(system.Select | system.Insert | system.Alter)
	if err != nil {
		return err
	}
	closing := catalog.Closing{Through: through, Entity: s.Options["entity"], At: x.started, By: x.login.Account.User}
	change := schemaChange{lines.Database, through.Format(time.DateOnly), "period", "close", closing.Entity}
	if s.Reopen {
		change.action, err = "reopen", x.reopenPeriod(lines, closing)
	} else {
		err = x.closePeriod(lines, posting.Close{Closing: closing, Account: s.Options["retained_earnings"], Chart: s.Options["chart"], Rows: x.rowsOfText})
	}
	x.sharedChanges = append(x.sharedChanges, change)
	return err
}

func (x *execution) closePeriod(lines *catalog.Table, c posting.Close) error {
	if err := posting.RequireOpen(lines.Closings, c.Closing); err != nil {
		return err
	}
	rows, err := c.Entries(lines)
	if err != nil {
		return err
	}
	c.Lines = int64(len(rows))
	if c.FirstRow, err = x.keeperOfMappings().Numbers(x.ctx, lines, c.Lines); err != nil {
		return err
	}
	for i, row := range rows {
		row[lines.ColumnNamed(warehouse.NumberColumn)] = value.OfInt(c.FirstRow + int64(i))
	}
	inserted, err := x.statement.NewRows(x.ctx, lines, storage.FromRows(lines.Fields(), rows).Scan())
	if err != nil {
		return err
	}
	if err := x.setClosings(txn.Change{Table: lines, Inserted: inserted}, append(slices.Clip(lines.Closings), c.Closing)); err != nil {
		return err
	}
	return c.Verify(lines)
}

func (x *execution) reopenPeriod(lines *catalog.Table, wanted catalog.Closing) error {
	position, err := posting.Reopenable(lines.Closings, wanted)
	if err != nil {
		return err
	}
	scan, closing := lines.Scan(), lines.Closings[position]
	number := func(n int64) plan.Expr { return plan.Integer(n) }
	builtins, row := x.binder().Builtins, scan.Columns[lines.ColumnNamed(warehouse.NumberColumn)]
	from, fromErr := builtins.Call(plan.OpLessEqual, number(closing.FirstRow), row)
	to, toErr := builtins.Call(plan.OpLess, row, number(closing.FirstRow+closing.Lines))
	if err := cmp.Or(fromErr, toErr); err != nil {
		return err
	}
	among, err := builtins.Call(plan.OpAnd, from, to)
	if err != nil {
		return err
	}
	deleted, err := x.statement.Evaluate(x.ctx, &plan.Filter{Input: scan, Predicate: among})
	if err != nil {
		return err
	}
	x.keeperOfMappings().Resync(lines)
	return x.setClosings(txn.Change{Table: lines, Deleted: deleted}, slices.Delete(slices.Clone(lines.Closings), position, position+1))
}

// setClosings writes a change to the closing entries, and the closings that it leaves.
func (x *execution) setClosings(change txn.Change, closings []catalog.Closing) error {
	if err := x.statement.Apply(x.ctx, change); err != nil {
		return err
	}
	if err := x.maintainer().Maintain(x.ctx, change); err != nil {
		return err
	}
	lines := *change.Table
	lines.Closings = closings
	return x.statement.PutTable(x.ctx, &lines)
}

// rowsOfText runs a query of the server's own, under the account's privileges.
func (x *execution) rowsOfText(text string, warns bool) ([][]value.Value, error) {
	query, err := syntax.ParseQuery(text, syntax.Mode{})
	if err != nil {
		return nil, fmt.Errorf("internal error: %w", err)
	}
	binder := x.binder()
	if binder.Stored = true; !warns {
		quiet := *binder.Builtins
		quiet.Warn, binder.Builtins = func(error) {}, &quiet
	}
	relation, err := binder.Query(query)
	if err != nil {
		return nil, err
	}
	return x.statement.Rows(x.ctx, relation.Node)
}
