package syntax

// CreateAlert is CREATE ALERT.
type CreateAlert struct {
	definition
	Name                   ObjectName
	IfNotExists, OrReplace bool
	Query                  string
	Options                map[string]string
}

// CreateCrosscheck is CREATE CROSSCHECK. Its parts are SQL text.
type CreateCrosscheck struct {
	definition
	Name        ObjectName
	IfNotExists bool
	// Text is everything from ON up to the options.
	Text                       string
	From, Where, Source, Value string
	Keys                       []string
	Options                    map[string]string
}

// CreateSink is CREATE SINK. Target is the word after INTO, in lower case, and Table is set if that is "table".
type CreateSink struct {
	definition
	Name, From, Table ObjectName
	IfNotExists       bool
	Target            string
	Options           map[string]string
}

// AlterSink is ALTER SINK, whose clauses are those of ALTER SOURCE.
type AlterSink AlterSource

// DropSink is DROP SINK.
type DropSink DropSource
