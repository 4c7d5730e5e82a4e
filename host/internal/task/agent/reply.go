package agent

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/llm/chat"
	"plingside/protocol"
)

// Each showing is stored first, so a fast stream is shown in batches.
const showEvery = 40 * time.Millisecond

// reply asks the model, and streams its words to the person.
func (a *Agent) reply(ctx context.Context) (chat.Reply, error) {
	stream := startStream(a.Person)
	reply, err := a.send(ctx, stream.add)
	entry := stream.end()
	a.Person.Spend(reply.InputTokens, reply.OutputTokens)
	if err == nil {
		entry.Text = reply.Text
	}
	entry.Text = strings.TrimSpace(entry.Text)
	if entry.Text != "" || entry.Seq != 0 {
		entry.Unfinished = len(reply.Calls) == 0 && len(a.errors) > 0
		entry.Citations = a.records.in(entry.Text, a.pages)
		err = errors.Join(err, a.Person.Show(&entry))
	} else if err == nil && len(reply.Calls) == 0 && a.steps == 0 {
		err = problem.New("model_silent", "Send the message again, or choose another model.", "The model gave an empty reply.")
	}
	// After a failure nothing is remembered, so that sending the request again does not put it twice.
	if err != nil || entry.Text == "" && len(reply.Calls) == 0 {
		return reply, err
	}
	reply.Role = chat.Assistant
	a.memory.add(reply.Message)
	return reply, a.Person.Remember(a.memory)
}

// stream shows an answer as it grows.
type stream struct {
	mu    sync.Mutex
	text  strings.Builder
	grown chan struct{}
	ended chan struct{}
	shown chan protocol.Entry
}

func startStream(person Person) *stream {
	s := &stream{grown: make(chan struct{}, 1), ended: make(chan struct{}), shown: make(chan protocol.Entry)}
	go func() {
		entry := protocol.Entry{Kind: protocol.EntryAnswer, Streaming: true}
		for range s.grown {
			if entry.Text = s.soFar(); strings.TrimSpace(entry.Text) != "" {
				_ = person.Show(&entry) // A failure shows itself when the whole answer is stored.
			}
			select {
			case <-time.After(showEvery):
			case <-s.ended:
			}
		}
		s.shown <- entry
	}()
	return s
}

func (s *stream) soFar() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()
}

func (s *stream) add(delta string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.text.WriteString(delta)
	select {
	case s.grown <- struct{}{}:
	default:
	}
}

// end gives the entry with all the text that arrived.
func (s *stream) end() protocol.Entry {
	close(s.grown)
	close(s.ended)
	entry := <-s.shown
	entry.Streaming = false
	return entry
}
