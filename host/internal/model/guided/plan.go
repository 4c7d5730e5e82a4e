package guided

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"plingside/host/internal/chat"
	"plingside/host/internal/jsontext"
	"plingside/host/internal/model/grammar"
	"plingside/host/internal/problem"
)

// The tags and the spaced JSON are the form that small models' function-calling data has.
const planPrompt = `You are an expert in calling functions. Given a request and a set of functions, make one or more function calls that carry out the request.
If no function does what is asked, say so and refuse.

You have access to the following tools:
<tools>TOOLS</tools>

Reply in this format, with no other text. If no function fits, make the list empty.
<tool_call>[{"name": "function_name", "arguments": {"argument": "value"}}]</tool_call>`

// otherTool catches what nothing does.
var otherTool = chat.Tool{
	Name:        "other_action",
	Description: "Do anything else: any request that no other function does exactly",
	Schema:      json.RawMessage(`{"type":"object","properties":{"action":{"type":"string"}},"required":["action"]}`),
}

func (t *turn) names() (names []string) {
	for _, tool := range t.Tools {
		names = append(names, tool.Name)
	}
	return names
}

func (t *turn) offered() []chat.Tool {
	return append(slices.DeleteFunc(slices.Clone(t.Tools), func(tool chat.Tool) bool { return tool.Own }), otherTool)
}

// plan asks for calls to any tool at first, and later to those of a dialog or page that has opened.
// They go before the pending calls, which wait until a dialog is dealt with.
func (t *turn) plan(ctx context.Context, replaced bool) (err error) {
	if replaced {
		t.Tried = nil
	}
	fresh := t.offered()
	if len(t.steps) > 0 {
		fresh = slices.DeleteFunc(fresh, func(tool chat.Tool) bool {
			a, offered := t.action(tool.Name)
			return !offered || a.ReadOnly || a.button || slices.Contains(t.Known, a.Name)
		})
		if len(fresh) == 0 || len(t.leftOf(t.request)) == 0 || !replaced && (len(t.Pending) > 0 || t.Wrote) {
			if replaced {
				t.Last = t.names()
			}
			return nil
		}
	}
	t.Known, t.Last = append(t.Known, t.names()...), t.names()
	calls, err := t.choose(ctx, t.offered(), fresh)
	if err != nil {
		return err
	}
	accepted := t.accept(calls)
	if len(accepted) == 0 && t.English == "" && hasHan.MatchString(t.request) {
		if t.English, err = t.translate(ctx, t.request); err != nil {
			return err
		}
		accepted = t.accept(calls)
	}
	t.Pending = append(accepted, t.Pending...)
	if t.Plan == "" {
		t.Plan = spaced(jsontext.Of(calls))
	}
	return nil
}

// choose has the model call tools for the request, without a sight of the page. It is told of more tools than it
// may call, which keeps the prompt in the engine's cache.
func (t *turn) choose(ctx context.Context, tools, callable []chat.Tool) ([]grammar.Call, error) {
	var described []any
	for _, tool := range tools {
		function := new(jsontext.Builder).Set("name", tool.Name).Set("description", tool.Description).Set("parameters", parameters(tool))
		described = append(described, new(jsontext.Builder).Set("type", "function").Set("function", function.JSON()).JSON())
	}
	var texts []string
	for _, earlier := range t.earlier {
		if earlier.Plan != "" {
			texts = append(texts, earlier.request, earlier.Plan)
		}
	}
	system := strings.Replace(planPrompt, "TOOLS", spaced(jsontext.Of(described)), 1)
	text, err := t.ask(ctx, system, append(texts, t.request), grammar.Calls(callable), nil)
	if err != nil {
		return nil, err
	}
	var calls, distinct []grammar.Call
	if json.Unmarshal([]byte(text), &calls) != nil {
		return nil, problem.New("model_bad_reply", `Set tool_calls = "native" in config.toml, or use llama.cpp or Ollama.`,
			"The server did not hold the model's reply to the schema that it was given.")
	}
	for _, call := range calls {
		call.Arguments = jsontext.From(call.Arguments).JSON()
		if !slices.ContainsFunc(distinct, func(d grammar.Call) bool { return d.Name == call.Name && jsontext.Equal(d.Arguments, call.Arguments) }) {
			distinct = append(distinct, call)
		}
	}
	return distinct, nil
}

func parameters(tool chat.Tool) json.RawMessage {
	schema := grammar.Plain(tool.Schema)
	if tool.Rows == "" {
		return schema
	}
	properties := jsontext.From(jsontext.Get(schema, "properties")).Set("record", json.RawMessage(`{"type":"string","description":"Its name or id"}`))
	return jsontext.From(schema).Set("properties", properties.JSON()).JSON()
}

// spaced puts a space after each colon and comma of compact JSON.
func spaced(compact []byte) string {
	var text strings.Builder
	quoted, escaped := false, false
	for _, r := range grammar.Inert(compact) {
		text.WriteRune(r)
		switch {
		case escaped:
			escaped = false
		case r == '\\':
			escaped = true
		case r == '"':
			quoted = !quoted
		case !quoted && (r == ':' || r == ','):
			text.WriteByte(' ')
		}
	}
	return text.String()
}
