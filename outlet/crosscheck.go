package outlet

import (
	"context"
	"math"
	"time"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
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
	e := newExprs()
	var old [2]storage.Source
	for i, table := range []*catalog.Table{check, waiting} {
		touched := e.join(plan.SemiJoin, table.Scan(), union(extended(net.Gained), extended(net.Lost)), keys)
		if e.Err != nil {
			return e.Err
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
		held = leading(unfired, width, e.Call("coalesce", deadlines.Columns[width], moment(now.Add(rule.wait))))
	}
	if e.Err != nil {
		return e.Err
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

// timer fires one crosscheck's keys when their wait is over.
type timer struct {
	Config
	check *catalog.Table
	// next is the first deadline as of so many commits, or later than any if no key was waiting.
	next    time.Time
	commits uint64
}

func (t *timer) step(ctx context.Context) (more bool, _ error) {
	commits := t.Commits()
	if commits == t.commits && time.Now().Before(t.next) {
		return false, nil
	}
	t.commits, t.next = commits, time.Time{}
	return false, t.Run(ctx, t.check, func(turn Turn) error {
		waiting := turn.Statement.Catalog().TableByID(t.check.Outlet.Waiting)
		if waiting == nil {
			return nil // It has been dropped.
		}
		count, first, err := countAndEarliest(ctx, turn.Statement, waiting)
		switch {
		case err != nil:
			return err
		case count == 0:
			t.next = time.UnixMicro(math.MaxInt64)
		case time.Now().Before(first):
			t.next = first
		default:
			return turn.fireOverdue(ctx, t.check)
		}
		return nil
	})
}

func (k Keeper) fireOverdue(ctx context.Context, check *catalog.Table) error {
	if err := k.Statement.Lock(ctx, check.ID); err != nil {
		return err
	}
	snapshot, width, now := k.Statement.Catalog(), len(check.Columns)-1, moment(time.Now())
	waiting := snapshot.TableByID(check.Outlet.Waiting)
	if waiting == nil {
		return nil // It was dropped during the wait.
	}
	scan := waiting.Scan()
	isDue, err := builtin.Defaults().Call(plan.OpLessEqual, scan.Columns[width], now)
	if err != nil {
		return err
	}
	due, err := k.Statement.Evaluate(ctx, &plan.Filter{Input: scan, Predicate: isDue})
	if err != nil {
		return err
	}
	if err := k.write(ctx, waiting, nil, due); err != nil {
		return err
	}
	return k.write(ctx, snapshot.TableByID(check.ID), leading(due.Scan(), width, now), storage.Source{})
}
