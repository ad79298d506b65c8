package syntax

// DefineEvent is CREATE EVENT or ALTER EVENT. What was left out is nil or empty.
type DefineEvent struct {
	definition
	Name               ObjectName
	Alter, IfNotExists bool
	Definer            *Account
	Schedule           *Schedule
	Preserve, Enabled  *bool
	RenameTo           *ObjectName
	Comment            *string
	// Body is all that follows DO, and Statements are those in it.
	Body       string
	Statements []string
}

// Schedule is what follows ON SCHEDULE. The time after AT is in Starts.
type Schedule struct {
	Every, Starts, Ends Expr
	// Unit is in lower case. It is empty if Every is a width, such as '5m'.
	Unit string
}

// DropEvent is DROP EVENT.
type DropEvent struct {
	definition
	Name     ObjectName
	IfExists bool
}

// Retention is a table's RETENTION option. An empty Period keeps rows for ever.
type Retention struct{ Period, Column, TimeZone string }
