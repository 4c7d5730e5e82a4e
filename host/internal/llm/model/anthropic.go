package model

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/tmc/langchaingo/llms"
	"github.com/tmc/langchaingo/llms/anthropic"

	"plingside/host/internal/llm/chat"
)

// anthropicOutputTokens is the limit that Anthropic's API demands of every request.
const anthropicOutputTokens = 8192

// anthropicModel is any server that speaks the Messages API.
type anthropicModel struct{ Endpoint }

func (m anthropicModel) Reply(ctx context.Context, request chat.Request, onText func(string)) (chat.Reply, error) {
	var stream *anthropicStream
	via := &relay{exchange: func(ctx context.Context, body object) (_ any, err error) {
		if err := m.mend(body, request); err != nil {
			return nil, err
		}
		stream, err = post(ctx, m.Endpoint, m.url("messages"), body, func() *anthropicStream { return &anthropicStream{answer: answer{onText: onText}} })
		return stream.whole(), err
	}}
	client, err := anthropic.New(anthropic.WithToken(placeholderKey), anthropic.WithModel(m.Model), anthropic.WithBaseURL(m.Address), anthropic.WithHTTPClient(via))
	if err != nil {
		return chat.Reply{}, err
	}
	messages, prefix := m.messages(request)
	response, err := via.generate(ctx, client, messages, llms.WithTools(tools(request.Tools)), llms.WithMaxTokens(m.outputLimit(request, anthropicOutputTokens)))
	if err != nil {
		return chat.Reply{}, err
	}
	reply := chat.Reply{Message: chat.Message{Role: chat.Assistant, Opaque: stream.opaque(m.identity(), prefix)}}
	for _, part := range response.AssistantMessage().Parts {
		switch part := part.(type) {
		case llms.TextContent:
			reply.Text += part.Text
		case llms.ToolCall:
			// The client's copy of the arguments has been through float64, which changes long numbers.
			arguments := stream.arguments()[len(reply.Calls)]
			reply.Calls = append(reply.Calls, chat.Call{ID: part.ID, Name: part.FunctionCall.Name, Arguments: arguments})
		}
	}
	identify(reply.Calls, request.Messages)
	reply.InputTokens, reply.OutputTokens = stream.usage.Input+stream.usage.CacheWrite+stream.usage.CacheRead, stream.usage.Output
	return reply, nil
}

// messages leaves out empty text and mends other providers' call ids, both of which the API refuses.
// It also refuses thinking once anything before it has changed, so thinking goes back only behind the prefix
// that it was written for. The prefix that is returned is that of the next reply.
func (m anthropicModel) messages(request chat.Request) (messages []llms.MessageContent, prefix string) {
	prefix = digest(request.System, tools(request.Tools))
	add := func(role llms.ChatMessageType, parts ...llms.ContentPart) {
		if len(parts) > 0 {
			messages = append(messages, llms.MessageContent{Role: role, Parts: parts})
		}
	}
	add(llms.ChatMessageTypeSystem, textParts(request.System)...)
	for _, message := range request.Messages {
		var blocks []block
		if kept := m.reasoningOf(message); kept.Prefix == prefix {
			blocks = kept.Blocks
		}
		prefix = digest(prefix, message.Role, message.Text, message.Calls, message.CallID, blocks)
		switch message.Role {
		case chat.User:
			add(llms.ChatMessageTypeHuman, textParts(message.Text)...)
		case chat.Assistant:
			add(llms.ChatMessageTypeAI, assistantParts(message, blocks)...)
		case chat.Result:
			add(llms.ChatMessageTypeTool, llms.ToolCallResponse{ToolCallID: legalID(message.CallID), Content: message.Text})
		}
	}
	return messages, prefix
}

// assistantParts puts thinking back where it stood among the text and the calls.
func assistantParts(message chat.Message, blocks []block) []llms.ContentPart {
	rest := textParts(message.Text)
	for _, call := range message.Calls {
		call.ID = legalID(call.ID)
		rest = append(rest, callParts([]chat.Call{call})...)
	}
	var parts []llms.ContentPart
	for _, kept := range blocks {
		switch {
		case kept.Type == "thinking":
			parts = append(parts, llms.ThinkingContent{Thinking: kept.Thinking, Signature: kept.Signature})
		case kept.Type == "redacted_thinking":
			parts = append(parts, llms.RedactedThinkingContent{Data: kept.Data})
		case len(rest) > 0:
			parts, rest = append(parts, rest[0]), rest[1:]
		}
	}
	return append(parts, rest...)
}

func textParts(text string) []llms.ContentPart {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	return []llms.ContentPart{llms.TextPart(text)}
}

// mend joins the results of one reply into one turn, and marks the end of the prompt for the cache.
func (m anthropicModel) mend(body object, request chat.Request) error {
	body.set("stream", true)
	delete(body, "temperature")
	if m.Temperature != nil {
		body.set("temperature", m.Temperature)
	}
	if request.Schema != nil {
		body.set("output_config", map[string]any{"format": map[string]any{"type": "json_schema", "schema": request.Schema}})
	}
	type turn struct {
		Role    string   `json:"role"`
		Content []object `json:"content"`
	}
	var written, joined []turn
	if err := json.Unmarshal(body["messages"], &written); err != nil {
		return err
	}
	for _, next := range written {
		if last := len(joined) - 1; last >= 0 && joined[last].Role == next.Role {
			joined[last].Content = append(joined[last].Content, next.Content...)
		} else {
			joined = append(joined, next)
		}
	}
	if len(joined) > 0 {
		content := joined[len(joined)-1].Content
		content[len(content)-1].set("cache_control", map[string]string{"type": "ephemeral"})
	}
	body.set("messages", joined)
	return nil
}
