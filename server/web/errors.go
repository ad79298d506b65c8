package web

import (
	"context"
	"errors"
	"net/http"
	"os"
	"strconv"
	"time"

	"bourse/sqlerr"
)

// statusError is an error whose HTTP status does not follow from its number.
type statusError struct {
	error
	status     int
	retryAfter time.Duration
}

func (e *statusError) Unwrap() error { return e.error }

func refusal(status int, code sqlerr.Code, format string, args ...any) error {
	return &statusError{error: sqlerr.New(code, format, args...), status: status}
}

func badRequest(format string, args ...any) error {
	return sqlerr.New(sqlerr.WrongArguments, format, args...)
}

func tooMany(retryAfter time.Duration, format string, args ...any) error {
	return &statusError{sqlerr.New(sqlerr.UserLimitReached, format, args...), http.StatusTooManyRequests, retryAfter}
}

func statusOf(err error) int {
	if chosen, ok := errors.AsType[*statusError](err); ok {
		return chosen.status
	}
	switch sqlerr.CodeOf(err) {
	case sqlerr.AccessDenied, sqlerr.DatabaseAccessDenied, sqlerr.TableAccessDenied, sqlerr.PrivilegeRequired, sqlerr.KillDenied,
		sqlerr.OptionPrevents:
		return http.StatusForbidden
	case sqlerr.NoSuchTable, sqlerr.UnknownDatabase:
		return http.StatusNotFound
	case sqlerr.DuplicateKey, sqlerr.TableExists, sqlerr.DatabaseExists, sqlerr.Deadlock, sqlerr.LockWaitTimeout,
		sqlerr.DefinitionChanged, sqlerr.Interrupted, sqlerr.QueryTimeout:
		return http.StatusConflict
	case sqlerr.PacketTooLarge:
		return http.StatusRequestEntityTooLarge
	case sqlerr.UserLimitReached:
		return http.StatusTooManyRequests
	case sqlerr.TooManyConnections, sqlerr.ServerShutdown:
		return http.StatusServiceUnavailable
	case sqlerr.Unknown, sqlerr.DiskFull, sqlerr.OutOfMemory:
		return http.StatusInternalServerError
	default:
		return http.StatusBadRequest
	}
}

// explained gives a number to the errors of Go's own packages.
func explained(err error) error {
	tooLarge, isTooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case sqlerr.CodeOf(err) != sqlerr.Unknown:
		return err
	case isTooLarge:
		return sqlerr.New(sqlerr.PacketTooLarge, "The request's body is over the limit of %d MiB", tooLarge.Limit>>20)
	case errors.Is(err, os.ErrDeadlineExceeded):
		return refusal(http.StatusRequestTimeout, sqlerr.Interrupted, "The client was too slow")
	case errors.Is(err, context.Canceled):
		return errInterrupted
	default:
		return err
	}
}

var errInterrupted = sqlerr.New(sqlerr.Interrupted, "Query execution was interrupted")

// failure is the "error" member of an answer.
type failure struct {
	Code    sqlerr.Code `json:"code"`
	Message string      `json:"message"`
}

func failureOf(err error) failure {
	err = explained(err)
	return failure{sqlerr.CodeOf(err), err.Error()}
}

func writeError(w http.ResponseWriter, err error) {
	writeJSON(w, prepareError(w.Header(), err), map[string]failure{"error": failureOf(err)})
}

// prepareError sets the headers that go with an error, and returns its status.
func prepareError(header http.Header, err error) int {
	status := statusOf(explained(err))
	if status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable {
		wait := 5 * time.Second
		if chosen, ok := errors.AsType[*statusError](err); ok && chosen.retryAfter > 0 {
			wait = chosen.retryAfter
		}
		header.Set("Retry-After", strconv.Itoa(int((wait+time.Second-1)/time.Second)))
	}
	return status
}
