package syntax

// CreateTable is CREATE TABLE.
type CreateTable struct {
	definition
	Name                   ObjectName
	Temporary, IfNotExists bool
	OrReplace              bool
	Elements
	Options TableOptions
	Like    *ObjectName
	// Query is nil unless the table starts with rows. Ignore and Replace say what becomes of duplicates among them.
	Query           *Query
	Ignore, Replace bool
}

// Elements are what a statement puts into a table. Keys and checks that were written on a column are listed here too.
type Elements struct {
	Columns     []ColumnDefinition
	Keys        []KeyDefinition
	Checks      []CheckDefinition
	ForeignKeys []ForeignKey
}

// TableOptions are the options that have an effect. Each is zero unless it was given.
type TableOptions struct {
	Engine, Connection string
	Charset            Charset
	Comment            *string
	AutoIncrement      *uint64
	Retention          *Retention
	// Recipe is SECONDARY_ENGINE_ATTRIBUTE, where SHOW CREATE TABLE puts what MySQL's DDL cannot say.
	Recipe string
}

// ColumnDefinition is one column. Its expressions, like a check's, are text that parses under the zero Mode.
type ColumnDefinition struct {
	Name string
	Type ColumnType
	// Null and NotNull say which, if either, was written last.
	Null, NotNull bool
	Default       *ColumnDefault
	OnUpdate      *ColumnDefault
	Generated     string
	Stored        bool
	AutoIncrement bool
	Comment       string

	// Replaces is the column that CHANGE or MODIFY names. First and After place a column in an ALTER TABLE.
	Replaces, After string
	First           bool
}

// ColumnDefault is what follows DEFAULT: a constant, an expression, or else CURRENT_TIMESTAMP with Digits.
type ColumnDefault struct {
	Constant Expr
	Text     string
	Digits   int
}

// KeyDefinition is a primary key, a unique key or an index. Its Name may be empty.
type KeyDefinition struct {
	Name            string
	Primary, Unique bool
	Parts           []KeyPart
}

// KeyPart is one column of a key.
type KeyPart struct {
	Column     string
	Prefix     int
	Descending bool
}

// CheckDefinition is a CHECK constraint. Its Name may be empty, and Column is set if it was written on one.
type CheckDefinition struct {
	Name, Column, Text string
	NotEnforced        bool
}

// ForeignKey is a FOREIGN KEY or a REFERENCES clause.
type ForeignKey struct {
	Parent      ObjectName
	NotEnforced bool
}

// AlterTable is ALTER TABLE, CREATE INDEX or DROP INDEX. What it removes or changes goes by the names from before it.
type AlterTable struct {
	definition
	Table ObjectName
	// IndexOnly is set for CREATE INDEX and DROP INDEX, which have a privilege of their own.
	IndexOnly bool
	Elements
	Options TableOptions

	DropColumns, DropKeys, DropForeignKeys []string
	DropChecks                             []ConstraintName
	RenameColumns, RenameKeys              []NewName
	// TouchKeys are the keys that ALTER INDEX names.
	TouchKeys []string
	Defaults  []NewDefault
	Enforce   []Enforcement
	// Convert is set by CONVERT TO, whose character set is in Options.
	Convert  bool
	RenameTo *ObjectName
}

// ConstraintName names a check or, if AnyKind is set, a check or a unique key.
type ConstraintName struct {
	Name    string
	AnyKind bool
}

// NewName renames a column or a key.
type NewName struct{ From, To string }

// NewDefault is SET DEFAULT or, with no Default, DROP DEFAULT.
type NewDefault struct {
	Column  string
	Default *ColumnDefault
}

// Enforcement is ALTER CHECK.
type Enforcement struct {
	ConstraintName
	NotEnforced bool
}
