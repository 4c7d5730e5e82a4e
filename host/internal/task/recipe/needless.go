package recipe

import (
	"encoding/json"
	"fmt"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/phrase"
	"plingside/host/internal/gate"
	"plingside/protocol"
)

// memory is what the rows of a file learn for each other.
type memory struct {
	// shows lists, for a step that opens a row, the facts that then name that row.
	shows map[int][]string
	// drafts holds the values that were put into fields, and never sent.
	drafts map[string]bool
}

func newMemory() *memory { return &memory{map[int][]string{}, map[string]bool{}} }

// noteField keeps track of whether the fields that were set since the last write all held their values already.
// A value that an earlier try typed and left there does not count.
func (r *replay) noteField(step protocol.RecipeStep, result gate.Result, wrote bool) {
	drafts := r.trail.drafts
	switch draft := step.Capability + string(r.values.fill(step.Input)); {
	case wrote:
		r.fields, r.Typed = 0, false
		clear(drafts)
	case fillsField(step):
		if r.fields++; !result.HeldAlready || drafts[draft] {
			r.Typed, drafts[draft] = true, true
		}
	case step.Record != nil:
		// Another record brings its own values.
		clear(drafts)
	}
}

// holdsAlready reports whether a step's result is known to hold before it: its row has the values that it gives,
// or it would save fields that held theirs already.
func (r *replay) holdsAlready(step protocol.RecipeStep, row protocol.PageRecord) bool {
	if isRepeatable(step) {
		return false
	} else if step.Input == nil && r.fields > 0 {
		return !r.Typed
	}
	for field, wanted := range protocol.Object(r.values.fill(step.After)).All() {
		if !strings.EqualFold(jsontext.String(jsontext.Get(row.Fields, field)), jsontext.String(wanted)) {
			return false
		}
	}
	return !jsontext.IsEmpty(step.After)
}

// isFlipped reports whether every switch that a step turns over is turned already.
func isFlipped(step protocol.RecipeStep, row protocol.PageRecord) bool {
	for field, was := range step.Before.All() {
		var before, now bool
		if json.Unmarshal(was, &before) != nil || json.Unmarshal(jsontext.Get(row.Fields, field), &now) != nil || before == now {
			return false
		}
	}
	// Anything else that the step does may still be to do.
	for field := range step.After.All() {
		if jsontext.Get(step.Before, field) == nil {
			return false
		}
	}
	return !jsontext.IsEmpty(step.Before) && jsontext.IsEmpty(step.Input) && string(jsontext.Of(step.Expect)) == `["updated"]`
}

// needless names the steps that had nothing to do.
func (r *replay) needless() error {
	if len(r.skipped) == 0 {
		return nil
	}
	return phrase.Errorf("Step %s had nothing to do, since that was so already.", strings.ReplaceAll(strings.Trim(fmt.Sprint(r.skipped), "[]"), " ", ", "))
}
