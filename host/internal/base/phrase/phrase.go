// Package phrase keeps a message's values apart from its words, so that a screen can word it in another language.
// The translations are in assistant/words/messages, and a test there fails for a message that has none.
package phrase

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"plingside/protocol"
)

// A page or a model may have chosen a value, which is stored with every entry that holds it.
const mostValueRunes = 1000

var verb = regexp.MustCompile(`%[-+# 0]*\d*(\.\d+)?[a-zA-Z%]`)

// Code gives a format's code: its words, with {0}, {1} and so on in place of its verbs.
func Code(format string) string {
	count := -1
	return verb.ReplaceAllStringFunc(format, func(found string) string {
		if found == "%%" {
			return "%"
		}
		count++
		return "{" + strconv.Itoa(count) + "}"
	})
}

// Errorf is fmt.Errorf, for a message that a person may be shown. An error among its values stays a phrase of its own.
func Errorf(format string, args ...any) error {
	worded := &wordedError{fmt.Errorf(format, args...), protocol.Phrase{Code: Code(format)}}
	for _, found := range verb.FindAllString(format, -1) {
		if index := len(worded.phrase.Values); found != "%%" && index < len(args) {
			worded.phrase.Values = append(worded.phrase.Values, valueOf(found, args[index]))
		}
	}
	return worded
}

func valueOf(verb string, value any) protocol.Phrase {
	if err, isError := value.(error); isError && len(verb) == 2 {
		return Whole(err)
	}
	return protocol.Phrase{Text: cut(fmt.Sprintf(verb, value))}
}

// Whole gives an error's phrase even if it has no values.
func Whole(err error) protocol.Phrase {
	return *cmp.Or(Of(err), &protocol.Phrase{Code: cut(err.Error())})
}

func cut(text string) string { return fmt.Sprintf("%.*s", mostValueRunes, text) }

// Sayf gives a message and its phrase, as steps and rows hold them.
func Sayf(format string, args ...any) (string, *protocol.Phrase) { return Say(Errorf(format, args...)) }

// Say does the same for an error, and says nothing for nil.
func Say(err error) (string, *protocol.Phrase) {
	if err == nil {
		return "", nil
	}
	return err.Error(), Of(err)
}

// Of gives an error's phrase, or nil if it has no values: its message is then its code.
func Of(err error) *protocol.Phrase {
	// What wraps an error may have added words to it.
	if worded, ok := errors.AsType[*wordedError](err); ok && worded.Error() == err.Error() && len(worded.phrase.Values) > 0 {
		return &worded.phrase
	}
	if problem, ok := errors.AsType[*protocol.Problem](err); ok && problem.Message == err.Error() {
		return problem.Phrase
	}
	return nil
}

type wordedError struct {
	error
	phrase protocol.Phrase
}

func (e *wordedError) Unwrap() error { return e.error }
