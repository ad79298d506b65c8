// Package syntax reads MySQL's SQL, with Bourse's additions, into a small tree. Operators and special forms become
// plain calls, under the names that package builtin knows.
package syntax

import "bourse/plan/value"

// Expr is a scalar expression as it was written.
type Expr interface{ isExpr() }

// Literal is a constant.
type Literal struct {
	value.Typed
	// Bits is set for 0x41 and b'1', which are strings except where a number is wanted.
	Bits bool
	// Introduced is set where the text names its own character set, as in _latin1'a'.
	Introduced bool
}

// Name is a column. Table and Database may be empty.
type Name struct{ Database, Table, Column string }

// Parameter is a question mark, counted from 0.
type Parameter struct{ Index int }

// Variable is @name or, if System is set, @@name.
type Variable struct {
	Name   string
	System bool
	// Scope is "global", "session", "persist", "persist_only" or empty.
	Scope string
}

// Assign is @name := value.
type Assign struct {
	Name  string
	Value Expr
}

// Call is an operator or a function. Its Name is in lower case.
type Call struct {
	Name string
	Args []Expr
	// Distinct, OrderBy and Separator belong to aggregates.
	Distinct  bool
	OrderBy   []Order
	Separator *string
	Over      *Window
}

// Cast is CAST or CONVERT. A Length of -1 in To means that none was given.
type Cast struct {
	Expr Expr
	To   value.Type
}

// Collate is COLLATE.
type Collate struct {
	Expr Expr
	Name string
}

// Row is two or more expressions in parentheses.
type Row struct{ Items []Expr }

// Subquery is a query that stands for its one row.
type Subquery struct{ Query *Query }

// Exists is EXISTS.
type Exists struct{ Query *Query }

// Quantified compares Left with any or all of a query's rows. IN is = ANY.
type Quantified struct {
	Left  Expr
	Op    string
	All   bool
	Query *Query
}

// Default is DEFAULT(column) or, with no Column, the word DEFAULT as a value.
type Default struct{ Column *Name }

// Order is one term of an ORDER BY.
type Order struct {
	Expr       Expr
	Descending bool
}

// Window is what follows OVER. Base names a window that it builds on.
type Window struct {
	Base      string
	Partition []Expr
	OrderBy   []Order
	Frame     *Frame
}

// Frame is ROWS or RANGE.
type Frame struct {
	Range      bool
	Start, End Bound
}

// Bound is one end of a frame.
type Bound struct {
	// Direction is -1 for PRECEDING, 0 for CURRENT ROW and 1 for FOLLOWING.
	Direction int
	// Offset is nil for UNBOUNDED. Unit is set if it is an INTERVAL.
	Offset Expr
	Unit   string
}

func (*Literal) isExpr()    {}
func (*Name) isExpr()       {}
func (*Parameter) isExpr()  {}
func (*Variable) isExpr()   {}
func (*Assign) isExpr()     {}
func (*Call) isExpr()       {}
func (*Cast) isExpr()       {}
func (*Collate) isExpr()    {}
func (*Row) isExpr()        {}
func (*Subquery) isExpr()   {}
func (*Exists) isExpr()     {}
func (*Quantified) isExpr() {}
func (*Default) isExpr()    {}

// NewCall returns a plain call.
func NewCall(name string, args ...Expr) *Call { return &Call{Name: name, Args: args} }

// Text returns a text literal.
func Text(s string) *Literal {
	return &Literal{Typed: value.Typed{Value: value.OfText(s), Type: value.VarChar(int64(len([]rune(s))))}}
}

// Integer returns an integer literal.
func Integer(i int64) *Literal {
	return &Literal{Typed: value.Typed{Value: value.OfInt(i), Type: value.BigInt}}
}

// Null returns the literal NULL.
func Null() *Literal { return &Literal{Typed: value.Typed{Value: value.NullValue}} }

// String returns the name as messages show it.
func (n *Name) String() string {
	switch {
	case n.Database != "":
		return n.Database + "." + n.Table + "." + n.Column
	case n.Table != "":
		return n.Table + "." + n.Column
	default:
		return n.Column
	}
}

// Operands returns the expressions directly inside e, but none of a subquery's own.
func Operands(e Expr) []Expr {
	switch e := e.(type) {
	case *Call:
		operands := appendOrder(e.Args[:len(e.Args):len(e.Args)], e.OrderBy)
		if e.Over != nil {
			operands = appendOrder(append(operands, e.Over.Partition...), e.Over.OrderBy)
		}
		return operands
	case *Assign:
		return []Expr{e.Value}
	case *Cast:
		return []Expr{e.Expr}
	case *Collate:
		return []Expr{e.Expr}
	case *Row:
		return e.Items
	case *Quantified:
		return []Expr{e.Left}
	default:
		return nil
	}
}

func appendOrder(exprs []Expr, order []Order) []Expr {
	for _, term := range order {
		exprs = append(exprs, term.Expr)
	}
	return exprs
}

// Contains reports whether e, or an operand at any depth, matches.
func Contains(e Expr, matches func(Expr) bool) bool {
	if e == nil {
		return false
	}
	if matches(e) {
		return true
	}
	for _, operand := range Operands(e) {
		if Contains(operand, matches) {
			return true
		}
	}
	return false
}
