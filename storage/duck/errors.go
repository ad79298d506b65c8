package duck

import (
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"strings"

	"bourse/guard"
	"bourse/plan/ducksql"
	"bourse/sqlerr"
	"bourse/storage"
)

// EngineError is DuckDB's own message. Clients never see it: errors.As finds it behind the error that they do see.
type EngineError string

func (e EngineError) Error() string { return string(e) }

func (e EngineError) isInterrupt() bool { return strings.HasPrefix(string(e), "INTERRUPT Error") }

// IsMissingTable reports whether a statement failed, before any row, because its snapshot lacks a table.
func IsMissingTable(err error) bool {
	message, _ := errors.AsType[EngineError](err)
	return strings.HasPrefix(string(message), "Catalog Error: Table with name")
}

// detailed is an error in our words, with its cause behind it.
type detailed struct{ shown, cause error }

func (d *detailed) Error() string   { return d.shown.Error() }
func (d *detailed) Unwrap() []error { return []error{d.shown, d.cause} }

// ErrDiskFull is the error of a write that the disk has no room for.
var ErrDiskFull = sqlerr.New(sqlerr.DiskFull, "The disk is full")

var errOutOfRange = sqlerr.New(sqlerr.OutOfRange, "A value is out of range for its type")

// translations are tried in order on the first line of a message; later lines quote the SQL.
var translations = []struct {
	pattern *regexp.Regexp
	shown   error
}{
	{
		regexp.MustCompile(`^(IO|TransactionContext|FATAL) Error.*(` + noRoom.String() + `)|` +
			`^Invalid Input Error: Cannot execute statement of type "\w+" on database "\w+" which is attached in read-only mode`),
		ErrDiskFull,
	},
	{regexp.MustCompile(`^Out of Memory Error: failed to offload`), storage.ErrSpillLimit},
	{invalidated, errReopening},
	{
		regexp.MustCompile(`^Out of Memory Error|^TransactionContext Error.*(failed to (allocate|pin)|could not allocate)`),
		sqlerr.New(sqlerr.OutOfMemory, "The statement needs more memory than the server's --memory-limit allows"),
	},
	{
		regexp.MustCompile(`^Out of Range Error: Overflow in \w+ of U?INT64|^Conversion Error.*out of range for the destination type U?INT64`),
		sqlerr.New(sqlerr.OutOfRange, "BIGINT value is out of range"),
	},
	{
		regexp.MustCompile(`^(Out of Range|Conversion|Invalid Input) Error.*DECIMAL\(38\b.*(?i:out of range|overflow)|` +
			`^(Out of Range Error: Overflow|Conversion Error: Could not cast value).*(DECIMAL\(38\b|HUGEINT)`),
		sqlerr.New(sqlerr.OutOfRange, "DECIMAL value is out of range; a DECIMAL holds at most 38 digits"),
	},
	{
		regexp.MustCompile(`^(Out of Range|Decimal) Error|^(Conversion|Invalid Input) Error.*(?i:out of range|overflow|Could not cast value)`),
		errOutOfRange,
	},
	{
		regexp.MustCompile(`^Invalid Input Error: More than one row returned by a subquery`),
		sqlerr.New(sqlerr.SubqueryRows, "Subquery returns more than 1 row"),
	},
	{
		regexp.MustCompile(`^Catalog Error: Table with name`),
		sqlerr.New(sqlerr.DefinitionChanged, "Table definition has changed, please retry transaction"),
	},
	{
		// When a thread fails while rows are being fetched, DuckDB may report only that it interrupted the others.
		regexp.MustCompile(`^INTERRUPT Error`),
		sqlerr.New(sqlerr.Interrupted, "The query failed after its first rows, perhaps on a value that is out of range"),
	},
	{
		regexp.MustCompile(`^(Constraint|TransactionContext) Error.*(?i:duplicate key)`),
		sqlerr.New(sqlerr.DuplicateKey, "Duplicate entry for a unique key"),
	},
	{
		regexp.MustCompile(`^Constraint Error: NOT NULL`),
		sqlerr.New(sqlerr.NullInRequired, "A column that is NOT NULL cannot be null"),
	},
	{
		regexp.MustCompile(`^TransactionContext Error.*(?i:conflict)`),
		sqlerr.New(sqlerr.Deadlock, "Another transaction changed the same data; try restarting the transaction"),
	},
	{
		regexp.MustCompile(`^(Parser|Binder) Error: (Max expression depth|memory exhausted|Maximum recursion depth)`),
		sqlerr.New(sqlerr.NestedTooDeep, "The statement is nested too deeply"),
	},
	{regexp.MustCompile(`^Not implemented Error`), sqlerr.Unsupported("this form of statement")},
}

// translate puts an EngineError into our words. Any other error, and nil, stay as they are.
func translate(err error) error {
	message, fromEngine := errors.AsType[EngineError](err)
	if !fromEngine {
		return err
	}
	if failure := ducksql.Failure(string(message)); failure != nil {
		return failure
	}
	firstLine, _, _ := strings.Cut(string(message), "\n")
	for _, t := range translations {
		if t.pattern.MatchString(firstLine) {
			slog.Debug("statement failed", "detail", message)
			return &detailed{shown: t.shown, cause: message}
		}
	}
	return internalError(message)
}

func internalError(cause error) error {
	slog.Error("internal error", "detail", cause)
	return &detailed{shown: guard.ErrInternal, cause: cause}
}

func openError(path, message string) error {
	reason := "it is damaged or cannot be read"
	switch {
	case noRoom.MatchString(message):
		return sqlerr.New(sqlerr.DiskFull, "cannot open %s: the disk is full", path)
	case strings.Contains(message, "Could not set lock"):
		reason = "another process is using it"
	case strings.Contains(message, "newer version"):
		reason = "a newer version of Bourse wrote it"
	case strings.Contains(message, "Permission denied"):
		reason = "permission denied"
	case strings.Contains(message, "No such file or directory"):
		reason = "its directory does not exist"
	default:
		slog.Error("cannot open the database", "detail", message)
	}
	return &detailed{shown: fmt.Errorf("cannot open %s: %s", path, reason), cause: EngineError(message)}
}
