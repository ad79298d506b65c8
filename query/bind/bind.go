// Package bind turns syntax into a plan: it resolves names, checks privileges and applies MySQL's rules of scope.
// Types and meanings come from package builtin.
package bind

import (
	"context"

	"bourse/catalog"
	"bourse/catalog/ontology"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/collation"
	"bourse/plan/timewindow"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/udf"
)

// Environment is what a statement can see beyond its own text.
type Environment interface {
	// Temporary returns the session's temporary table of that name, or nil.
	Temporary(database, name string) *catalog.Table
	// Table finds any other table or view.
	Table(database, name string) (*catalog.Table, error)
	// Scan returns a new scan of a table that is not a view. It starts with the table's columns.
	Scan(table *catalog.Table) (*plan.Scan, error)
	Require(account catalog.Account, privilege system.Privilege, database, table string) error
	// Cubes returns a new list of all cubes, whoever may read them.
	Cubes() []*catalog.Table
	// HFO returns the ontology, with its extensions.
	HFO() *ontology.HFO
	// RequireMapped fails if a mapping passes on to a dataset rows that neither its creator nor the reader may read.
	RequireMapped(reader catalog.Account, dataset *catalog.Table) error
	// TableFunction returns the function of that name, or nil.
	TableFunction(name string) *udf.Function
	Variable(variable *syntax.Variable) (value.Typed, error)
	// Rows runs a plan that gives few rows, for an argument that must be known before binding can go on.
	Rows(node plan.Node) ([][]value.Value, error)
	// SessionCall binds a function that asks about the session, such as USER(). It returns nil for any other.
	SessionCall(name string, args []plan.Expr) (plan.Expr, error)
}

// Binder binds the parts of one statement. A copy may be changed, to bind in other circumstances.
type Binder struct {
	Context     context.Context
	Environment Environment
	Builtins    *builtin.Context
	// Database is where unqualified names are looked up, and Account is whose privileges count.
	Database string
	Account  catalog.Account
	// Unchecked skips privileges, for definitions that were checked when they were made.
	Unchecked bool
	// Stored hides temporary tables, as a view's definition needs.
	Stored bool
	// Parameters are the values of question marks. While a statement is only prepared there are none.
	Parameters []value.Typed
	// RowVariables are the user variables, by their names in lower case, that LOAD DATA sets for each row.
	RowVariables map[string]plan.Expr
	// Collation is that of literals.
	Collation    collation.Name
	MaxRecursion int64
	// Trace, if set, is told what was bound.
	Trace *Trace

	// definition is the stored text that is being bound, if any.
	definition *catalog.Definition
	// maintained is set inside a materialized view or cube, which reads an HBase table's copy.
	maintained bool
	// locking is set inside a query of the statement's own that has FOR UPDATE.
	locking bool
	// cubeSelect is the SELECT of the cube that is being bound, if any.
	cubeSelect *syntax.Select
	common     *commonTable
	views      []*catalog.Table
	shared     *progress
	queryDepth int
}

// progress is what the copies of a binder learn together.
type progress struct {
	queries int
	scanned map[*plan.Scan]*catalog.Table
	windows []*timewindow.Window
	// cells is nil until a cube is read.
	cells map[plan.Node]*cells
	uses  map[output][]cellUse
}

// begun returns a copy of b that may define common tables of its own.
func (b *Binder) begun() *Binder {
	inner := *b
	if inner.shared == nil {
		inner.shared = &progress{scanned: map[*plan.Scan]*catalog.Table{}}
	}
	return &inner
}

// Trace is what a statement turned out to depend on, inside views too.
type Trace struct {
	// Tables has each table and view, once.
	Tables []*catalog.Table
	// Locked has those that are read under a FOR UPDATE, at any depth.
	Locked []*catalog.Table
	// Unstable names a variable, parameter, session function or table function that was used, if any was.
	Unstable string
	// Columns, unless it is nil, gains each column of a table or view that a name or a * stood for.
	Columns map[Origin]bool
	// Parameters, unless it is nil, gains the type that stands beside each parameter, by its position.
	Parameters map[int]value.Type
}

// Relation is a bound query. Its node's output is its columns.
type Relation struct {
	Node    plan.Node
	Columns []Column
	// Unlimited is the node before its LIMIT, if SQL_CALC_FOUND_ROWS asked for it.
	Unlimited plan.Node
	// Windows and Watermark are set for a materialized view's definition, as view.Query has them.
	Windows   []*timewindow.Window
	Watermark *int64
}

// Column is a column of a relation or of a table in FROM.
type Column struct {
	Label string
	Value *plan.Column
	// Origin is set if the column is a plain reference to another.
	Origin Origin
	// Assigns is the user variable that takes the column's last value, if there is one.
	Assigns string
	// computed is the expression behind Value, which says how firmly it holds its collation.
	computed plan.Expr
}

// Origin is a table's column, and the alias through which it was read. Table is nil if there is none.
type Origin struct {
	Table    *catalog.Table
	Position int
	Alias    string
}

// Query binds a query that is a statement, or the source of one.
func (b *Binder) Query(q *syntax.Query) (relation *Relation, err error) {
	defer catch(&err)
	return b.query(q, &Scope{binder: b, outermost: true}), nil
}

// Expr binds an expression that reads no row.
func (b *Binder) Expr(e syntax.Expr) (plan.Expr, error) { return b.NewScope().Expr(e) }

// ForDefinition returns a binder for the text of a view, a materialized view or a cube, under its own sql_mode.
func (b *Binder) ForDefinition(d *catalog.Definition) *Binder {
	inner, builtins := *b, *b.Builtins
	builtins.Mode = builtin.ParseMode(d.SQLMode)
	inner.Builtins, inner.Database, inner.Stored = &builtins, d.Database, true
	inner.Parameters, inner.common, inner.Collation = nil, nil, collation.Default
	if inner.definition = d; !d.Invoker {
		inner.Account = d.Definer
	}
	return &inner
}

// Qualified returns the database that a name is in.
func (b *Binder) Qualified(name syntax.ObjectName) (string, error) {
	switch {
	case name.Database != "":
		return name.Database, nil
	case b.Database != "":
		return b.Database, nil
	default:
		return "", sqlerr.New(sqlerr.NoDatabaseSelected, "No database selected")
	}
}

// Require checks a privilege of the binder's account.
func (b *Binder) Require(privilege system.Privilege, database, table string) error {
	if b.Unchecked {
		return nil
	}
	return b.Environment.Require(b.Account, privilege, database, table)
}

// Find returns a table or view on which the account holds a privilege. A temporary table needs none.
func (b *Binder) Find(name syntax.ObjectName, privilege system.Privilege) (*catalog.Table, error) {
	database, err := b.Qualified(name)
	if err != nil {
		return nil, err
	}
	if table := b.Environment.Temporary(database, name.Name); table != nil && !b.Stored {
		return table, nil
	}
	// Privileges come first, so that an error gives no name away.
	if err := b.Require(privilege, database, name.Name); err != nil {
		return nil, err
	}
	return b.Environment.Table(database, name.Name)
}

func (b *Binder) noteUnstable(what string) {
	if b.Trace != nil {
		b.Trace.Unstable = what
	}
}

func (b *Binder) call(name string, args ...plan.Expr) plan.Expr {
	return must(b.Builtins.Call(name, args...))
}

// combined is a call of AND or OR that may have a lone argument.
func (b *Binder) combined(name string, args []plan.Expr) plan.Expr {
	if len(args) == 1 {
		return args[0]
	}
	return b.call(name, args...)
}

func null() *plan.Literal { return plan.Null(value.NullType) }
