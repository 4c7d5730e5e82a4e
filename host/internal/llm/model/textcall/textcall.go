// Package textcall keeps tool calls that a model wrote as text, and results that it made up, out of its answers.
package textcall

import (
	"context"
	"crypto/rand"
	"strings"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/llm/chat"
)

// Guard makes real calls of those that first writes as text. After a broken call or a made-up result it asks second, once.
func Guard(first, second chat.Model) chat.Model { return guard{first, second} }

type guard struct{ first, second chat.Model }

func (g guard) Reply(ctx context.Context, request chat.Request, onText func(string)) (chat.Reply, error) {
	if request.Schema != nil {
		return g.first.Reply(ctx, request, onText)
	}
	out := &screen{onText: onText, reader: reader{request}}
	spoilt, usable, err := out.ask(ctx, g.first, request)
	if err != nil || usable {
		return spoilt, err
	}
	reply, usable, err := out.ask(ctx, g.second, request)
	if problem.Is(err, "model_refused") || err == nil && !usable {
		reply.Message, err = chat.Message{}, problem.New("model_bad_reply", "Send the message again, or choose a model that can call tools.",
			"The model wrote a broken tool call or made up a tool's result, so none of it was shown or run.")
	}
	reply.InputTokens += spoilt.InputTokens
	reply.OutputTokens += spoilt.OutputTokens
	return reply, err
}

// screen passes text on until it may be a call, and holds the rest until the reply's end shows what it is.
type screen struct {
	reader
	onText func(string)
	shown  strings.Builder
	held   string
	// suspect means that held has the start of a call or a result.
	suspect bool
}

func (s *screen) ask(ctx context.Context, model chat.Model, request chat.Request) (reply chat.Reply, usable bool, err error) {
	before := s.shown.Len()
	s.held, s.suspect = "", false
	if reply, err = model.Reply(ctx, request, s.write); err != nil {
		return reply, false, err
	}
	passed := s.shown.Len() - before
	found := s.read(reply.Text)
	s.show(found.answer[min(passed, len(found.answer)):])
	reply.Text = s.shown.String()
	if len(reply.Calls) > 0 {
		return reply, true, nil
	}
	for _, call := range found.calls {
		call.ID = rand.Text()[:9]
		reply.Calls = append(reply.Calls, call)
	}
	return reply, !found.spoilt, nil
}

func (s *screen) write(delta string) {
	if s.suspect {
		return
	}
	s.held += delta
	safe := len(s.held)
	if at := undecided.FindStringIndex(s.held); at != nil {
		safe = at[0]
	}
	if at := opening.FindStringIndex(s.held); at != nil {
		safe, s.suspect = min(safe, at[0]), true
	} else if s.shown.Len() == 0 && s.mayBeCode(s.held) {
		return
	}
	s.show(s.held[:safe])
	s.held = s.held[safe:]
}

func (s *screen) show(text string) {
	s.shown.WriteString(text)
	if text != "" && s.onText != nil {
		s.onText(text)
	}
}
