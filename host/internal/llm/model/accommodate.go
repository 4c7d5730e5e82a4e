package model

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"plingside/host/internal/llm/chat"
	"plingside/host/internal/llm/model/grammar"
	"plingside/host/internal/llm/model/toolschema"
)

var (
	staleReasoning = regexp.MustCompile(`(?i)signature.{0,20}thinking|thinking.{0,40}(signature|cannot be modified)|encrypted.content|item.{0,80}'reasoning'|'rs_\w+'`)
	aboutFormat    = regexp.MustCompile(`(?i)schema|grammar|response.format|output.(config|format)|structured.output`)
)

// accommodating fits a request to its provider. When a part of it is refused all the same, it gives way on that part and goes on.
type accommodating struct {
	Endpoint
	wire chat.Model
}

func (m accommodating) Reply(ctx context.Context, request chat.Request, onText func(string)) (chat.Reply, error) {
	known, list := m.lessons(), digest(request.Tools)
	concessions := make([]concession, len(request.Tools))
	copy(concessions, known.concessions.get(list))
	onText, spoke := watched(onText)
	for {
		offered := newOffer(request.Tools, m.dialect(), concessions)
		reply, err := m.wire.Reply(ctx, offered.in(request), onText)
		if err == nil {
			known.concessions.set(list, concessions)
			reply.Calls = offered.converted(reply.Calls, toolschema.Fitted.Restore)
			return reply, nil
		}
		switch refusal := refusalIn(err); {
		case *spoke || refusal == "":
			return reply, err
		case staleReasoning.MatchString(refusal) && slices.ContainsFunc(request.Messages, hasReasoning):
			request.Messages = withoutReasoning(request.Messages)
		case request.Schema != nil && aboutFormat.MatchString(refusal):
			request.System = strings.TrimSpace(request.System + "\n\nReply with nothing but JSON that follows this schema: " + grammar.Inert(request.Schema))
			request.Schema = nil
		case offered.concede(concessions, refusal):
			m.Log.WithField("provider", m.Preset.ID).Warn("the provider refused a tool, so it is loosened or left out")
		default:
			return reply, err
		}
	}
}

func hasReasoning(message chat.Message) bool { return present(message.Opaque) }

func withoutReasoning(messages []chat.Message) []chat.Message {
	messages = slices.Clone(messages)
	for i := range messages {
		messages[i].Opaque = nil
	}
	return messages
}
