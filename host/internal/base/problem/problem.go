// Package problem makes errors that name their cause and their remedy.
package problem

import (
	"errors"

	"plingside/host/internal/base/phrase"
	"plingside/protocol"
)

// Usage is the code of wrong usage and of bad files or settings. A command exits with 2 for it.
const Usage = "usage"

// New makes a problem from a stable code, a remedy and a cause.
func New(code protocol.ProblemCode, hint, format string, args ...any) error {
	made := &protocol.Problem{Code: string(code), Hint: hint}
	made.Message, made.Phrase = phrase.Sayf(format, args...)
	return made
}

// WithHint gives a problem a remedy that has values in it, in place of the one that it had.
func WithHint(err error, format string, args ...any) error {
	hinted := From(err)
	hinted.Hint, hinted.HintPhrase = phrase.Sayf(format, args...)
	return hinted
}

// From gives any error a form fit to show, keeping the code and remedy of a problem that it wraps.
func From(err error) *protocol.Problem {
	shown := protocol.Problem{Code: string(protocol.CodeInternal)}
	if wrapped, ok := errors.AsType[*protocol.Problem](err); ok {
		shown = *wrapped
	}
	shown.Message, shown.Phrase = phrase.Say(err)
	return &shown
}

// Is reports whether err is a problem with this code.
func Is(err error, code protocol.ProblemCode) bool {
	return err != nil && From(err).Code == string(code)
}

// Whole puts a problem's remedy after its cause, for where there is room for one text.
func Whole(err error) error {
	shown := From(err)
	if shown.Hint == "" {
		return err
	}
	return phrase.Errorf("%w %v", err, &protocol.Problem{Message: shown.Hint, Phrase: shown.HintPhrase})
}
