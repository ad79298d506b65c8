package ingest

import (
	"context"
	"time"

	"bourse/catalog"
	"bourse/outbound"
	"bourse/sqlerr"
	"bourse/storage/filetree"
)

// Kind is what a word after FROM stands for.
type Kind struct {
	// Prepare checks a feed's options against its tables. It connects to nothing.
	Prepare func(Setup) (Opener, error)
	// Routes, if it is set, names the tables that are fed besides the one after INTO, as "table" or "database.table".
	Routes func(options map[string]string) []string
	// Removes, if it is set, reports whether a feed may delete rows though it is no mirror.
	Removes func(options map[string]string) bool
	// Anchor, if it is set, returns the place that follows from a feed's new options at this moment, or nil to keep place.
	Anchor func(ctx context.Context, setup Setup, place []byte) []byte
}

// Setup is all that a reader may need.
type Setup struct {
	Feed *catalog.Feed
	// Options are the feed's, without those that every kind has.
	Options map[string]string
	Table   *catalog.Table
	// Routed has a table for each name that Routes gave.
	Routed []*catalog.Table
	Files  *filetree.Tree
	Hosts  *outbound.Hosts
}

// Opener returns a reader that starts at a place that Step.PlaceAfter gave, or at the beginning for nil.
type Opener func(ctx context.Context, place []byte) (Reader, error)

// Reader is what differs between kinds of source. It is used by one goroutine, and closed after any error.
type Reader interface {
	// Next returns what follows the last step, or nil if there is nothing now. That step may still be committing.
	Next(ctx context.Context) (*Step, error)
	Backlog() Backlog
	Close()
}

// Gauge is a Reader that can tell its backlog without reading, as it is asked to while its feed is paused.
type Gauge interface {
	Measure(ctx context.Context) (Backlog, error)
}

// Backlog is what a reader has seen and not yet given.
type Backlog struct {
	Bytes, Records int64
	// Behind is the age of the oldest of it.
	Behind time.Duration
	// Waiting says what has yet to be written, and Fault what has to be mended.
	Waiting string
	Fault   error
}

type haltError struct{ error }

func (e haltError) Unwrap() error { return e.error }

// Halt marks an error that only a person can mend. The feed pauses until it is altered or resumed.
func Halt(err error) error { return haltError{err} }

// BadOption is the error for a wrong WITH clause.
func BadOption(format string, args ...any) error {
	return sqlerr.New(sqlerr.WrongArguments, format, args...)
}
