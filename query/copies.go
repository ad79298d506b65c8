package query

import (
	"cmp"
	"context"
	"slices"
	"time"

	"bourse/cache"
	"bourse/catalog"
	"bourse/plan"
	"bourse/query/syntax"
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
	if hbase.CachingOf(table.Connection).Columnar && !x.revises {
		return storage.NewScan(x.engine.copies.Source(table, remote, x.warned.warn), table.Fields())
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
// It returns the statement's outcome, which only a deadlock changes.
func (x *execution) followOwnWrites(outcome error) error {
	written := x.writtenInHBase
	if len(written) == 0 || x.conn.InTransaction() && !x.wroteHBase {
		return outcome
	}
	if !x.conn.InTransaction() {
		x.writtenInHBase = nil
	}
	if code := sqlerr.CodeOf(outcome); code == sqlerr.ForeignSource || code == sqlerr.ForeignQuery || x.ctx.Err() != nil {
		return outcome
	}
	snapshot := x.engine.store.Catalog()
	for _, table := range x.engine.copies.Kept(snapshot) {
		// Queries find new cells for themselves, but a compaction may remove a tombstone before they do.
		if urgent := x.revises || len(snapshot.Dependents(table.ID)) > 0; !urgent || !x.sharesRows(table, written) {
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
			x.warned.warn(sqlerr.New(sqlerr.CodeOf(err), "A view or copy of the table is behind HBase: %v", x.discreet(table, err)))
		}
	}
	return outcome
}

func (x *execution) sharesRows(table *catalog.Table, others []*catalog.Table) bool {
	remote, err := x.engine.hbaseTable(table)
	return err == nil && slices.ContainsFunc(others, func(other *catalog.Table) bool {
		otherRemote, err := x.engine.hbaseTable(other)
		return err == nil && remote.SharesRows(otherRemote)
	})
}

// awaitCopy lets a statement that gives a table its CONNECTION return with the table's copy made.
func (x *execution) awaitCopy(statement syntax.Definition) {
	var name syntax.ObjectName
	if s, ok := statement.(*syntax.CreateTable); ok {
		name = s.Name
	} else if s, ok := statement.(*syntax.AlterTable); ok && s.Options.Connection != "" {
		name = s.Table
	}
	table := x.engine.store.Catalog().Table(cmp.Or(name.Database, x.database), name.Name)
	if table == nil {
		return
	}
	err := x.engine.copies.Await(x.ctx, table.ID)
	if sqlerr.CodeOf(err) == sqlerr.NoSuchTable {
		// A namespace publishes a definition before it creates the table in HBase.
		err = x.inStore(func() error { return x.updateCopies(cache.CatchUp, table) })
	}
	if err != nil {
		x.warned.warn(sqlerr.New(sqlerr.CodeOf(err), "'%s' cannot be copied for now: %v", table.Label(), x.discreet(table, err)))
	}
}

// reconcile runs REFRESH TABLE.
func (x *execution) reconcile(table *catalog.Table) error {
	if !slices.Contains(x.engine.copies.Kept(x.statement.Catalog()), table) {
		return sqlerr.New(sqlerr.WrongObjectKind, "'%s' is not an HBase table with a columnar copy", table.Label())
	}
	return x.updateCopies(cache.Reconcile, table)
}
