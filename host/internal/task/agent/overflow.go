package agent

import (
	"context"
	"errors"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/llm/chat"
)

// Halving this often brings the largest budget down to the smallest context.
const mostOverflows = 6

// room is the budget that an overflow has taught.
type room struct {
	Tokens int `json:"tokens"`
	// InPlaceOf is the model's own budget, so that the lesson is not held against the next model.
	InPlaceOf int `json:"inPlaceOf"`
}

func (a *Agent) budget() int {
	if learnt := a.memory.Room; learnt.Tokens > 0 && learnt.InPlaceOf == a.Model.ContextTokens {
		return learnt.Tokens
	}
	return a.Model.ContextTokens
}

func (a *Agent) nextRequest() chat.Request {
	return a.memory.request(a.offer.within(a.tools, a.budget()), a.budget())
}

// send asks the model, and again with less while its context overflows. What was dropped to no avail, and the
// budget that did not help, are not stored, since nothing is after a failure.
func (a *Agent) send(ctx context.Context, onText func(string)) (chat.Reply, error) {
	request := a.nextRequest()
	for overflows := 0; ; overflows++ {
		reply, err := a.Model.Reply(ctx, request, onText)
		overflow, overflowed := errors.AsType[*chat.Overflow](err)
		if !overflowed {
			return reply, err
		}
		sent := estimate(request)
		a.memory.Room = room{sent / 2, a.Model.ContextTokens}
		// The reply needs its share of the window. One that should have sufficed says that the estimate is off.
		if stated := overflow.Window * 3 / 4; stated > 0 && stated < sent {
			a.memory.Room.Tokens = stated
		}
		if request = a.nextRequest(); overflows == mostOverflows || estimate(request) >= sent {
			return reply, problem.New("model_context", "Send a shorter message, use fewer tabs, or choose a model with a larger context.",
				"The message and the page do not fit the model's context, even with the earlier conversation left out.")
		}
	}
}
