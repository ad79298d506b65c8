// Package plan is the typed relational algebra that every query becomes. Its nodes have MySQL's meaning: grouping,
// sorting and DISTINCT follow each value's collation, and NULL sorts first.
package plan

import (
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// MaxTerms bounds the values and operators of a query: DuckDB takes kilobytes for each, outside its memory limit.
const MaxTerms = 2_000_000

// ErrTooManyTerms refuses a query past MaxTerms.
var ErrTooManyTerms = sqlerr.New(sqlerr.NestedTooDeep, "The statement has more than %d values and operators; put long lists in a table", MaxTerms)

// Expr is a scalar expression. Expressions never change once built, so they may be shared.
type Expr interface {
	Type() value.Type
	// Nullable is false only where the value is never NULL.
	Nullable() bool
}

// Typing is what every expression knows of its result.
type Typing struct {
	Result  value.Type
	NotNull bool
}

// Type implements Expr.
func (t Typing) Type() value.Type { return t.Result }

// Nullable implements Expr.
func (t Typing) Nullable() bool { return !t.NotNull }

// TypingOf returns e's typing, for a column or call that has the same.
func TypingOf(e Expr) Typing { return Typing{Result: e.Type(), NotNull: !e.Nullable()} }

// Column is an output of a node and, as an expression, a reference to it. The pointer is its identity.
type Column struct {
	Typing
	// Name is for people: EXPLAIN and error messages.
	Name string
}

// Literal is a constant.
type Literal struct {
	Typing
	Value value.Value
}

// NewLiteral returns the constant v of type t.
func NewLiteral(v value.Value, t value.Type) *Literal {
	return &Literal{Typing: Typing{Result: t, NotNull: !v.Null}, Value: v}
}

// Integer returns a BIGINT constant.
func Integer(n int64) *Literal { return NewLiteral(value.OfInt(n), value.BigInt) }

// Null returns the NULL of type t.
func Null(t value.Type) *Literal { return NewLiteral(value.NullValue, t) }

// Kernel computes one row of a function in Go. It is called from many threads at once, with NULL arguments too,
// and must copy any text that it keeps.
type Kernel func(args []value.Value) (value.Value, error)

// Call is an operator or a scalar function, with its arguments already converted. Package builtin makes them.
type Call struct {
	Typing
	// Name is the function, or one of the Op constants. Two calls with equal Name, Result, Form and Args compute the
	// same, so whatever else a Kernel depends on within a statement is among Args.
	Name string
	Args []Expr
	// Form is the DuckDB expression, in which $1, $2… stand for the arguments, which arrive in parentheses where they
	// need them. It yields the DuckDB type of Result exactly. It never holds users' text: that goes in a Literal.
	Form string
	// NarrowForm, if set, is a faster Form that either gives the same value, perhaps as a DECIMAL of fewer digits, or
	// fails with an overflow. The statement then runs again with Form.
	NarrowForm string
	// Kernel runs inside DuckDB's plan when there is no Form. With a Form too, it only folds constants.
	Kernel Kernel
	// Collation is what a comparison of texts goes by.
	Collation collation.Name
	// Varies is set when the result depends on more than Args.
	Varies Variation
}

// Variation says what besides its arguments a call depends on.
type Variation uint8

// A materialized view may hold only calls that are Pure.
const (
	Pure        Variation = iota
	ByStatement           // NOW(), USER()
	ByRow                 // RAND(), UUID()
)

// The names of the calls that pushdown and rewrites look for. A comparison's arguments are of one kind, and are
// not wrapped in collation keys. BETWEEN is an OpAnd of two comparisons, and OpIn has its subject first.
const (
	OpAnd          = "and"
	OpOr           = "or"
	OpNot          = "not"
	OpEqual        = "="
	OpNotEqual     = "<>"
	OpNullSafe     = "<=>"
	OpLess         = "<"
	OpLessEqual    = "<="
	OpGreater      = ">"
	OpGreaterEqual = ">="
	OpIn           = "in"
	OpLike         = "like"
	OpIsNull       = "isnull"
	OpCast         = "cast"
)

// Aggregate is one primitive aggregate or window function. AVG, say, is an expression over two of them. It stands
// in an expression only until the binder moves it into a Group or Window node.
type Aggregate struct {
	Typing
	Name string
	Args []Expr
	// Form is DuckDB's call alone, such as sum($1) or count(DISTINCT $1), so that OVER can follow it.
	Form string
	// Finish, if set, wraps the call ($1) so that it yields the DuckDB type of Result.
	Finish   string
	Distinct bool
}

// SubqueryKind says what is asked of a subquery.
type SubqueryKind uint8

// The kinds of subquery.
const (
	Scalar SubqueryKind = iota // its one value; more than one row is an error
	Exists
	Any // whether Left compares by Op with some row; IN is = ANY
	All
)

// Subquery is a query inside an expression. It may refer to the columns of the queries around it.
type Subquery struct {
	Typing
	Kind  SubqueryKind
	Query Node
	// Left and Query's columns are keys that DuckDB compares as they are.
	Left []Expr
	Op   string
	// Lookup says that Query is a Project of one column over a Filter that at most one row of a Scan passes.
	Lookup bool
}
