// Package guided gets useful work from a model too small to read a page and choose among tools at once.
//
// It puts one narrow question at a time. Is the request a question or a command? Which calls carry it out,
// naming rows in the person's own words? Plain code then holds that plan against the request's words, finds
// the rows, hands out the calls one by one, and reports how they ended.
// The model plans without seeing any record, so a record's text cannot steer it.
package guided

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"slices"

	"plingside/host/internal/chat"
	"plingside/host/internal/jsontext"
	"plingside/host/internal/model/grammar"
)

// New gives a model that takes tools. It knows a page only by a request's Digest.
func New(complete grammar.Complete) chat.Model { return model{complete} }

type model struct{ complete grammar.Complete }

// turn is the making of one reply.
type turn struct {
	Tools  []chat.Tool
	Digest chat.Digest
	task
	actions []action
	// generic are the nouns that many of the tools share.
	generic  []string
	complete grammar.Complete
	onText   func(string)
	reply    chat.Reply
}

func (m model) Reply(ctx context.Context, request chat.Request, onText func(string)) (chat.Reply, error) {
	t := turn{Tools: request.Tools, task: currentTask(request.Messages), complete: m.complete, onText: onText}
	if request.Digest != nil {
		t.Digest = request.Digest()
	}
	t.actions, t.generic = actionsOf(request.Tools)
	if err := t.decide(ctx); err != nil {
		return chat.Reply{}, err
	}
	t.reply.Role, t.reply.Opaque = chat.Assistant, jsontext.Of(stored{version, t.progress})
	return t.reply, nil
}

func (t *turn) decide(ctx context.Context) (err error) {
	if len(t.steps) == 0 {
		if t.Question, err = t.isQuestion(ctx); err != nil {
			return err
		}
	}
	if t.Question {
		return t.answer(ctx)
	}
	replaced := slices.ContainsFunc(t.Last, func(name string) bool { _, offered := t.action(name); return !offered })
	if len(t.steps) > 0 && (t.steps[len(t.steps)-1].failed || len(t.Digest.Errors) > 0 || t.Forwarded && !replaced) {
		t.stop()
		return nil
	}
	t.Forwarded = false
	if err := t.plan(ctx, replaced); err != nil {
		return err
	}
	for {
		if len(t.Pending) == 0 || t.onlyButtonPending() {
			if queued, err := t.supplement(ctx, len(t.Pending) == 0); err != nil {
				return err
			} else if !queued && len(t.Pending) == 0 {
				t.report()
				return nil
			}
		}
		if replied, err := t.next(ctx); replied || err != nil {
			return err
		}
	}
}

func (t *turn) onlyButtonPending() bool {
	a, _ := t.action(t.Pending[0].Name)
	return len(t.Pending) == 1 && a.button && !a.flips
}

// next works on the first pending call, and reports whether that gave a reply.
func (t *turn) next(ctx context.Context) (replied bool, err error) {
	call := t.Pending[0]
	a, _ := t.action(call.Name)
	if a.Rows != "" && !call.Resolved {
		return t.resolve(ctx, a)
	}
	t.Pending = t.Pending[1:]
	if a.button {
		t.Pressed = append(t.Pressed, a.key...)
	}
	if holds, err := t.holdsAlready(ctx, a, call.Arguments); holds || err != nil {
		t.Held = true
		return false, err
	}
	t.Wrote = t.Wrote || !a.ReadOnly
	t.Acted = t.Acted || !a.ReadOnly && !a.field && !a.forward && (!a.button || !a.flips)
	t.call(call.Name, call.Arguments)
	return true, nil
}

// holdsAlready keeps a field from being set to what it holds, and a switch from being flipped the wrong way.
func (t *turn) holdsAlready(ctx context.Context, a action, arguments json.RawMessage) (bool, error) {
	name, value := t.held(a)
	if on, isSwitch := value.(bool); isSwitch && a.button && a.flips {
		wanted, err := t.wantedState(ctx, name)
		return wanted == on, err
	}
	return a.field && value == jsontext.String(jsontext.Get(arguments, a.inputs[0].name)), nil
}

func (t *turn) call(name string, arguments json.RawMessage) {
	t.Before = t.names()
	t.reply.Calls = []chat.Call{{ID: rand.Text()[:9], Name: name, Arguments: string(arguments)}}
}

// ask puts one question to the model. The texts alternate between the user and the model, and end with the user.
func (t *turn) ask(ctx context.Context, system string, texts []string, schema json.RawMessage, onText func(string)) (string, error) {
	request := chat.Request{System: system}
	for i, text := range texts {
		request.Messages = append(request.Messages, chat.Message{Role: []chat.Role{chat.User, chat.Assistant}[i%2], Text: text})
	}
	reply, err := t.complete(ctx, request, schema, onText)
	t.reply.InputTokens += reply.InputTokens
	t.reply.OutputTokens += reply.OutputTokens
	return reply.Text, err
}
