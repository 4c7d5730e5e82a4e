package model

import (
	"context"
	"encoding/json"
	"io"
	"strings"

	"github.com/tmc/langchaingo/llms"
	"github.com/tmc/langchaingo/llms/anthropic"

	"plingside/host/internal/chat"
)

// anthropicOutputTokens is the limit that Anthropic's API demands of every request.
const anthropicOutputTokens = 8192

// anthropicModel is any server that speaks the Messages API.
type anthropicModel struct{ Endpoint }

func (m anthropicModel) Reply(ctx context.Context, request chat.Request, onText func(string)) (chat.Reply, error) {
	stream := &anthropicStream{}
	mender := &doer{complete: func(ctx context.Context, body object) (any, error) {
		if err := m.mend(body); err != nil {
			return nil, err
		}
		err := m.send(ctx, exchange{
			url:  m.url("messages"),
			body: encode(body),
			once: func() bool { return stream.answer.started() },
			read: func(events io.Reader, alive func()) error {
				stream = &anthropicStream{answer: answer{onText: onText}}
				return stream.read(events, alive)
			},
		})
		return stream.whole(), err
	}}
	llm, err := anthropic.New(anthropic.WithToken(placeholderKey), anthropic.WithModel(m.Model), anthropic.WithBaseURL(m.Address), anthropic.WithHTTPClient(mender))
	if err != nil {
		return chat.Reply{}, err
	}
	response, err := llm.GenerateContent(ctx, m.messages(request),
		llms.WithTools(tools(request.Tools)), llms.WithMaxTokens(m.outputLimit(request, anthropicOutputTokens)))
	if err != nil {
		return chat.Reply{}, mender.cause(err)
	}
	reply := chat.Reply{Message: chat.Message{Role: chat.Assistant, Opaque: stream.opaque(m.identity())}}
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
func (m anthropicModel) messages(request chat.Request) []llms.MessageContent {
	var messages []llms.MessageContent
	add := func(role llms.ChatMessageType, parts ...llms.ContentPart) {
		if len(parts) > 0 {
			messages = append(messages, llms.MessageContent{Role: role, Parts: parts})
		}
	}
	add(llms.ChatMessageTypeSystem, textParts(request.System)...)
	for _, message := range request.Messages {
		switch message.Role {
		case chat.User:
			add(llms.ChatMessageTypeHuman, textParts(message.Text)...)
		case chat.Assistant:
			add(llms.ChatMessageTypeAI, m.assistantParts(message)...)
		case chat.Result:
			add(llms.ChatMessageTypeTool, llms.ToolCallResponse{ToolCallID: legalID(message.CallID), Content: message.Text})
		}
	}
	return messages
}

// assistantParts puts thinking back where it stood among the text and the calls.
func (m anthropicModel) assistantParts(message chat.Message) []llms.ContentPart {
	rest := textParts(message.Text)
	for _, call := range message.Calls {
		call.ID = legalID(call.ID)
		rest = append(rest, callParts([]chat.Call{call})...)
	}
	var parts []llms.ContentPart
	for _, kept := range m.reasoningOf(message).Blocks {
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

func legalID(id string) string { return illegalInID.ReplaceAllString(id, "_") }

// mend joins the results of one reply into one turn, and marks the end of the prompt for the cache.
func (m anthropicModel) mend(body object) error {
	body.set("stream", true)
	delete(body, "temperature")
	if m.Temperature != nil {
		body.set("temperature", m.Temperature)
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
