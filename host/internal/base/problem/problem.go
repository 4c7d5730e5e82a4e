// Package problem makes errors that name their cause and their remedy.
package problem

import (
	"errors"
	"fmt"

	"plingside/protocol"
)

// Usage is the code of wrong usage and of bad files or settings. A command exits with 2 for it.
const Usage = "usage"

// New makes a problem from a stable code, a remedy and a cause.
func New(code, hint, format string, args ...any) error {
	return &protocol.Problem{Code: code, Message: fmt.Sprintf(format, args...), Hint: hint}
}

// From gives any error a form fit to show, keeping the code and remedy of a problem that it wraps.
func From(err error) *protocol.Problem {
	shown := protocol.Problem{Code: "internal"}
	if wrapped, ok := errors.AsType[*protocol.Problem](err); ok {
		shown = *wrapped
	}
	shown.Message = err.Error()
	return &shown
}

// Is reports whether err is a problem with this code.
func Is(err error, code string) bool {
	return err != nil && From(err).Code == code
}
