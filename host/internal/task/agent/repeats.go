package agent

import (
	"encoding/json"
	"hash/maphash"
	"slices"

	"plingside/host/internal/gate"
	"plingside/host/internal/task/view"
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

// past is kept for every call of a task, so it holds the verdict and not the evidence.
type past struct {
	attempt
	status protocol.StepStatus
	// once is for a write that a repeat would undo or double.
	once bool
	// reply is the one that made the call, and view is what the model had seen by then.
	reply int
	view  uint64
}

// repeats notices a model that goes round in circles. Calls within one reply are taken as meant.
// A write that has left the page is the gate's concern, which asks the person before it is repeated.
type repeats struct {
	calls []past
	reply int
	view  uint64
	// lastWrite is the last reply that changed the page, after which an earlier call may mean something new.
	lastWrite int
	strikes   int
}

var seed = maphash.MakeSeed()

func (r *repeats) beginReply(seen view.View) {
	r.reply, r.view = r.reply+1, maphash.String(seed, seen.Since(nil))
}

func (r *repeats) note(call attempt, result gate.Result) {
	step := result.Step
	writes := step.Effect != protocol.Read
	r.calls = append(r.calls, past{call, step.Status, writes && slices.ContainsFunc(step.Changes, cannotRepeat), r.reply, r.view})
	if writes && step.Status == protocol.StepDone {
		r.lastWrite = r.reply
	}
}

func (r *repeats) stuck() bool { return r.strikes >= mostStrikes }

// objection says why a call is held back, or nothing if it may run.
func (r *repeats) objection(call attempt) string {
	objection, inVain := "", 0
	for _, earlier := range r.calls {
		if earlier.attempt != call || earlier.reply == r.reply {
			continue
		}
		switch {
		case earlier.status == protocol.StepRefused:
			objection = "Not run: this was refused already. Tell the user."
		case earlier.once && r.lastWrite <= earlier.reply:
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

// cannotRepeat holds for a new row and for a flipped switch.
func cannotRepeat(change protocol.Change) bool {
	flipped := string(change.To) == "true" || string(change.To) == "false"
	return change.Kind == protocol.ChangeAdded || change.Kind == protocol.ChangeUpdated && flipped
}
