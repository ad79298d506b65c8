// Package define runs DDL: it creates, alters and drops databases, tables, views and sources.
package define

import (
	"context"

	"bourse/catalog"
	"bourse/ingest"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/query/bind"
	"bourse/query/namespace"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/query/write"
	"bourse/sqlerr"
	"bourse/storage/hbase"
	"bourse/txn"
)

// Definer runs one statement.
type Definer struct {
	Statement *txn.Statement
	Binder    *bind.Binder
	Writer    *write.Writer
	Settings  *system.Settings
	Clusters  *hbase.Clusters
	// Namespaces has the databases whose definitions are kept in HBase.
	Namespaces *namespace.Set
	// Temporary is the session's temporary tables, by ID. The caller restores it if the statement fails.
	Temporary map[int64]*catalog.Table
	// Feeds knows what a source's options mean.
	Feeds *ingest.Runner
	// Refresh recomputes the views and cubes downstream of a table.
	Refresh func(ctx context.Context, changed *catalog.Table) error
	// Withdraw takes a mapping's rows out of its dataset.
	Withdraw func(ctx context.Context, mapping *catalog.Table) error
	// Shared is told of each change to a namespace's definitions. Old or table is nil if there is none.
	Shared func(old, table *catalog.Table)
	// Note takes what the statement passed over, as under IF EXISTS.
	Note func(error)
}

// Run runs a statement.
func (d *Definer) Run(ctx context.Context, statement syntax.Definition) (write.Result, error) {
	switch s := statement.(type) {
	case *syntax.CreateDatabase:
		return affected(1), d.createDatabase(ctx, s)
	case *syntax.AlterDatabase:
		return affected(1), d.alterDatabase(ctx, s)
	case *syntax.DropDatabase:
		return d.dropDatabase(ctx, s)
	case *syntax.CreateTable:
		return d.createTable(ctx, s)
	case *syntax.AlterTable:
		return d.alterTable(ctx, s)
	case *syntax.RenameTables:
		return write.Result{}, d.renameTables(ctx, s)
	case *syntax.Truncate:
		return write.Result{}, d.truncate(ctx, s)
	case *syntax.Drop:
		return write.Result{}, d.drop(ctx, s)
	case *syntax.CreateView:
		return write.Result{}, d.createView(ctx, s)
	case *syntax.CreateSource:
		return write.Result{}, d.createSource(ctx, s, false)
	case *syntax.AlterSource:
		return write.Result{}, d.alterSource(ctx, s)
	case *syntax.CreateEndpoint:
		return write.Result{}, d.createEndpoint(ctx, s)
	case *syntax.DropEndpoint:
		return write.Result{}, d.dropEndpoint(ctx, s)
	case *syntax.DropSink:
		return write.Result{}, d.dropSink(ctx, s)
	case *syntax.DropMapping:
		return write.Result{}, d.dropMappings(ctx, s)
	case *syntax.CreateOntology:
		return d.createOntology(ctx, s)
	case *syntax.DropOntology:
		return write.Result{}, d.dropOntology(ctx, s)
	case *syntax.DefineEvent:
		return write.Result{}, d.defineEvent(ctx, s)
	case *syntax.DropEvent:
		return write.Result{}, d.dropEvent(ctx, s)
	case *syntax.DropSource:
		return write.Result{}, d.dropSource(ctx, s)
	default:
		return write.Result{}, sqlerr.Unsupported("this statement")
	}
}

// IsTemporary reports whether a statement leaves an open transaction open.
func IsTemporary(statement syntax.Definition) bool {
	switch s := statement.(type) {
	case *syntax.CreateTable:
		return s.Temporary
	case *syntax.Drop:
		return s.Temporary
	default:
		return false
	}
}

func affected(count int) write.Result {
	return write.Result{Affected: uint64(count), Matched: uint64(count)}
}

// excuse turns an error into a note if the statement allowed for it.
func (d *Definer) excuse(err error, code sqlerr.Code, allowed bool) error {
	if err == nil || !allowed || sqlerr.CodeOf(err) != code {
		return err
	}
	d.Note(err)
	return nil
}

func (d *Definer) warn(err error) { d.Binder.Builtins.Warn(err) }

func (d *Definer) isStrict() bool { return d.Binder.Builtins.Mode.Has(builtin.StrictTables) }

// writing returns a copy of d that binds as INSERT does: in strict mode, a doubtful value is an error.
func (d *Definer) writing() *Definer {
	copied, binder, builtins := *d, *d.Binder, *d.Binder.Builtins
	builtins.Strict, binder.Builtins, copied.Binder = d.isStrict(), &builtins, &binder
	return &copied
}

func (d *Definer) variable(name string) (value.Value, error) {
	v, err := d.Binder.Environment.Variable(&syntax.Variable{Name: name, System: true})
	return v.Value, err
}
