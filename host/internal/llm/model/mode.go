package model

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/llm/chat"
)

// Mode is the way that a model is given tools: a value of tool_calls.
type Mode string

// The modes.
const (
	Native   Mode = "native"
	Prompted Mode = "prompted"
	Guided   Mode = "guided"
)

const (
	trialTokens = 64
	// thinkingTrialTokens is for a model that spent the first trial on reasoning.
	thinkingTrialTokens = 1024
	// heldReply is nothing that a model would answer to a greeting unless a grammar held it.
	heldReply = `{"mark":"q7"}`
)

var (
	callTrial = chat.Request{
		Tools: []chat.Tool{{Name: "set_lamp", Description: "Switch the lamp on or off",
			Schema: json.RawMessage(`{"type":"object","properties":{"on":{"type":"boolean"}},"required":["on"]}`)}},
		Messages: []chat.Message{{Role: chat.User, Text: "Switch the lamp on. Use the tool."}},
	}
	schemaTrial = chat.Request{
		Schema:   json.RawMessage(`{"type":"object","properties":{"mark":{"enum":["q7"]}},"required":["mark"],"additionalProperties":false}`),
		Messages: []chat.Message{{Role: chat.User, Text: "Hello."}},
	}
)

func (e Endpoint) choosesMode() bool { return e.ToolCalls == "" || e.ToolCalls == "auto" }

// chooseMode tries a local engine's model, since what an engine says about tools is often untrue.
// Other servers may charge for a trial, so they are taken to have tools until they refuse them.
func (e Endpoint) chooseMode(ctx context.Context, wire chat.Model, engine facts) Mode {
	known := e.lessons()
	switch {
	case e.Preset.ID == Anthropic:
		return Native
	case !e.choosesMode():
		return Mode(e.ToolCalls)
	case engine.name == "" && known.lacksTools.get():
		return Prompted
	case engine.name == "":
		return Native
	}
	select {
	case known.trying <- struct{}{}:
		defer func() { <-known.trying }()
	case <-ctx.Done():
		return Native
	}
	if mode := known.verdicts.get(engine.loaded); mode != "" {
		return mode
	}
	mode, err := tryModes(ctx, wire, engine.small())
	if err == nil {
		known.verdicts.set(engine.loaded, mode)
	}
	return mode
}

// tryModes gives its best guess along with an error, which means that the server gave no verdict.
func tryModes(ctx context.Context, wire chat.Model, small bool) (Mode, error) {
	if small {
		if reply, err := attempt(ctx, wire, schemaTrial); err != nil || jsontext.Equal([]byte(reply.Text), []byte(heldReply)) {
			return Guided, err
		}
	}
	reply, err := attempt(ctx, wire, callTrial)
	proper := func(call chat.Call) bool {
		return call.Name == callTrial.Tools[0].Name && jsontext.Get([]byte(call.Arguments), "on") != nil
	}
	if err != nil || slices.ContainsFunc(reply.Calls, proper) {
		return Native, err
	}
	return Prompted, nil
}

// attempt gives an empty reply where the server refused the trial or the model rambled.
func attempt(ctx context.Context, wire chat.Model, trial chat.Request) (reply chat.Reply, err error) {
	for _, trial.MaxTokens = range []int{trialTokens, thinkingTrialTokens} {
		spoke := false
		if reply, err = wire.Reply(ctx, trial, func(string) { spoke = true }); spoke || !errors.Is(err, errTooLong) {
			break
		}
	}
	if errors.Is(err, errTooLong) || problem.Is(err, "model_no_tools") || problem.Is(err, "model_refused") {
		return chat.Reply{}, nil
	}
	return reply, err
}

// nativeFirst turns to prompted tools, for good, when the server refuses its own as unsupported.
type nativeFirst struct {
	native, prompted chat.Model
	known            *lessons
}

func (m nativeFirst) Reply(ctx context.Context, request chat.Request, onText func(string)) (chat.Reply, error) {
	if !m.known.lacksTools.get() {
		reply, err := m.native.Reply(ctx, request, onText)
		if !problem.Is(err, "model_no_tools") {
			return reply, err
		}
		m.known.lacksTools.set(true)
	}
	m.known.mode.set(Prompted)
	return m.prompted.Reply(ctx, request, onText)
}
