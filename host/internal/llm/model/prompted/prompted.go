// Package prompted gives tools to a model that has none of its own. They are described in the prompt,
// and a JSON Schema holds the reply to legal calls or an answer.
package prompted

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/llm/chat"
	"plingside/host/internal/llm/model/grammar"
	"plingside/protocol"
)

const format = `Reply in JSON: {"calls":[{"name":"…","arguments":{…}}]} to use tools, or {"answer":"…"} to speak to the user.` +
	` Give null for a required value that nobody gave.`

// New gives a model that takes tools.
func New(plain chat.Model) chat.Model { return model{plain} }

type model struct{ plain chat.Model }

type turn struct {
	Calls  []grammar.Call `json:"calls,omitempty"`
	Answer string         `json:"answer,omitempty"`
}

func (m model) Reply(ctx context.Context, request chat.Request, onText func(string)) (chat.Reply, error) {
	if request.Schema != nil {
		return m.plain.Reply(ctx, request, onText)
	}
	answer, rendered := answerStream{onText: onText}, render(request)
	rendered.Schema, rendered.MaxTokens = replySchema(request.Tools), request.MaxTokens
	reply, err := m.plain.Reply(ctx, rendered, answer.write)
	if err != nil {
		return chat.Reply{}, err
	}
	said, held := turnIn(reply.Text)
	if !held { // The server ignored the schema.
		said = turn{Answer: cmp.Or(answer.shown, reply.Text)}
	}
	answer.finish(said.Answer)
	reply.Message = chat.Message{Role: chat.Assistant, Text: said.Answer}
	for _, call := range said.Calls {
		reply.Calls = append(reply.Calls, chat.Call{ID: rand.Text()[:9], Name: call.Name, Arguments: given(call, request.Tools)})
	}
	return reply, nil
}

// turnIn reads a reply in the format, which a model that no grammar holds may put in a fence.
func turnIn(text string) (said turn, held bool) {
	data := []byte(strings.TrimPrefix(strings.Trim(text, "` \r\n"), "json"))
	return said, json.Unmarshal(data, &said) == nil && (said.Calls != nil || jsontext.Get(data, "answer") != nil)
}

// given leaves out the nulls that stand for values which nobody gave, and keeps those that the tool takes.
func given(call grammar.Call, tools []chat.Tool) string {
	var properties json.RawMessage
	if at := slices.IndexFunc(tools, func(tool chat.Tool) bool { return tool.Name == call.Name }); at >= 0 {
		properties = jsontext.Get(tools[at].Schema, "properties")
	}
	var kept jsontext.Builder
	for key, value := range protocol.Object(jsontext.String(call.Arguments)).All() {
		if string(value) != "null" || grammar.TakesNull(jsontext.Get(properties, key)) {
			kept.Set(key, value)
		}
	}
	return string(kept.JSON())
}

// render depends on nothing but the request, so one that extends the last still does.
func render(request chat.Request) chat.Request {
	lines := []string{request.System, "", "Tools:"}
	for _, tool := range request.Tools {
		described := new(jsontext.Builder).Set("name", tool.Name).Set("description", tool.Description).Set("parameters", tool.Schema)
		lines = append(lines, grammar.Inert(described.JSON()))
	}
	var messages []chat.Message
	for _, message := range request.Messages {
		next := chat.Message{Role: chat.User, Text: message.Text}
		switch message.Role {
		case chat.Assistant:
			next = chat.Message{Role: chat.Assistant, Text: grammar.Inert(jsontext.Of(turnOf(message)))}
		case chat.Result:
			next.Text = "Result of your call: " + message.Text
		}
		// Many templates refuse two turns in a row from one side.
		if last := len(messages) - 1; last >= 0 && messages[last].Role == next.Role {
			messages[last].Text += "\n\n" + next.Text
		} else {
			messages = append(messages, next)
		}
	}
	return chat.Request{System: strings.Join(append(lines, "", format), "\n"), Messages: messages}
}

func turnOf(message chat.Message) turn {
	if len(message.Calls) == 0 {
		return turn{Answer: message.Text}
	}
	var said turn
	for _, call := range message.Calls {
		if !json.Valid([]byte(call.Arguments)) {
			call.Arguments = "{}"
		}
		said.Calls = append(said.Calls, grammar.Call{Name: call.Name, Arguments: json.RawMessage(call.Arguments)})
	}
	return said
}

func replySchema(tools []chat.Tool) json.RawMessage {
	answer := grammar.Object(json.RawMessage(`{"answer":{"type":"string"}}`))
	if len(tools) == 0 {
		return answer
	}
	calls := grammar.Object(jsontext.Of(map[string]any{"calls": grammar.Calls(tools)}))
	return jsontext.Of(map[string]any{"anyOf": []any{calls, answer}})
}
