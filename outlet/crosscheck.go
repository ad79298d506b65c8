package outlet

import (
	"context"
	"time"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/catalog"
	"bourse/plan"
	"bourse/storage"
)

// compare judges again each key whose reports have changed. A key is in the crosscheck's table once it has fired, and
// until then in the waiting table, whose columns are the same but for fired_at being when the wait ends.
func (k Keeper) compare(ctx context.Context, check *catalog.Table, net Net) error {
	rule, err := ParseRule(check.Outlet.Options)
	if err != nil {
		return err
	}
	waiting, width, now := k.Statement.Catalog().TableByID(check.Outlet.Waiting), len(check.Columns)-1, time.Now()
	keys := max(len(net.Gained.Fields), len(net.Lost.Fields)) - 2*len(rule.Sources)
	complete, partial, err := k.judgeAll(ctx, rule, net.Gained, check.Fields()[:width], keys)
	if err != nil {
		return err
	}
	var e exprs
	var old [2]storage.Source
	for i, table := range []*catalog.Table{check, waiting} {
		touched := e.join(plan.SemiJoin, table.Scan(), union(extended(net.Gained), extended(net.Lost)), keys)
		if e.err != nil {
			return e.err
		}
		if old[i], err = k.Statement.Evaluate(ctx, touched); err != nil {
			return err
		}
	}
	fired, waited := old[0], old[1]
	firing := extended(complete, moment(now))
	var held plan.Node
	if partial.Rows > 0 {
		firing = union(firing, e.join(plan.SemiJoin, extended(partial, moment(now)), fired.Scan(), keys))
		deadlines := waited.Scan()
		deadlines.Columns[width].NotNull = false
		unfired := e.join(plan.LeftJoin, e.join(plan.AntiJoin, partial.Scan(), fired.Scan(), keys), deadlines, keys)
		held = leading(unfired, width, e.call("coalesce", deadlines.Columns[width], moment(now.Add(rule.wait))))
	}
	if e.err != nil {
		return e.err
	}
	if err := k.write(ctx, waiting, held, waited); err != nil {
		return err
	}
	return k.write(ctx, check, firing, fired)
}

// judgeAll parts the keys that every source has reported from the others.
func (k Keeper) judgeAll(ctx context.Context, rule *Rule, rows storage.Source, fields []storage.Field, keys int) (complete, partial storage.Source, err error) {
	spools := map[bool]rowSpool{true: newRowSpool(k.Statement, fields), false: newRowSpool(k.Statement, fields)}
	err = rows.Each(ctx, func(batch arrow.RecordBatch) error {
		for _, row := range storage.CopyRows(nil, batch) {
			verdict, isComplete := rule.judge(row[keys:], rows.Fields[keys].Type)
			if err := spools[isComplete].add(append(row[:keys:keys], verdict...)); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		complete, err = spools[true].finish()
	}
	if err == nil {
		partial, err = spools[false].finish()
	}
	return complete, partial, err
}

// fireOverdue fires the keys whose wait is over. It takes the lock only if there are some.
func (k Keeper) fireOverdue(ctx context.Context, check *catalog.Table) error {
	due, err := k.overdue(ctx, check)
	if err != nil || due.Rows == 0 {
		return err
	}
	if err := k.Statement.Lock(ctx, check.ID); err != nil {
		return err
	}
	if due, err = k.overdue(ctx, check); err != nil || due.Rows == 0 {
		return err
	}
	snapshot := k.Statement.Catalog()
	if err := k.write(ctx, snapshot.TableByID(check.Outlet.Waiting), nil, due); err != nil {
		return err
	}
	return k.write(ctx, snapshot.TableByID(check.ID), leading(due.Scan(), len(check.Columns)-1, moment(time.Now())), storage.Source{})
}

func (k Keeper) overdue(ctx context.Context, check *catalog.Table) (storage.Source, error) {
	waiting := k.Statement.Catalog().TableByID(check.Outlet.Waiting)
	if waiting == nil {
		return storage.Source{}, nil // It has been dropped.
	}
	var e exprs
	scan := waiting.Scan()
	isDue := e.call(plan.OpLessEqual, scan.Columns[len(waiting.Columns)-1], moment(time.Now()))
	if e.err != nil {
		return storage.Source{}, e.err
	}
	return k.Statement.Evaluate(ctx, &plan.Filter{Input: scan, Predicate: isDue})
}
