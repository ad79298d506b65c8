package query

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/cache"
	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/hbase"
	"bourse/view"
)

// copying is what one statement has to do with the copies of HBase tables.
type copying struct {
	// revises is set for UPDATE and DELETE, and maintaining while a view is bound only to be maintained.
	revises, maintaining bool
	wroteHBase           bool
	// behind has the views that it has warned of.
	behind []int64
}

func (e *Engine) openCopies(ctx context.Context) (err error) {
	e.copies, err = cache.Open(ctx, cache.Config{Store: e.store, Remote: e.hbaseTable, Run: e.maintainAlone})
	return err
}

func (e *Engine) maintainAlone(ctx context.Context, who string, work func(*view.Maintainer) error) error {
	return e.runAlone(ctx, who, catalog.Account{}, "", func(x *execution) error { return work(x.maintainer()) })
}

// runAlone runs work for no client, under default settings whatever the global ones have become.
func (e *Engine) runAlone(ctx context.Context, who string, account catalog.Account, database string, work func(*execution) error) error {
	conn, err := e.store.Connect(who)
	if err != nil {
		return err
	}
	defer conn.Close()
	session := &Session{engine: e, login: Login{Account: account}, database: database}
	session.conn, session.system = conn, e.system.NewDefaultSession(account)
	x := &execution{Session: session, ctx: ctx, started: time.Now()}
	return x.inStore(func() error { return work(x) })
}

// scanHBase reads a cached table through its copy, except for a statement that rewrites or deletes what it reads.
func (x *execution) scanHBase(table *catalog.Table, remote *hbase.Table) *plan.Scan {
	if remote.Caching().Columnar && !x.revises {
		return storage.NewScan(x.engine.copies.Source(table, remote), table.Fields())
	}
	return storage.NewScan(remote.Scanner(), table.Fields())
}

// revises reports whether a statement is an UPDATE or a DELETE, or explains one.
func revises(statement syntax.Statement) bool {
	switch s := statement.(type) {
	case *syntax.Update, *syntax.Delete:
		return true
	case *syntax.Explain:
		return revises(s.Statement)
	default:
		return false
	}
}

// updateCopies updates the copies of those of some tables that are in HBase.
func (x *execution) updateCopies(how cache.Depth, tables ...*catalog.Table) error {
	for _, table := range tables {
		if table.Kind != catalog.HBase {
			continue
		}
		if err := x.engine.copies.Update(x.ctx, x.maintainer(), table, how); err != nil {
			return err
		}
	}
	return nil
}

// refreshDependents follows a change to a whole table.
func (x *execution) refreshDependents(ctx context.Context, table *catalog.Table) error {
	if table.Kind != catalog.HBase {
		return x.maintainer().RefreshDependents(ctx, table)
	}
	x.noteWritten(table)
	return nil
}

func (x *execution) hbaseToWrite(table *catalog.Table) (*hbase.Table, error) {
	x.noteWritten(table)
	return x.engine.hbaseTable(table)
}

func (x *execution) noteWritten(table *catalog.Table) {
	if x.wroteHBase = true; !slices.Contains(x.writtenInHBase, table) {
		x.writtenInHBase = append(x.writtenInHBase, table)
	}
}

// followOwnWrites ends a statement by carrying its writes to HBase into the views over them. A rollback undoes that
// and not the writes, so the end of a transaction does it again.
func (x *execution) followOwnWrites() error {
	written := x.writtenInHBase
	if len(written) == 0 || x.conn.InTransaction() && !x.wroteHBase {
		return nil
	}
	if !x.conn.InTransaction() {
		x.writtenInHBase = nil
	}
	snapshot := x.engine.store.Catalog()
	for _, table := range snapshot.Tables() {
		// Queries find new cells for themselves, but a compaction may remove a tombstone before they do.
		urgent := table.Kind == catalog.HBase && (x.revises || len(snapshot.Dependents(table.ID)) > 0)
		if !urgent || !x.engine.copies.IsKept(snapshot, table) || !x.sharesRows(table, written) {
			continue
		}
		err := x.inStore(func() error {
			if status, err := x.engine.copies.Status(x.ctx, x.statement, table); err != nil || !status.Made {
				return err
			}
			return x.updateCopies(cache.CatchUp, table)
		})
		if sqlerr.CodeOf(err) == sqlerr.Deadlock {
			return err
		} else if err != nil {
			x.warned.warn(sqlerr.New(sqlerr.CodeOf(err), "The copy of '%s' and its views are behind HBase: %v", table.Label(), err))
		}
	}
	return nil
}

func (x *execution) sharesRows(table *catalog.Table, others []*catalog.Table) bool {
	remote, err := x.engine.hbaseTable(table)
	return err == nil && slices.ContainsFunc(others, func(other *catalog.Table) bool {
		otherRemote, err := x.engine.hbaseTable(other)
		return err == nil && remote.SharesRows(otherRemote)
	})
}

// awaitCopy lets CREATE TABLE return with the new table's copy made.
func (x *execution) awaitCopy(name syntax.ObjectName) {
	table := x.engine.store.Catalog().Table(cmp.Or(name.Database, x.database), name.Name)
	if table == nil || table.Created.Before(x.started.Truncate(time.Second)) {
		return
	}
	if err := x.engine.copies.Await(x.ctx, table.ID); err != nil {
		x.warned.warn(sqlerr.New(sqlerr.CodeOf(err), "'%s' has no columnar copy yet: %v", table.Label(), err))
	}
}

// reconcile runs REFRESH TABLE.
func (x *execution) reconcile(table *catalog.Table) error {
	if !x.engine.copies.IsKept(x.statement.Catalog(), table) {
		return sqlerr.New(sqlerr.WrongObjectKind, "'%s' is not an HBase table with a columnar copy", table.Label())
	}
	return x.updateCopies(cache.Reconcile, table)
}

// statusBehind returns the status of a view's copies, taken together: the worst of each thing.
func (x *execution) statusBehind(view *catalog.Table) (worst cache.Status) {
	tables, lost := x.statement.Catalog().CopiesBehind(view)
	if lost {
		return cache.Status{Failure: sqlerr.New(sqlerr.NoSuchTable, "An HBase table that it read was dropped; create it again")}
	}
	for _, table := range tables {
		status := x.statusOf(table)
		if worst.At.IsZero() || status.At.Before(worst.At) {
			worst.At = status.At
		}
		worst.Made, worst.Overdue, worst.Failure = true, worst.Overdue || status.Overdue, cmp.Or(worst.Failure, status.Failure)
	}
	return worst
}

// statusOf hides the cause of a failure, which may quote a row, from those who may not read the table.
func (x *execution) statusOf(table *catalog.Table) cache.Status {
	status, err := x.engine.copies.Status(x.ctx, x.statement, table)
	if status.Failure = cmp.Or(err, status.Failure); status.Failure != nil && !x.may(system.Select, table.Database, table.Name) {
		status.Failure = sqlerr.New(sqlerr.ForeignQuery, "An HBase table cannot be followed")
	}
	return status
}

// warnIfBehind keeps the rows of a view that has lost touch with HBase from passing for fresh.
func (x *execution) warnIfBehind(view *catalog.Table) {
	if x.maintaining || slices.Contains(x.behind, view.ID) {
		return
	}
	status := x.statusBehind(view)
	if !status.Overdue && status.Failure == nil {
		return
	}
	x.behind = append(x.behind, view.ID)
	lag, cause := "", "it is catching up"
	if status.Made {
		lag = fmt.Sprintf("%.1f seconds ", time.Since(status.At).Seconds())
	}
	if status.Failure != nil {
		cause = status.Failure.Error()
	}
	x.warned.warn(sqlerr.New(sqlerr.ForeignQuery, "'%s' is %sbehind HBase: %s", view.Label(), lag, cause))
}

// lagColumns end the system tables of views, cubes and copies.
var lagColumns = []catalog.Column{{Name: "lag_seconds", Type: value.DecimalType(14, 3)}, {Name: "last_error", Type: value.LongText}}

// lagOf returns the lagColumns. What does not follow HBase has no lag.
func lagOf(status cache.Status) []value.Value {
	lag, failure := value.OfDecimal(decimal128.Num{}), value.NullValue
	if status.Made {
		lag.Decimal = decimal128.FromI64(max(time.Since(status.At).Milliseconds(), 0))
	}
	if status.Failure != nil {
		lag.Null, failure = !status.Made, textOrNull(status.Failure.Error())
	}
	return []value.Value{lag, failure}
}

var cacheColumns = slices.Concat([]catalog.Column{
	{Name: "database_name", Type: nameType}, {Name: "name", Type: nameType}, {Name: "rows_copied", Type: value.BigInt},
	{Name: "reconciled_at", Type: momentType},
}, lagColumns)

func (x *execution) cacheRows() (rows [][]value.Value) {
	snapshot := x.statement.Catalog()
	for _, table := range snapshot.Tables() {
		if !x.engine.copies.IsKept(snapshot, table) || !x.may(system.Select, table.Database, table.Name) {
			continue
		}
		status := x.statusOf(table)
		lag := lagOf(status)
		lag[0].Null = !status.Made
		rows = append(rows, append([]value.Value{
			value.OfText(table.Database), value.OfText(table.Name), {Int: status.Rows, Null: !status.Made}, momentOrNull(status.Reconciled),
		}, lag...))
	}
	return rows
}
