package client

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"
)

// ErrNoTable says that HBase has no table of that name.
var ErrNoTable = errors.New("HBase has no such table")

var errBadAnswer = errors.New("HBase sent a malformed answer")

// UnreachableError says that ZooKeeper or an HBase server cannot be reached.
type UnreachableError struct{ reason string }

func (e *UnreachableError) Error() string { return e.reason }

// passing marks a failure that may end by itself.
type passing struct{ error }

func (p passing) Unwrap() error { return p.error }

// exception is what a server threw.
type exception struct {
	// class has no package.
	class   string
	message string
}

func (e *exception) Error() string { return e.class + ": " + e.message }

// passingClasses are thrown while regions move, split or are busy, while servers start or stop, and for a lost scanner.
var passingClasses = []string{
	"NotServingRegionException", "RegionMovedException", "RegionOpeningException", "WrongRegionException",
	"RegionTooBusyException", "CallQueueTooBigException", "CallDroppedException", "RpcThrottlingException",
	"RetryImmediatelyException", "MultiActionResultTooLarge",
	"ServerNotRunningYetException", "PleaseHoldException", "MasterNotRunningException", "MasterStoppedException",
	"RegionServerAbortedException", "RegionServerStoppedException",
	"UnknownScannerException", "OutOfOrderScannerNextException", "ScannerResetException", "LeaseException",
}

// newException keeps the first line of a Java stack trace.
func newException(class, trace string) error {
	line, _, _ := strings.Cut(trace, "\n")
	e := &exception{class: class[strings.LastIndex(class, ".")+1:], message: strings.ReplaceAll(line, class+": ", "")}
	if slices.Contains(passingClasses, e.class) {
		return passing{e}
	}
	return e
}

func threw(err error, class string) bool {
	e, ok := errors.AsType[*exception](err)
	return ok && e.class == class
}

func isPassing(err error) bool {
	_, ok := errors.AsType[passing](err)
	return ok
}

const (
	firstPause   = 20 * time.Millisecond
	longestPause = time.Second
)

// persist repeats attempt while it fails in passing, until it has made no progress for t.Retry.
func (t *Table) persist(ctx context.Context, attempt func() (progressed bool, err error)) error {
	var deadline time.Time
	var pause time.Duration
	for {
		progressed, err := attempt()
		if err != nil && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if !isPassing(err) {
			return err
		}
		t.forget()
		if progressed || deadline.IsZero() {
			deadline, pause = time.Now().Add(t.Retry), firstPause
		}
		if time.Now().After(deadline) {
			return err
		}
		if err := sleep(ctx, pause); err != nil {
			return err
		}
		pause = min(2*pause, longestPause)
	}
}

func sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-time.After(pause):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
