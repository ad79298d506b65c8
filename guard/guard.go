// Package guard keeps a panic from ending the server. Whatever runs a statement's, a source's or a sink's work on a
// goroutine of its own, or in a callback from DuckDB, runs it through here. The stack goes to the log.
package guard

import (
	"context"
	"log/slog"
	"runtime/debug"

	"golang.org/x/sync/errgroup"

	"bourse/sqlerr"
)

// ErrInternal is all that a client is told of a fault in Bourse itself.
var ErrInternal = sqlerr.New(sqlerr.Unknown, "Bourse had an internal error; the server's log has the details")

// Run returns work's error, or ErrInternal if it panics.
func Run(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			Log(fault)
			err = ErrInternal
		}
	}()
	return work()
}

// Do is Run for work whose outcome nobody awaits.
func Do(work func()) {
	_ = Run(func() error { // The log has it.
		work()
		return nil
	})
}

// Log records a panic. The deferred function that recovered it must call this, while the stack is still there.
func Log(fault any) { slog.Error("internal error", "panic", fault, "stack", string(debug.Stack())) }

// Group is an errgroup.Group in which a panic is an error.
type Group errgroup.Group

// WithContext returns a Group, and a context that ends at its first error.
func WithContext(ctx context.Context) (*Group, context.Context) {
	group, ctx := errgroup.WithContext(ctx)
	return (*Group)(group), ctx
}

// Go runs work on a new goroutine, once the limit allows.
func (g *Group) Go(work func() error) { (*errgroup.Group)(g).Go(func() error { return Run(work) }) }

// SetLimit bounds the goroutines that run at once.
func (g *Group) SetLimit(goroutines int) { (*errgroup.Group)(g).SetLimit(goroutines) }

// Wait returns the first error, when all work has ended.
func (g *Group) Wait() error { return (*errgroup.Group)(g).Wait() }
