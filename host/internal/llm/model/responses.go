package model

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"plingside/host/internal/llm/chat"
)

// leastOutputTokens is the lowest limit that the API accepts.
const leastOutputTokens = 16

// responsesModel speaks OpenAI's Responses API. The server stores nothing, so its reasoning comes and goes encrypted.
type responsesModel struct{ Endpoint }

func (m responsesModel) Reply(ctx context.Context, request chat.Request, onText func(string)) (chat.Reply, error) {
	stream, err := post(ctx, m.Endpoint, m.address(), m.body(request), func() *responsesStream { return &responsesStream{answer: answer{onText: onText}} })
	if err != nil {
		return chat.Reply{}, err
	}
	reply := stream.reply(m.identity())
	identify(reply.Calls, request.Messages)
	return reply, nil
}

// address leaves an Azure deployment's own path, since the API is the resource's.
func (m responsesModel) address() *url.URL {
	address := m.url("")
	if m.Preset.ID == Azure {
		address.Path, _, _ = strings.Cut(address.Path, "/deployments/")
	}
	return address.JoinPath("responses")
}

func (m responsesModel) body(request chat.Request) object {
	body := object{}
	body.set("model", m.Model)
	body.set("stream", true)
	body.set("store", false)
	body.set("include", []string{"reasoning.encrypted_content"})
	if request.System != "" {
		body.set("instructions", request.System)
	}
	var input, tools []any
	for _, message := range request.Messages {
		input = append(input, m.input(message)...)
	}
	body.set("input", input)
	for _, tool := range request.Tools {
		// Strict, which is the default here, would make every optional argument a required one.
		tools = append(tools, map[string]any{"type": "function", "name": tool.Name, "description": tool.Description, "parameters": tool.Schema, "strict": false})
	}
	if tools != nil {
		body.set("tools", tools)
	}
	if request.Schema != nil {
		body.set("text", map[string]any{"format": map[string]any{"type": "json_schema", "name": "reply", "schema": request.Schema, "strict": false}})
	}
	if m.Temperature != nil {
		body.set("temperature", m.Temperature)
	}
	if limit := m.outputLimit(request, 0); limit > 0 {
		body.set("max_output_tokens", max(limit, leastOutputTokens))
	}
	return body
}

func (m responsesModel) input(message chat.Message) []any {
	switch message.Role {
	case chat.Assistant:
		return m.output(message)
	case chat.Result:
		return []any{map[string]string{"type": "function_call_output", "call_id": legalID(message.CallID), "output": message.Text}}
	}
	return []any{map[string]string{"role": "user", "content": message.Text}}
}

// output gives an assistant's message back. The API wants reasoning followed by the item that followed it, under its id.
func (m responsesModel) output(message chat.Message) (items []any) {
	var thoughts []any
	add := func(next any) { items, thoughts = append(append(items, thoughts...), next), nil }
	text, calls := message.Text, message.Calls
	for _, kept := range m.reasoningOf(message).Items {
		switch {
		case kept.Type == "reasoning":
			thoughts = append(thoughts, kept)
		case kept.Type == "message" && text != "":
			kept.Role, kept.Status = "assistant", "completed"
			kept.Content = encode([]any{map[string]any{"type": "output_text", "text": text, "annotations": []any{}, "logprobs": []any{}}})
			add(kept)
			text = ""
		case kept.Type == "function_call" && len(calls) > 0:
			add(callItem(kept.ID, calls[0]))
			calls = calls[1:]
		}
	}
	if text != "" {
		items = slices.Insert(items, 0, any(map[string]string{"role": "assistant", "content": text}))
	}
	for _, call := range calls {
		items = append(items, callItem("", call))
	}
	return items
}

func callItem(id string, call chat.Call) item {
	return item{Type: "function_call", ID: id, CallID: legalID(call.ID), Name: call.Name, Arguments: objectOrEmpty(call.Arguments)}
}
