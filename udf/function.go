// Package udf declares the functions that MySQL lacks, and binds them to plain numeric packages that know no SQL.
package udf

import (
	"context"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/filetree"
)

// Kind says where a function stands in a query.
type Kind uint8

// The kinds of function.
const (
	TableKind Kind = iota
	ScalarKind
	AggregateKind
)

func (k Kind) String() string { return [...]string{"table", "scalar", "aggregate"}[k] }

// Function is the declaration of a function. It has Bind or Compute, unless the binder knows it by name.
type Function struct {
	Kind Kind
	// Name may be left to Signature.Function.
	Name     string
	Synonyms []string
	Summary  string
	// Page is the manual's page on it, such as "risk.md".
	Page string
	// Signature is the one that Bind matches calls against.
	Signature *Signature
	// Results are its columns. Returns says in words what they leave out, such as columns that pass through.
	Results []storage.Field
	Returns string
	// Example is one SELECT that runs in an empty database, unless Needs says what else it takes.
	Example, Needs string
	// Bind checks a call and says what it returns. It reads no table, and does little work: EXPLAIN and PREPARE
	// call it too.
	Bind func(ctx context.Context, call Call) (*Bound, error)
	// Compute gives a scalar function's one result, from checked arguments in the order of its parameters.
	Compute func(args []value.Value) (value.Value, error)
	// InExpression, if set, is the scalar function that a table function's name means outside FROM.
	InExpression *Function
}

// Call is a table function's arguments as they were written.
type Call struct {
	Arguments []Argument
	// MayReadFiles is whether the caller has the FILE privilege.
	MayReadFiles bool
	// Files is the --files tree. Check MayReadFiles first.
	Files *filetree.Tree
	// FindHBaseTable looks up [database.]table, which the caller must be allowed to read.
	FindHBaseTable func(name string) (HBaseTable, error)
	// AddTable passes one more table, under the caller's privileges, and returns its position for Input.Argument.
	AddTable func(database, name string) (position int, fields []storage.Field, err error)
	// Warn gives the statement a warning.
	Warn func(error)
}

// HBaseTable is a table's SQL name and its URL.
type HBaseTable struct{ Database, Name, Connection string }

// Argument is a constant or a table.
type Argument struct {
	// Name is in lower case, and empty for an argument given by position.
	Name string
	// Constant is NULL of type Null for a parameter that PREPARE has no value for yet.
	Constant value.Typed
	// Bare is set for a name without quotes, which Constant then holds as a text.
	Bare bool
	// Table is the columns of a TABLE argument, and nil for a constant.
	Table []storage.Field
	// From is a TABLE argument as it was written, in a form that may follow FROM.
	From string
}

// Bound is a call that is ready to run.
type Bound struct {
	Fields []storage.Field
	// Inputs are evaluated first, on the statement's own connection and snapshot.
	Inputs []Input
	// Queries are evaluated next, in order.
	Queries []Query
	// Expansion, if set, takes the function's place in the plan, and no other field counts.
	Expansion *Query
	// Scanner, if set, gives the rows in place of Open, and is told which of them the query needs.
	Scanner storage.Scanner
	// Open gets one source for each of Inputs and Queries, and returns rows of Fields. Heavy work belongs in the splits.
	Open func(ctx context.Context, inputs []storage.Source) (storage.Source, error)
	// Live is set for stock_index(), which a materialized view can follow.
	Live *LiveIndex
}

// Input asks for some columns of a TABLE argument.
type Input struct {
	// Argument is a position in Call.Arguments.
	Argument int
	Columns  []InputColumn
	// OrderBy are positions in Columns to sort by, ascending.
	OrderBy []int
}

// InputColumn is a column of a TABLE argument, by position, and the type in which it is wanted. A value that does
// not convert is an error.
type InputColumn struct {
	Field int
	Type  value.Type
}
