package syntax

// CreateMaterialized is CREATE MATERIALIZED VIEW, ALTER MATERIALIZED VIEW … AS or CREATE CUBE.
type CreateMaterialized struct {
	definition
	Name              ObjectName
	Cube, IfNotExists bool
	// With OrReplace or Alter it takes the place of another, which Alter requires.
	OrReplace, Alter bool
	Columns          []string
	// Every is the period after REFRESH EVERY, if there is one.
	Every *string
	// Text is the query or, for a cube, everything from FROM on.
	Text string
}

// Refresh is REFRESH MATERIALIZED VIEW, REFRESH CUBE or REFRESH TABLE.
type Refresh struct {
	definition
	Name  ObjectName
	Table bool
}

// Inspect is CHECK TABLE, ANALYZE TABLE or OPTIMIZE TABLE.
type Inspect struct {
	statement
	// Operation is the first word, in lower case.
	Operation string
	Tables    []ObjectName
}
