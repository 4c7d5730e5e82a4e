package model

import (
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"strings"
)

type openaiChunk struct {
	Choices []struct {
		Delta        *openaiDelta `json:"delta"`
		Message      *openaiDelta `json:"message"`
		FinishReason string       `json:"finish_reason"`
	} `json:"choices"`
	Usage *openaiUsage `json:"usage"`
}

type openaiUsage struct {
	PromptTokens     int `json:"prompt_tokens"`
	CompletionTokens int `json:"completion_tokens"`
}

type openaiDelta struct {
	// Content is text, or a list of parts.
	Content          any              `json:"content"`
	Refusal          string           `json:"refusal"`
	ToolCalls        []callDelta      `json:"tool_calls"`
	ReasoningContent string           `json:"reasoning_content"`
	ReasoningDetails []map[string]any `json:"reasoning_details"`
	ExtraContent     json.RawMessage  `json:"extra_content"`
}

// openaiStream gathers a reply from its chunks.
type openaiStream struct {
	answer
	calls   callList
	thought strings.Builder
	details []map[string]any
	extra   json.RawMessage
	usage   openaiUsage
	finish  string
	// window is the size of the context, where an engine has said it.
	window int
	// chosen means that some chunk had a choice, and ended that the server marked the reply's end.
	chosen, ended bool
}

func (s *openaiStream) read(body io.Reader, alive func()) error {
	err := readEvents(body, func(data []byte) error {
		alive()
		return s.add(data)
	})
	switch {
	case err != nil:
		return err
	case s.finish == "length" && s.window > 0 && s.usage.PromptTokens+s.usage.CompletionTokens >= s.window:
		return errNoRoom
	case s.finish == "length":
		return errTooLong
	case s.finish == "content_filter":
		return errFiltered
	case !s.chosen:
		return errNotAPI
	case s.finish == "error" || s.finish == "insufficient_system_resource" || s.finish == "abort":
		return errCutShort
	case s.finish == "" && (!s.ended || !s.calls.whole()):
		return errCutShort
	}
	s.flush()
	return nil
}

func (s *openaiStream) add(data []byte) error {
	if string(data) == "[DONE]" {
		s.ended = true
		return errDone
	}
	var chunk openaiChunk
	if json.Unmarshal(data, &chunk) != nil {
		return errNotAPI
	}
	s.usage = *cmp.Or(chunk.Usage, &s.usage)
	if len(chunk.Choices) == 0 {
		return nil
	}
	choice := chunk.Choices[0]
	s.chosen, s.finish = true, cmp.Or(choice.FinishReason, s.finish)
	s.ended = choice.Delta == nil && choice.Message != nil
	delta := cmp.Or(choice.Delta, choice.Message, &openaiDelta{})
	s.write(contentText(delta.Content) + delta.Refusal)
	for _, call := range delta.ToolCalls {
		s.calls.add(call)
	}
	s.thought.WriteString(delta.ReasoningContent)
	for _, detail := range delta.ReasoningDetails {
		s.addDetail(detail)
	}
	if present(delta.ExtraContent) {
		s.extra = delta.ExtraContent
	}
	return nil
}

func contentText(content any) string {
	joined := text(content)
	parts, _ := content.([]any)
	for _, part := range parts {
		if part, ok := part.(map[string]any); ok && part["type"] == "text" {
			joined += text(part["text"])
		}
	}
	return joined
}

// addDetail joins OpenRouter's pieces of reasoning, since a signature covers the whole text.
func (s *openaiStream) addDetail(detail map[string]any) {
	if len(s.details) > 0 && detail["type"] == "reasoning.text" {
		if last := s.details[len(s.details)-1]; last["type"] == "reasoning.text" && text(last["signature"]) == "" {
			last["text"] = text(last["text"]) + text(detail["text"])
			if signature := text(detail["signature"]); signature != "" {
				last["signature"] = signature
			}
			return
		}
	}
	s.details = append(s.details, detail)
}

// whole is the reply as the server would have given it without streaming.
func (s *openaiStream) whole() any {
	var calls []any
	for _, call := range s.calls {
		function := map[string]string{"name": call.name, "arguments": cmp.Or(strings.TrimSpace(call.arguments.String()), "{}")}
		calls = append(calls, map[string]any{"id": call.id, "type": "function", "function": function})
	}
	message := map[string]any{"role": "assistant", "content": s.text.String(), "tool_calls": calls}
	return map[string]any{"choices": []any{map[string]any{"message": message}}, "usage": s.usage}
}

func (s *openaiStream) opaque(identity string) json.RawMessage {
	kept := reasoning{Version: reasoningVersion, For: identity, Fields: object{}}
	if s.thought.Len() > 0 {
		kept.Fields.set("reasoning_content", s.thought.String())
	}
	if s.details != nil {
		kept.Fields.set("reasoning_details", s.details)
	}
	if s.extra != nil {
		kept.Fields["extra_content"] = s.extra
	}
	for _, call := range s.calls {
		kept.Calls = append(kept.Calls, call.extra)
	}
	if len(kept.Fields) == 0 && !slices.ContainsFunc(kept.Calls, present) {
		return nil
	}
	return encode(kept)
}
