package plan

// Node is a relational operator. Nodes never change once built.
type Node interface {
	Output() []*Column
}

// Source is what a Scan reads: a *Stored table, or anything that the executor can turn into batches.
type Source interface {
	// Describe says what the source is and where it runs, for EXPLAIN.
	Describe(scan *Scan) string
}

// Stored is a table inside DuckDB.
type Stored struct {
	// Table and Columns are DuckDB's names, which never hold users' text.
	Table   string
	Columns []string
	// TableID and Label are the catalog's.
	TableID int64
	Label   string
}

// Describe implements Source.
func (s *Stored) Describe(*Scan) string { return "columnar table " + s.Label }

// Scan reads a source.
type Scan struct {
	Source  Source
	Columns []*Column
	// Fields holds, for each column, its position in the source.
	Fields []int
	// Hints are predicates that a node above applies in any case. The source may use them to read less.
	Hints []Expr
	// Matches are equalities that a join above applies in any case.
	Matches []Match
	// Limit, if not 0, says that of the rows that pass all Hints only so many are needed: the first by Order, if there
	// is one. The nodes above still sort and cut.
	Limit int64
	Order []SortKey
}

// Match says that a scan's row is needed only if, for some row of Rows, each of Equals holds.
type Match struct {
	// Rows is cheap to start, and gives the same rows each time.
	Rows Node
	// Equals each compare a column of the scan, first, with one of Rows. Either may be within casts.
	Equals []*Call
}

// Values is rows of expressions. With no columns and one row it is DUAL.
type Values struct {
	Columns []*Column
	Rows    [][]Expr
}

// Lines has a row for each line of a text, and none if it is NULL.
type Lines struct {
	Text   Expr
	Column *Column
}

// Filter keeps the rows for which Predicate, a Bool, is true.
type Filter struct {
	Input     Node
	Predicate Expr
}

// Named binds a column to the expression that computes it. Expr may be the column itself.
type Named struct {
	Column *Column
	Expr   Expr
}

// Project computes new columns, and drops all others. It keeps its input's order.
type Project struct {
	Input Node
	Items []Named
}

// JoinKind says which rows a join keeps.
type JoinKind uint8

// A right join is a LeftJoin with its sides swapped. Semi and anti joins output the left columns only.
const (
	InnerJoin JoinKind = iota
	LeftJoin
	FullJoin
	SemiJoin
	AntiJoin
	AsOfJoin
	AsOfLeftJoin
)

// Join combines two inputs. On is nil for a cross join.
type Join struct {
	Kind        JoinKind
	Left, Right Node
	On          Expr
	// Lateral lets Right refer to Left's columns.
	Lateral bool
}

// Group aggregates. With no keys it gives exactly one row.
type Group struct {
	Input Node
	Keys  []Named
	// Aggregates each have an *Aggregate as their Expr.
	Aggregates []Named
	// Sets, if not nil, are grouping sets, as positions in Keys.
	Sets [][]int
	// Absent, if not nil, has for each key a BIGINT column that is 1 where the row's set leaves that key out.
	Absent []*Column
	// Small says that Input has so few rows that a plan with fewer steps is the faster.
	Small bool
}

// SortKey is one term of an ORDER BY.
type SortKey struct {
	Expr       Expr
	Descending bool
}

// BoundKind is where a window frame starts or ends.
type BoundKind uint8

// The bounds of a frame, in order.
const (
	UnboundedPreceding BoundKind = iota
	Preceding
	CurrentRow
	Following
	UnboundedFollowing
)

// Bound is one end of a frame.
type Bound struct {
	Kind BoundKind
	// Offset is a number. In a range over dates it counts microseconds, or months if Months is set.
	Offset *Literal
	Months bool
}

// Frame is the rows around the current one that a window function sees.
type Frame struct {
	Range      bool
	Start, End Bound
}

// WindowCall is one function with its OVER clause.
type WindowCall struct {
	Column    *Column
	Function  *Aggregate
	Partition []Expr
	Order     []SortKey
	Frame     *Frame
}

// Window adds a column for each call to its input's.
type Window struct {
	Input Node
	Calls []WindowCall
}

// Distinct keeps one of each set of equal rows.
type Distinct struct {
	Input Node
}

// Sort orders rows. Only Project and Limit keep that order.
type Sort struct {
	Input Node
	Keys  []SortKey
	// Likely says that the rows may well be stored in that order already.
	Likely bool
}

// NoLimit is the Count of a Limit that only skips rows.
const NoLimit = -1

// Limit skips Offset rows and keeps Count.
type Limit struct {
	Input         Node
	Count, Offset int64
}

// Union is all the rows of its inputs, whose columns have the types of Columns. UNION, INTERSECT and EXCEPT are
// built on it.
type Union struct {
	Columns []*Column
	Inputs  []Node
}

// Shared is a query that is computed once however many times it is read: a common table expression.
type Shared struct {
	Name  string
	Query Node
	// Step, if set, makes it recursive. It reads the previous round's rows through a Reference to this Shared.
	Step Node
	// Distinct drops the rows that an earlier round gave.
	Distinct bool
}

// With makes Definitions readable in Input, and in the definitions that follow.
type With struct {
	Definitions []*Shared
	Input       Node
}

// Reference reads a Shared, whose columns it takes by position.
type Reference struct {
	Target  *Shared
	Columns []*Column
}
