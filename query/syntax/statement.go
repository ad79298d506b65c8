package syntax

// Statement is one statement. A *Query is one.
type Statement interface{ isStatement() }

// statement makes the type that embeds it a Statement.
type statement struct{}

func (statement) isStatement() {}
func (*Query) isStatement()    {}

// Assignment is column = value. The value may be a *Default.
type Assignment struct {
	Column *Name
	Value  Expr
}

// Insert is INSERT or REPLACE. INSERT … SET arrives as Columns and one row.
type Insert struct {
	statement
	Table           ObjectName
	Replace, Ignore bool
	// Columns is nil if none were listed.
	Columns []string
	// Rows, whose values may be a *Default, is nil if there is a Query.
	Rows  [][]Expr
	Query *Query
	// RowAlias and RowColumns name the new row for OnDuplicate, where VALUES(c) is a Call named "values".
	RowAlias    string
	RowColumns  []string
	OnDuplicate []Assignment
	packed      packedRows
}

// Selection is the clauses that choose the rows of an UPDATE or a DELETE.
type Selection struct {
	With      []CommonTable
	Recursive bool
	From      Table
	Where     Expr
	OrderBy   []Order
	Limit     *Limit
}

// Update is UPDATE.
type Update struct {
	statement
	Selection
	Ignore bool
	Set    []Assignment
}

// Delete is DELETE. Targets are tables of From, by alias if they have one.
type Delete struct {
	statement
	Selection
	Ignore  bool
	Targets []ObjectName
}

// FileFormat is the CHARACTER SET, FIELDS and LINES clauses, with MySQL's defaults where they were left out.
type FileFormat struct {
	CharacterSet                              string
	FieldsTerminatedBy, EnclosedBy, EscapedBy string
	OptionallyEnclosed                        bool
	LinesStartingBy, LinesTerminatedBy        string
}

// LoadData is LOAD DATA.
type LoadData struct {
	statement
	File                   string
	Local, Replace, Ignore bool
	Table                  ObjectName
	Format                 FileFormat
	IgnoreLines            int64
	// Fields each hold a *Name or a *Variable.
	Fields []Expr
	Set    []Assignment
}

// Set is SET. SET NAMES and SET TRANSACTION arrive as settings too.
type Set struct {
	statement
	Settings []Setting
}

// Setting is one assignment of a SET.
type Setting struct {
	Variable Variable
	// Value is nil for DEFAULT.
	Value Expr
	// Names, if set, is all that counts.
	Names *Names
	// NextTransaction is set by a SET TRANSACTION that gives no scope.
	NextTransaction bool
}

// Names is SET NAMES or SET CHARACTER SET. An empty Charset is DEFAULT.
type Names struct{ Charset, Collation string }

// Use is USE.
type Use struct {
	statement
	Database string
}

// Begin is BEGIN or START TRANSACTION.
type Begin struct {
	statement
	ReadOnly, ReadWrite, Snapshot bool
}

// End is COMMIT or ROLLBACK.
type End struct {
	statement
	Commit, Chain, Release bool
}

// Savepoint is SAVEPOINT, ROLLBACK TO or RELEASE SAVEPOINT.
type Savepoint struct {
	statement
	Name              string
	RollBack, Release bool
}

// LockTables is LOCK TABLES or, with no tables, UNLOCK TABLES.
type LockTables struct {
	statement
	Tables []ObjectName
}

// Backup is BACKUP TO CLIENT, which bourse backup sends.
type Backup struct{ statement }

// Kill is KILL.
type Kill struct {
	statement
	ID        Expr
	QueryOnly bool
}

// Explain is EXPLAIN of a statement.
type Explain struct {
	statement
	Statement Statement
	Analyze   bool
}

// Do is DO.
type Do struct {
	statement
	Query *Query
}

// Prepare is PREPARE.
type Prepare struct {
	statement
	Name string
	Text Expr
}

// Execute is EXECUTE.
type Execute struct {
	statement
	Name  string
	Using []string
}

// Deallocate is DEALLOCATE PREPARE.
type Deallocate struct {
	statement
	Name string
}

// Administer is a statement that package system reads for itself: SHOW, DESCRIBE, GRANT and the like.
type Administer struct {
	statement
	// Text leaves out Where, the condition of a SHOW.
	Text  string
	Where Expr
	// Reads is set if the statement changes nothing, and Diagnoses if it lists the warnings of the one before.
	Reads, Diagnoses bool
}

// Definition is a statement that defines or inspects objects: DDL.
type Definition interface {
	Statement
	isDefinition()
}

// definition makes the type that embeds it a Definition.
type definition struct{ statement }

func (definition) isDefinition() {}
