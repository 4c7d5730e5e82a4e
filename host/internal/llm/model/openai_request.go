package model

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/llm/chat"
)

const (
	// localOutputTokens ends a small model that has begun to repeat itself.
	localOutputTokens = 2048
	// localTemperature replaces the engines' 0.8, which suits stories better than record ids.
	localTemperature = 0.2
)

// unsignedCall is Google's mark for a call that Gemini did not write, as after a change of model.
var unsignedCall = json.RawMessage(`{"google":{"thought_signature":"skip_thought_signature_validator"}}`)

// mend changes what the client wrote into what the server needs.
func (m openaiModel) mend(body object, request chat.Request) error {
	body.set("stream", true)
	body.set("stream_options", map[string]bool{"include_usage": true})
	m.tune(body, request)
	if request.Schema != nil {
		body.set("response_format", map[string]any{"type": "json_schema", "json_schema": map[string]any{"name": "reply", "schema": request.Schema}})
	}
	if m.isGemini() && len(request.Tools) > 0 {
		body.set("tools", geminiTools(request.Tools))
	}
	return m.returnReasoning(body, request.Messages)
}

func (m openaiModel) tune(body object, request chat.Request) {
	local := m.Preset.Local
	delete(body, "temperature")
	switch {
	case m.Temperature != nil:
		body.set("temperature", m.Temperature)
	case request.Schema != nil:
		body.set("temperature", 0)
	case local:
		body.set("temperature", localTemperature)
	}
	limit, field := m.outputLimit(request, 0), "max_tokens"
	if local {
		limit = m.outputLimit(request, localOutputTokens)
	}
	if m.Preset.ID == Azure || m.url("").Host == openaiHost {
		field = "max_completion_tokens"
	}
	if limit > 0 {
		body.set(field, limit)
	}
	// On a laptop, thinking turns a step of two seconds into one of a minute.
	switch m.engine.name {
	case LlamaCpp:
		body.set("chat_template_kwargs", map[string]bool{"enable_thinking": false})
	case Ollama:
		body.set("reasoning_effort", "none")
	}
}

// returnReasoning puts back what the client has no field for. Gemini and DeepSeek answer 400 without it.
func (m openaiModel) returnReasoning(body object, history []chat.Message) error {
	if m.Preset.ID != Gemini && !slices.ContainsFunc(history, hasReasoning) {
		return nil
	}
	var messages []object
	if err := json.Unmarshal(body["messages"], &messages); err != nil {
		return err
	}
	turns := messages[len(messages)-len(history):]
	for i, message := range history {
		kept := m.reasoningOf(message)
		maps.Copy(turns[i], kept.Fields)
		if len(message.Calls) == 0 {
			continue
		}
		var calls []object
		if err := json.Unmarshal(turns[i]["tool_calls"], &calls); err != nil {
			return err
		}
		for j, extra := range kept.Calls[:min(len(kept.Calls), len(calls))] {
			if present(extra) {
				calls[j]["extra_content"] = extra
			}
		}
		if m.Preset.ID == Gemini && calls[0]["extra_content"] == nil {
			calls[0]["extra_content"] = unsignedCall
		}
		turns[i].set("tool_calls", calls)
	}
	body.set("messages", messages)
	return nil
}

func (e Endpoint) isGemini() bool {
	return e.Preset.ID == Gemini || strings.Contains(strings.ToLower(e.Model), "gemini")
}

// geminiTools leaves out the schema of a tool without arguments, since Gemini refuses an object with no properties.
func geminiTools(offered []chat.Tool) []any {
	var converted []any
	for _, tool := range offered {
		function := map[string]any{"name": tool.Name, "description": tool.Description}
		if !jsontext.IsEmpty(jsontext.Get(tool.Schema, "properties")) {
			function["parameters"] = tool.Schema
		}
		converted = append(converted, map[string]any{"type": "function", "function": function})
	}
	return converted
}
