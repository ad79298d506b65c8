// Package sqlerr is the error that clients see: a MySQL error number and a message in our words.
package sqlerr

import (
	"errors"
	"fmt"
)

// Error is a failure that a client can branch on.
type Error struct {
	Code    Code
	Message string
}

func (e *Error) Error() string { return e.Message }

// New returns an error with MySQL's number for it.
func New(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Unsupported refuses, by name, something that MySQL has and Bourse lacks.
func Unsupported(format string, args ...any) error {
	return New(NotSupported, "Bourse does not support %s", fmt.Sprintf(format, args...))
}

// CodeOf returns the number that err carries, or Unknown.
func CodeOf(err error) Code {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	return Unknown
}
