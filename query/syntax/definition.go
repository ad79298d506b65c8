package syntax

// CreateDatabase is CREATE DATABASE.
type CreateDatabase struct {
	definition
	Name        string
	IfNotExists bool
	Charset     Charset
	// Engine and Connection are given for an HBase namespace.
	Engine, Connection string
}

// AlterDatabase is ALTER DATABASE. An empty Name is the current database.
type AlterDatabase struct {
	definition
	Name    string
	Charset Charset
}

// DropDatabase is DROP DATABASE.
type DropDatabase struct {
	definition
	Name     string
	IfExists bool
}

// Drop is DROP TABLE, VIEW, MATERIALIZED VIEW or CUBE.
type Drop struct {
	definition
	// Noun is the words after DROP, other than TEMPORARY.
	Noun                string
	Names               []ObjectName
	Temporary, IfExists bool
}

// RenameTables is RENAME TABLE.
type RenameTables struct {
	definition
	// Noun, if set, is what the statement calls the table.
	Noun    string
	Renames []Rename
}

// Rename is one step of a RENAME TABLE.
type Rename struct{ From, To ObjectName }

// Truncate is TRUNCATE TABLE.
type Truncate struct {
	definition
	Table ObjectName
}

// CreateView is CREATE VIEW or ALTER VIEW.
type CreateView struct {
	definition
	Name                          ObjectName
	OrReplace, IfNotExists, Alter bool
	// Definer is nil if none was named, and Security is "DEFINER", "INVOKER" or empty.
	Definer  *Account
	Security string
	Columns  []string
	// Text is the query, as the catalog keeps it. It is empty after AS DEFINITION, which SHOW CREATE VIEW follows with
	// a Recipe.
	Text, Recipe string
	// Database, if set, stands in for the current one.
	Database string
}

// Account is a user at a host. The zero Account is CURRENT_USER.
type Account struct{ User, Host string }

// CreateSource is CREATE SOURCE. Kind and the names of Options are in lower case.
type CreateSource struct {
	definition
	Name, Into  ObjectName
	IfNotExists bool
	Kind        string
	Options     map[string]string
}

// AlterSource is ALTER SOURCE.
type AlterSource struct {
	definition
	Name          ObjectName
	Pause, Resume bool
	Options       map[string]string
}

// DropSource is DROP SOURCE.
type DropSource struct {
	definition
	Name     ObjectName
	IfExists bool
}
