package duck

import (
	"context"
	"errors"
	"log/slog"
	"regexp"
	"strings"
)

var (
	// invalidated matches the errors after which DuckDB serves nothing more.
	invalidated = regexp.MustCompile(`^FATAL Error|^\w+ Error: [^"]*(Checkpoint failed for database|Database "[^"]*" has been invalidated)`)
	// committedAllTheSame matches the error of a commit that is in the log, though the checkpoint after it failed.
	committedAllTheSame = regexp.MustCompile(`^\w+ Error: [^"]*Transaction COMMIT succeeded and is durable`)
	noRoom              = regexp.MustCompile(`No space left on device|quota exceeded|File too large`)
)

// Lost reports whether the connection's database has failed, and its transaction and temporary tables with it.
func (c *Conn) Lost() bool { return c.db.life.Err() != nil }

// noteFault retires the database if err has left it useless. It returns the outcome of the statement that met err.
func (db *DB) noteFault(err error) error {
	message, _ := errors.AsType[EngineError](err)
	firstLine, _, _ := strings.Cut(string(message), "\n")
	committed := committedAllTheSame.MatchString(firstLine)
	if !committed && !invalidated.MatchString(firstLine) {
		return err
	}
	db.ranOutOfRoom.CompareAndSwap(false, noRoom.MatchString(string(message)))
	if db.life.Err() == nil {
		slog.Error("the database has failed, and will be reopened", "detail", firstLine)
	}
	if db.retire(errReopening); committed {
		return nil
	}
	return err
}

// whileAlive returns a context that also ends when the database is retired.
func (db *DB) whileAlive(ctx context.Context) (context.Context, context.CancelCauseFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	forget := context.AfterFunc(db.life, func() { cancel(context.Cause(db.life)) })
	return ctx, func(cause error) {
		forget()
		cancel(cause)
	}
}

// Checkpoint moves the log into the database's file, unless a transaction is writing. The connection must have none.
func (c *Conn) Checkpoint() error {
	return c.exclusively(func() error { return translateBusy(c.longCommand("CHECKPOINT")) })
}

func translateBusy(err error) error {
	if message, _ := errors.AsType[EngineError](err); strings.Contains(string(message), "Cannot CHECKPOINT") {
		return ErrBusy
	}
	return translate(err)
}

// ErrBusy says that a checkpoint has to wait for a transaction.
var ErrBusy = errors.New("a transaction is writing")
