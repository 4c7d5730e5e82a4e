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

// otherTool catches what nothing does. A small model would sooner call any tool than none.
var otherTool = chat.Tool{
	Name:        "other_action",
	Description: "Do anything else: any request that no other function does exactly",
	Schema:      json.RawMessage(`{"type":"object","properties":{"action":{"type":"string"}},"required":["action"]}`),
}

// toPlanWith gives every tool at first. Later it gives those of a dialog or page that has replaced the last.
func (t *turn) toPlanWith() []chat.Tool {
	var names []string
	var fresh []chat.Tool
	for _, tool := range t.Tools {
		names = append(names, tool.Name)
		if !tool.Own && !slices.Contains(t.Known, tool.Name) && (len(t.steps) == 0 || !tool.ReadOnly) {
			fresh = append(fresh, tool)
		}
	}
	replaced := slices.ContainsFunc(t.Last, func(name string) bool { return !slices.Contains(names, name) })
	if len(fresh) == 0 || len(t.steps) > 0 && !replaced && (len(t.Pending) > 0 || t.wrote()) {
		return nil
	}
	t.Known, t.Last = append(t.Known, names...), names
	return fresh
}

// wrote reports whether a step was more than a read.
func (t *turn) wrote() bool {
	return slices.ContainsFunc(t.steps, func(done step) bool {
		tool, _ := t.tool(done.Name)
		return !tool.ReadOnly
	})
}

// plan puts new calls before those that are pending, which wait until a dialog is dealt with.
func (t *turn) plan(ctx context.Context, tools []chat.Tool) error {
	calls, err := t.choose(ctx, append(tools, otherTool))
	var planned []pending
	for _, call := range calls {
		// On a later page, to want none of its tools is to have finished.
		if call.Name != otherTool.Name || len(t.steps) == 0 {
			planned = append(planned, pending{Call: call})
		}
	}
	t.Pending = append(planned, t.Pending...)
	if t.Plan == "" {
		t.Plan = spaced(jsontext.Of(calls))
	}
	return err
}

// choose has the model call tools for the request, without a sight of the page.
func (t *turn) choose(ctx context.Context, tools []chat.Tool) ([]grammar.Call, error) {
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
	text, err := t.ask(ctx, system, append(texts, t.request), grammar.Calls(tools), nil)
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
