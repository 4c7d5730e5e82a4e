// Package prompted gives tools to a model that has none of its own. They are described in the prompt,
// and a JSON Schema holds the reply to legal calls or an answer.
package prompted

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"strings"

	"plingside/host/internal/chat"
)

// Constrained gives a reply whose text follows the schema. The request has no tools.
type Constrained func(ctx context.Context, request chat.Request, schema json.RawMessage, onText func(string)) (chat.Reply, error)

// New gives a model that takes tools.
func New(complete Constrained) chat.Model { return model{complete} }

type model struct{ complete Constrained }

type call struct {
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
}

type turn struct {
	Calls  []call `json:"calls,omitempty"`
	Answer string `json:"answer,omitempty"`
}

func (m model) Reply(ctx context.Context, request chat.Request, onText func(string)) (chat.Reply, error) {
	answer := answerStream{onText: onText}
	reply, err := m.complete(ctx, render(request), replySchema(request.Tools), answer.write)
	if err != nil {
		return chat.Reply{}, err
	}
	var said turn
	if json.Unmarshal([]byte(reply.Text), &said) != nil {
		said = turn{Answer: reply.Text} // The server ignored the schema.
	}
	answer.finish(said.Answer)
	reply.Message = chat.Message{Role: chat.Assistant, Text: said.Answer}
	for _, c := range said.Calls {
		reply.Calls = append(reply.Calls, chat.Call{ID: rand.Text()[:9], Name: c.Name, Arguments: string(c.Arguments)})
	}
	return reply, nil
}

func render(request chat.Request) chat.Request {
	var system strings.Builder
	system.WriteString(request.System + "\n\nTools:\n")
	for _, tool := range request.Tools {
		system.WriteString(tool.Name + ": " + tool.Description + " " + string(tool.Schema) + "\n")
	}
	system.WriteString(`Reply with {"calls":[{"name":"…","arguments":{…}}]} to use tools, or {"answer":"…"} to answer.`)
	rendered := chat.Request{System: system.String()}
	for _, message := range request.Messages {
		next := chat.Message{Role: chat.User, Text: message.Text}
		if message.Role == chat.Assistant {
			said := turn{}
			for _, c := range message.Calls {
				if json.Valid([]byte(c.Arguments)) {
					said.Calls = append(said.Calls, call{c.Name, json.RawMessage(c.Arguments)})
				}
			}
			if said.Calls == nil {
				said.Answer = message.Text
			}
			text, _ := json.Marshal(said)
			next = chat.Message{Role: chat.Assistant, Text: string(text)}
		}
		rendered.Messages = append(rendered.Messages, next)
	}
	return rendered
}

func replySchema(tools []chat.Tool) json.RawMessage {
	const answer = `{"type":"object","properties":{"answer":{"type":"string"}},"required":["answer"]}`
	var calls []string
	for _, tool := range tools {
		calls = append(calls, `{"type":"object","properties":{"name":{"const":"`+tool.Name+`"},"arguments":`+string(tool.Schema)+`},"required":["name","arguments"]}`)
	}
	if calls == nil {
		return json.RawMessage(answer)
	}
	return json.RawMessage(`{"anyOf":[{"type":"object","properties":{"calls":{"type":"array","minItems":1,"maxItems":8,"items":{"anyOf":[` +
		strings.Join(calls, ",") + `]}}},"required":["calls"]},` + answer + `]}`)
}
