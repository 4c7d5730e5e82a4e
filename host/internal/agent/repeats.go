package agent

import (
	"encoding/json"
	"hash/maphash"
	"slices"

	"plingside/host/internal/gate"
	"plingside/host/internal/view"
	"plingside/protocol"
)

// The task ends when this many calls have been held back as repeats.
const mostStrikes = 3

// attempt is a call, with its input in one spelling.
type attempt struct{ origin, page, capability, input string }

func attemptOf(origin string, tool view.Tool, input json.RawMessage) attempt {
	var value any
	if json.Unmarshal(input, &value) == nil {
		input, _ = json.Marshal(value)
	}
	return attempt{origin, tool.Page, tool.Capability, string(input)}
}

type past struct {
	attempt
	result gate.Result
	// reply is the one that made the call, and view is what the model had seen by then.
	reply int
	view  uint64
}

// repeats notices a model that goes round in circles. Calls within one reply are taken as meant.
type repeats struct {
	calls   []past
	reply   int
	view    uint64
	strikes int
}

var seed = maphash.MakeSeed()

func (r *repeats) beginReply(seen view.View) {
	r.reply, r.view = r.reply+1, maphash.String(seed, seen.Since(nil))
}

func (r *repeats) note(call attempt, result gate.Result) {
	r.calls = append(r.calls, past{call, result, r.reply, r.view})
}

func (r *repeats) stuck() bool { return r.strikes >= mostStrikes }

// objection says why a call is held back, or nothing if it may run.
func (r *repeats) objection(call attempt) string {
	objection, inVain := "", 0
	for _, earlier := range r.calls {
		step := earlier.result.Step
		// What may have run before a reload may have run all the same.
		if step.Status == protocol.StepUnknown && earlier.origin == call.origin {
			earlier.page = call.page
		}
		if earlier.attempt != call || earlier.reply == r.reply {
			continue
		}
		switch {
		case step.Status == protocol.StepRefused:
			objection = "Not run: this was refused already. Tell the user."
		case step.Status == protocol.StepUnknown:
			objection = "Not run: the same call may have run already. Tell the user to check."
		case step.Effect != protocol.Read && slices.ContainsFunc(step.Changes, cannotRepeat) && !r.wroteSince(earlier):
			objection = "Not run: this is done already, and repeating it would undo or double it. Go on, or answer the user."
		case earlier.view == r.view:
			inVain++
		}
	}
	// Once more is allowed, since a backend may refuse at one moment and agree the next.
	if objection == "" && inVain >= 2 {
		objection = "Not run: you made this same call twice, on the same page. Do something else, or answer the user."
	}
	if objection != "" {
		r.strikes++
	}
	return objection
}

// wroteSince reports whether a later reply changed the page, after which the same call may mean something new.
func (r *repeats) wroteSince(earlier past) bool {
	return slices.ContainsFunc(r.calls, func(later past) bool {
		return later.reply > earlier.reply && later.result.Step.Status == protocol.StepDone && later.result.Step.Effect != protocol.Read
	})
}

// cannotRepeat holds for a new row and for a flipped switch.
func cannotRepeat(change protocol.Change) bool {
	flipped := string(change.To) == "true" || string(change.To) == "false"
	return change.Kind == protocol.ChangeAdded || change.Kind == protocol.ChangeUpdated && flipped
}
