package model

import (
	"context"

	"github.com/tmc/langchaingo/llms"
	"github.com/tmc/langchaingo/llms/openai"

	"plingside/host/internal/llm/chat"
)

// openaiModel is any server that speaks Chat Completions.
type openaiModel struct {
	Endpoint
	engine facts
}

func (m openaiModel) Reply(ctx context.Context, request chat.Request, onText func(string)) (chat.Reply, error) {
	var stream *openaiStream
	via := &relay{exchange: func(ctx context.Context, body object) (_ any, err error) {
		if err := m.mend(body, request); err != nil {
			return nil, err
		}
		stream, err = post(ctx, m.Endpoint, m.url("chat/completions"), body, func() *openaiStream {
			return &openaiStream{answer: answer{onText: onText}, window: m.engine.window}
		})
		return stream.whole(), err
	}}
	client, err := openai.New(openai.WithToken(placeholderKey), openai.WithModel(m.Model), openai.WithBaseURL(m.Address), openai.WithHTTPClient(via))
	if err != nil {
		return chat.Reply{}, err
	}
	response, err := via.generate(ctx, client, openaiMessages(request), llms.WithTools(tools(request.Tools)))
	if err != nil {
		return chat.Reply{}, err
	}
	choice := response.Choices[0]
	reply := chat.Reply{Message: chat.Message{Role: chat.Assistant, Text: choice.Content, Opaque: stream.opaque(m.identity())}}
	for _, call := range choice.ToolCalls {
		reply.Calls = append(reply.Calls, chat.Call{ID: call.ID, Name: call.FunctionCall.Name, Arguments: call.FunctionCall.Arguments})
	}
	identify(reply.Calls, request.Messages)
	reply.InputTokens, _ = choice.GenerationInfo["PromptTokens"].(int)
	reply.OutputTokens, _ = choice.GenerationInfo["CompletionTokens"].(int)
	return reply, nil
}

func openaiMessages(request chat.Request) []llms.MessageContent {
	var messages []llms.MessageContent
	if request.System != "" {
		messages = append(messages, llms.TextParts(llms.ChatMessageTypeSystem, request.System))
	}
	for _, message := range request.Messages {
		content := llms.TextParts(llms.ChatMessageTypeHuman, message.Text)
		switch message.Role {
		case chat.Assistant:
			content.Role = llms.ChatMessageTypeAI
			content.Parts = append(content.Parts, callParts(message.Calls)...)
		case chat.Result:
			content.Role = llms.ChatMessageTypeTool
			content.Parts = []llms.ContentPart{llms.ToolCallResponse{ToolCallID: message.CallID, Content: message.Text}}
		}
		messages = append(messages, content)
	}
	return messages
}

func callParts(calls []chat.Call) []llms.ContentPart {
	var parts []llms.ContentPart
	for _, call := range calls {
		function := &llms.FunctionCall{Name: call.Name, Arguments: objectOrEmpty(call.Arguments)}
		parts = append(parts, llms.ToolCall{ID: call.ID, Type: "function", FunctionCall: function})
	}
	return parts
}

func tools(offered []chat.Tool) []llms.Tool {
	var converted []llms.Tool
	for _, tool := range offered {
		function := &llms.FunctionDefinition{Name: tool.Name, Description: tool.Description, Parameters: tool.Schema}
		converted = append(converted, llms.Tool{Type: "function", Function: function})
	}
	return converted
}
