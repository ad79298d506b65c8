// Package builtin is the one table that gives each of MySQL's operators and functions its result type, its DuckDB
// form and its Go kernel. The form and the kernel must agree on every value.
//
// A function of fixed types registers in one call, from an init function:
//
//	simple("degrees", value.DoubleType, "degrees($1)", degrees, asDouble)
//
// One whose type, form or count of arguments varies has a build function:
//
//	define("left", 2, 2, func(b *builder) plan.Expr {
//		text := asString(b, b.args[0])
//		return b.scalar(spec{result: b.stringType(text.Type().Length, text), kernel: left}, text, asInt(b, b.args[1]))
//	})
//
// A build function converts its arguments with the as… functions or b.to, may compose others with b.call, and
// refuses with b.fail. The first error sticks and what failed is NULL, so there is nothing to check in between.
// b.scalar answers NULL for a NULL argument without running the kernel, and folds constants. A kernel reports a
// doubtful value through b.warn.
package builtin

import (
	"strings"
	"time"
)

// Context is what a statement's expressions depend on besides their arguments. Kernels keep it, so it must not
// change while they may run.
type Context struct {
	// Now is the instant at which the statement began.
	Now time.Time
	// Zone is the session's time zone. Nil means UTC.
	Zone *time.Location
	Mode Mode
	// Strict says that the statement writes data under strict mode, so that most warnings are errors.
	Strict bool
	// DivPrecision is div_precision_increment, and WeekFormat is default_week_format.
	DivPrecision, WeekFormat int
	GroupConcatMaxLen        int64
	// Warn, if set, takes each warning. Kernels call it from many threads at once.
	Warn func(error)
	// Done is closed when the statement is cancelled.
	Done <-chan struct{}
	// foldedBytes counts the long texts that were built as constants. Kernels do not read it.
	foldedBytes int
}

// Defaults returns the context of a session that has changed no setting.
func Defaults() *Context {
	return &Context{Now: time.Now(), Zone: time.UTC, Mode: DefaultMode, DivPrecision: 4, GroupConcatMaxLen: 1024}
}

func (c *Context) zone() *time.Location {
	if c.Zone == nil {
		return time.UTC
	}
	return c.Zone
}

// note reports a warning that never becomes an error.
func (c *Context) note(problem error) {
	if c.Warn != nil {
		c.Warn(problem)
	}
}

// warn reports a warning and returns nil, or in a strict statement returns it as the error.
func (c *Context) warn(problem error) error {
	if c.Strict {
		return problem
	}
	c.note(problem)
	return nil
}

// Mode is a set of sql_mode's flags.
type Mode uint32

// The flags of sql_mode.
const (
	AllowInvalidDates Mode = 1 << iota
	ANSIQuotes
	ErrorForDivisionByZero
	HighNotPrecedence
	IgnoreSpace
	NoAutoValueOnZero
	NoBackslashEscapes
	NoEngineSubstitution
	NoUnsignedSubtraction
	NoZeroDate
	NoZeroInDate
	OnlyFullGroupBy
	PadCharToFullLength
	PipesAsConcat
	RealAsFloat
	StrictAllTables
	StrictTransTables
	TimeTruncateFractional

	// StrictTables is either kind of strict mode.
	StrictTables = StrictAllTables | StrictTransTables
	// DefaultMode is MySQL 8.4's.
	DefaultMode = OnlyFullGroupBy | StrictTransTables | traditionalChecks

	traditionalChecks = NoZeroInDate | NoZeroDate | ErrorForDivisionByZero | NoEngineSubstitution
)

var modeNames = map[string]Mode{
	"ALLOW_INVALID_DATES": AllowInvalidDates, "ANSI_QUOTES": ANSIQuotes, "ERROR_FOR_DIVISION_BY_ZERO": ErrorForDivisionByZero,
	"HIGH_NOT_PRECEDENCE": HighNotPrecedence, "IGNORE_SPACE": IgnoreSpace, "NO_AUTO_VALUE_ON_ZERO": NoAutoValueOnZero,
	"NO_BACKSLASH_ESCAPES": NoBackslashEscapes, "NO_ENGINE_SUBSTITUTION": NoEngineSubstitution,
	"NO_UNSIGNED_SUBTRACTION": NoUnsignedSubtraction, "NO_ZERO_DATE": NoZeroDate, "NO_ZERO_IN_DATE": NoZeroInDate,
	"ONLY_FULL_GROUP_BY": OnlyFullGroupBy, "PAD_CHAR_TO_FULL_LENGTH": PadCharToFullLength, "PIPES_AS_CONCAT": PipesAsConcat,
	"REAL_AS_FLOAT": RealAsFloat, "STRICT_ALL_TABLES": StrictAllTables, "STRICT_TRANS_TABLES": StrictTransTables,
	"TIME_TRUNCATE_FRACTIONAL": TimeTruncateFractional,
	"ANSI":                     RealAsFloat | PipesAsConcat | ANSIQuotes | IgnoreSpace | OnlyFullGroupBy,
	"TRADITIONAL":              StrictTables | traditionalChecks,
}

// ParseMode reads a value of sql_mode. It passes over the names that it does not know.
func ParseMode(sqlMode string) (mode Mode) {
	for name := range strings.SplitSeq(strings.ToUpper(sqlMode), ",") {
		mode |= modeNames[strings.TrimSpace(name)]
	}
	return mode
}

// Has reports whether any of flag's bits is set.
func (m Mode) Has(flag Mode) bool { return m&flag != 0 }
