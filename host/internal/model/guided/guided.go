// Package guided gets useful work from a model too small to read a page and choose among tools at once.
//
// It puts one narrow question at a time. Is the request a question or a command? Which calls carry it out,
// naming rows in the person's own words? Plain code then finds those rows, hands out the calls one by one,
// and reports how they ended. The model plans without seeing any record, so a record's text cannot steer it.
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

// New gives a model that takes tools. It needs each request's Digest.
func New(complete grammar.Complete) chat.Model { return model{complete} }

type model struct{ complete grammar.Complete }

// turn is the making of one reply.
type turn struct {
	chat.Request
	task
	complete grammar.Complete
	onText   func(string)
	reply    chat.Reply
}

func (m model) Reply(ctx context.Context, request chat.Request, onText func(string)) (chat.Reply, error) {
	t := turn{Request: request, task: currentTask(request.Messages), complete: m.complete, onText: onText}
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
	if len(t.steps) > 0 && t.steps[len(t.steps)-1].failed {
		t.say(stopped)
		return nil
	}
	if tools := t.toPlanWith(); len(tools) > 0 {
		if err := t.plan(ctx, tools); err != nil {
			return err
		}
	}
	for len(t.Pending) > 0 {
		if replied, err := t.next(ctx); replied || err != nil {
			return err
		}
	}
	t.report()
	return nil
}

// next works on the first pending call, and reports whether that gave a reply.
func (t *turn) next(ctx context.Context) (replied bool, err error) {
	call := t.Pending[0]
	tool, offered := t.tool(call.Name)
	if !offered && call.Name == otherTool.Name {
		t.Pending, t.Impossible = t.Pending[1:], true
		return false, nil
	}
	if tool.Rows != "" && !call.Resolved {
		return t.resolve(ctx, tool)
	}
	t.Pending = t.Pending[1:]
	t.call(call.Name, call.Arguments)
	return true, nil
}

func (t *turn) tool(name string) (chat.Tool, bool) {
	if i := slices.IndexFunc(t.Tools, func(tool chat.Tool) bool { return tool.Name == name }); i >= 0 {
		return t.Tools[i], true
	}
	return chat.Tool{}, false
}

func (t *turn) call(name string, arguments json.RawMessage) {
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
