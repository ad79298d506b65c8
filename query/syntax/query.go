package syntax

import (
	"time"

	"bourse/plan/value"
)

// Query is a whole query, at any depth.
type Query struct {
	With      []CommonTable
	Recursive bool
	Body      Body
	OrderBy   []Order
	Limit     *Limit
	// Locking is set by FOR UPDATE and FOR SHARE.
	Locking bool
	// Into is set only on a statement's outermost query.
	Into *Into
	// Timeout is what the hint MAX_EXECUTION_TIME gives that query, or 0.
	Timeout time.Duration
	// NoCache is set on that query if any SELECT in it has SQL_NO_CACHE.
	NoCache bool
}

// CommonTable is one definition of a WITH.
type CommonTable struct {
	Name    string
	Columns []string
	Query   *Query
}

// Limit is LIMIT. Each part is a Literal or a Parameter, and Offset may be nil.
type Limit struct{ Count, Offset Expr }

// Into sends a query's rows to user variables, or else to a file.
type Into struct {
	Variables []string
	File      string
	Format    FileFormat
}

// Body is a *Select, a *SetOperation, a *Values or a *Query in parentheses.
type Body interface{ isBody() }

// Select is one query block.
type Select struct {
	Distinct, CountsFoundRows bool
	Items                     []Item
	// From is nil for DUAL.
	From    Table
	Where   Expr
	GroupBy []Expr
	// Sets, if not nil, are grouping sets, as positions in GroupBy.
	Sets [][]int
	// Rollup is set if the sets are those of one ROLLUP.
	Rollup  bool
	Having  Expr
	Windows []NamedWindow
	Qualify Expr
}

// Item is one entry of a select list.
type Item struct {
	// Expr is nil for a star, which Star may qualify with a table.
	Expr Expr
	Star Name
	// Label is the alias if Aliased is set, and otherwise what MySQL calls the column.
	Label   string
	Aliased bool
}

// NamedWindow is one definition of a WINDOW clause.
type NamedWindow struct {
	Name   string
	Window *Window
}

// SetOperator is UNION, INTERSECT or EXCEPT.
type SetOperator uint8

// The set operators.
const (
	Union SetOperator = iota
	Intersect
	Except
)

// SetOperation combines two queries.
type SetOperation struct {
	Operator    SetOperator
	All         bool
	Left, Right Body
}

// Values is VALUES ROW(…), or the rows of an INSERT.
type Values struct{ Rows [][]Expr }

func (*Query) isBody()        {}
func (*Select) isBody()       {}
func (*SetOperation) isBody() {}
func (*Values) isBody()       {}

// Table is anything that stands in FROM.
type Table interface{ isTable() }

// ObjectName names a table, view or source. Database may be empty.
type ObjectName struct{ Database, Name string }

// TableName reads a table, a view or a common table.
type TableName struct {
	ObjectName
	Alias string
}

// Derived is a query in FROM.
type Derived struct {
	Query   *Query
	Alias   string
	Columns []string
	Lateral bool
}

// TableFunction is a call in FROM. Its Name is in lower case.
type TableFunction struct {
	Name      string
	Arguments []Argument
	Alias     string
}

// Argument is one argument of a table function: a constant, or else a table.
type Argument struct {
	// Name is in lower case, and empty for an argument given by position.
	Name  string
	Value Expr
	Table *Query
	// From is Table as it was written, in a form that may follow FROM.
	From string
}

// JSONTable is JSON_TABLE.
type JSONTable struct {
	Document Expr
	Rows     JSONRows
	Alias    string
}

// JSONRows is a path and the columns of each of its matches.
type JSONRows struct {
	Path    string
	Columns []JSONColumn
}

// JSONColumn is one entry of a COLUMNS clause.
type JSONColumn struct {
	Name               string
	Type               value.Type
	Path               string
	Ordinality, Exists bool
	OnEmpty, OnError   JSONFallback
	Nested             *JSONRows
}

// JSONFallback is what ON EMPTY or ON ERROR says: fail, take a default, or else NULL.
type JSONFallback struct {
	Fail    bool
	Default *string
}

// JoinKind says which rows a join keeps.
type JoinKind uint8

// The kinds of join. A comma and CROSS JOIN are InnerJoin.
const (
	InnerJoin JoinKind = iota
	LeftJoin
	RightJoin
	FullJoin
)

// Join combines two tables.
type Join struct {
	Kind          JoinKind
	AsOf, Natural bool
	Left, Right   Table
	On            Expr
	Using         []string
}

func (*TableName) isTable()     {}
func (*Derived) isTable()       {}
func (*TableFunction) isTable() {}
func (*JSONTable) isTable()     {}
func (*Join) isTable()          {}

// SelectAll returns SELECT * FROM from.
func SelectAll(from Table) *Query { return &Query{Body: &Select{Items: []Item{{}}, From: from}} }
