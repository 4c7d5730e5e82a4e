package setup

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/llm/chat"
	"plingside/host/internal/llm/model"
	"plingside/protocol"
)

const (
	// noCall is the code of a reply that came, and was not the call that the trial asks for.
	noCall = "model_no_call"
	// IgnoredResult is the code of a trial whose every exchange worked, and whose answer lacks the tool's result.
	IgnoredResult = "model_ignored_result"
	otherModel    = "Choose another model, or another value of tool_calls in config.toml."
)

var trial = chat.Request{
	System: "You operate a lamp through tools.",
	Tools: []chat.Tool{{
		Name:        "set_lamp",
		Description: "Switch the lamp on or off",
		Schema:      json.RawMessage(`{"type":"object","properties":{"on":{"type":"boolean"}},"required":["on"]}`),
	}},
	Messages: []chat.Message{{Role: chat.User, Text: "Switch the lamp on, then tell me the number that it shows."}},
}

// Trial is how far the model in use got with a task of two steps: a call, and an answer from its result.
type Trial struct {
	Model, Address string
	API            model.API
	Mode           model.Mode
	// Steps has the time that each step took. If Err is set, the step after them failed.
	Steps []time.Duration
	Err   error
}

// Test has a choice of model take the trial's first step.
func (m *Models) Test(ctx context.Context, choice protocol.ModelChoice) (protocol.ModelCheck, error) {
	now, found, err := m.reach(ctx, choice)
	if err == nil {
		err = found.requireName()
	}
	if err != nil {
		return protocol.ModelCheck{}, err
	}
	opened := m.open(ctx, now, found)
	started := time.Now()
	if _, err = askForCall(ctx, opened); err != nil && !problem.Is(err, noCall) {
		return protocol.ModelCheck{}, err
	}
	return protocol.ModelCheck{LatencyMs: time.Since(started).Milliseconds(), CallsTools: err == nil}, nil
}

// Try has the model in use take both steps. Its error means that the model could not be opened.
func (m *Models) Try(ctx context.Context) (Trial, error) {
	now, found, err := m.reachInUse(ctx)
	if err != nil {
		return Trial{}, err
	}
	opened := m.open(ctx, now, found)
	result := Trial{Model: found.Model, Address: found.Address}
	var call chat.Message
	started := time.Now()
	if call, result.Err = askForCall(ctx, opened); result.Err == nil {
		result.Steps, started = append(result.Steps, time.Since(started)), time.Now()
		if result.Err = askForAnswer(ctx, opened, call); result.Err == nil {
			result.Steps = append(result.Steps, time.Since(started))
		}
	}
	result.API, result.Mode = found.Way()
	return result, nil
}

func askForCall(ctx context.Context, opened chat.Opened) (chat.Message, error) {
	if opened.Guided {
		reply, err := opened.Reply(ctx, question("Switch the lamp on. Should the lamp be on?", "on", "boolean"), nil)
		if on := string(jsontext.Get([]byte(reply.Text), "on")); err == nil && on != "true" && on != "false" {
			err = problem.New(noCall, "Guided mode needs a server that enforces response_format. "+otherModel, "The reply did not follow its schema.")
		}
		return reply.Message, err
	}
	reply, err := opened.Reply(ctx, trial, nil)
	if err == nil && !slices.ContainsFunc(reply.Calls, func(call chat.Call) bool { return call.Name == trial.Tools[0].Name }) {
		err = problem.New(noCall, otherModel, "The model answered without calling the tool.")
	}
	return reply.Message, err
}

func askForAnswer(ctx context.Context, opened chat.Opened, call chat.Message) error {
	number := strconv.Itoa(100 + rand.N(900))
	result := "The lamp is on, and shows the number " + number + "."
	request := trial
	request.Messages = append(slices.Clone(trial.Messages), call)
	for _, each := range call.Calls {
		request.Messages = append(request.Messages, chat.Message{Role: chat.Result, CallID: each.ID, Text: result})
	}
	if opened.Guided {
		request = question(result+" Which number does the lamp show?", "number", "integer")
	}
	switch reply, err := opened.Reply(ctx, request, nil); {
	case err != nil:
		return err
	case strings.TrimSpace(reply.Text) == "":
		return problem.New("model_bad_reply", otherModel, "The model was given the tool's result, and gave no answer.")
	case !strings.Contains(reply.Text, number):
		return problem.New(IgnoredResult, otherModel, "The model answered, but without the number that the tool's result gave it.")
	}
	return nil
}

// question is what a guided model gets in place of tools.
func question(text, key, kind string) chat.Request {
	return chat.Request{
		System:   "Answer in JSON.",
		Messages: []chat.Message{{Role: chat.User, Text: text}},
		Schema:   fmt.Appendf(nil, `{"type":"object","properties":{%q:{"type":%q}},"required":[%[1]q],"additionalProperties":false}`, key, kind),
	}
}
