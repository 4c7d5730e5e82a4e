// Package schema checks input against a page's JSON Schema. As shipped, qri-io/jsonschema fetches
// references, shares state and panics, so it only ever sees a schema that was rebuilt here.
package schema

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"plingside/host/internal/base/phrase"

	"github.com/qri-io/jsonschema"
)

const (
	mostCheckTime = 2 * time.Second
	mostErrors    = 5
)

var (
	token = regexp.MustCompile(`^\{\{p:\w{7}\}\}$`)
	// textChecks holds how the failures of pattern, format, minLength and maxLength begin.
	textChecks = []string{"must match the pattern", "invalid ", "min length", "max length"}
)

// ErrUnusable marks a fault of the schema rather than of the input.
var ErrUnusable = phrase.Errorf("the page's schema for this action cannot be used")

// Clean gives the schema with known keywords alone and no references, fit for a model or a form.
func Clean(raw json.RawMessage) (json.RawMessage, error) {
	clean, err := rebuild(raw, false)
	if err != nil {
		return nil, phrase.Errorf("%w: %w", ErrUnusable, err)
	}
	return clean, nil
}

// Check says what is wrong with the input, if anything. It is safe for concurrent use.
func Check(raw, input json.RawMessage) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = phrase.Errorf("%w: %v", ErrUnusable, cause)
		}
	}()
	loadKeywords()
	var compiled jsonschema.Schema
	guarded, err := rebuild(raw, true)
	if err == nil {
		err = json.Unmarshal(guarded, &compiled)
	}
	if err != nil {
		return phrase.Errorf("%w: %w", ErrUnusable, err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), mostCheckTime)
	defer cancel()
	failures, err := compiled.ValidateBytes(ctx, input)
	failures = slices.DeleteFunc(failures, judgesToken)
	if err != nil || len(failures) == 0 {
		return err
	}
	return explain(failures)
}

// judgesToken holds for a check of a text that stands for a sensitive value, which only the page can make.
func judgesToken(failure jsonschema.KeyError) bool {
	text, _ := failure.InvalidValue.(string)
	return token.MatchString(text) && slices.ContainsFunc(textChecks, func(start string) bool { return strings.HasPrefix(failure.Message, start) })
}

func explain(failures []jsonschema.KeyError) error {
	var causes []string
	for _, failure := range failures {
		cause := strings.Replace(failure.Message, "schema is always false", "is not an accepted input", 1)
		if path := strings.Trim(failure.PropertyPath, "/"); path != "" {
			cause = fmt.Sprintf("%q %s", path, cause)
		}
		causes = append(causes, cause)
	}
	slices.Sort(causes)
	return errors.New(strings.Join(causes[:min(len(causes), mostErrors)], "; "))
}
