// Package write runs INSERT, REPLACE, UPDATE, DELETE and LOAD DATA. DuckDB has no constraints, so each statement
// works out its whole change, and checks it, before it writes anything.
package write

import (
	"context"
	"fmt"
	"sync/atomic"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/storage/filetree"
	"bourse/storage/hbase"
	"bourse/txn"
)

// Writer runs the writes of one statement.
type Writer struct {
	Statement *txn.Statement
	// Binder's Environment must read Statement.Catalog afresh on each call.
	Binder *bind.Binder
	HBase  func(*catalog.Table) (*hbase.Table, error)
	Files  *filetree.Tree
	// Maintain is told of each change to a stored table, once it has been applied.
	Maintain    func(ctx context.Context, changes ...txn.Change) error
	SafeUpdates bool
	// KeepsShared makes INSERT pass over the keys that a shared HBase table has already, so that a dump loads beside them.
	KeepsShared bool
}

// Result is what a client is told of a write.
type Result struct {
	// Matched is what a client that asked for CLIENT_FOUND_ROWS sees in place of Affected.
	Affected, Matched, InsertID uint64
	// Generated says that InsertID is the first value that AUTO_INCREMENT made, and so the new LAST_INSERT_ID().
	Generated bool
	Info      string
}

// Conflict says what becomes of a new row whose key is taken.
type Conflict uint8

// The answers to a conflict.
const (
	Fail Conflict = iota
	Ignore
	Replace
	// Upsert goes by the primary key, and keeps the columns that were not listed. Its TIMESTAMPs come in UTC.
	Upsert
)

// Plan binds a write, and returns the plan of the rows that it reads. It takes no lock and writes nothing.
func (w *Writer) Plan(s syntax.Statement) (plan.Node, error) {
	r := w.rehearse()
	switch s := s.(type) {
	case *syntax.Insert:
		return r.planInsert(s)
	case *syntax.Update:
		return r.planUpdate(s)
	case *syntax.Delete:
		return r.planDelete(s)
	case *syntax.LoadData:
		return r.planLoad(s)
	default:
		return nil, fmt.Errorf("internal error: %T is not a write", s)
	}
}

// run is one write, under the rules that sql_mode and IGNORE give it.
type run struct {
	*Writer
	builtin.Builder
	binder *bind.Binder
	// ignore passes over a row that breaks a constraint.
	ignore bool
	// lenient stores the nearest value for one that does not fit, and fillsNull does so for a NULL too.
	lenient, fillsNull bool
	warnings           atomic.Int64
	// resident is set if the rows to be written are in memory anyway: in batches that the caller holds, or in the statement.
	resident bool
}

func (w *Writer) begin(ignore bool) *run {
	binder, builtins := *w.Binder, *w.Binder.Builtins
	r := &run{Writer: w, binder: &binder, Builder: builtin.Builder{Builtins: &builtins}, ignore: ignore}
	binder.Builtins = &builtins
	builtins.Strict = builtins.Mode.Has(builtin.StrictTables) && !ignore
	r.lenient, r.fillsNull = !builtins.Strict, !builtins.Strict
	report := builtins.Warn
	builtins.Warn = func(warning error) {
		r.warnings.Add(1)
		if report != nil {
			report(warning)
		}
	}
	return r
}

// rehearse returns a run that only binds, and keeps its warnings to itself.
func (w *Writer) rehearse() *run {
	r := w.begin(false)
	r.Builtins.Warn = func(error) {}
	return r
}

// all returns the AND of one or more predicates.
func (r *run) all(predicates []plan.Expr) plan.Expr {
	if len(predicates) == 1 {
		return predicates[0]
	}
	return r.Call(plan.OpAnd, predicates...)
}

func (r *run) isKnown(e plan.Expr) plan.Expr { return r.Call(plan.OpNot, r.Call(plan.OpIsNull, e)) }

// tolerate turns a row's fault into a warning if allowed, and otherwise returns it.
func (r *run) tolerate(allowed bool, fault error) error {
	if !allowed {
		return fault
	}
	r.Builtins.Warn(fault)
	return nil
}
