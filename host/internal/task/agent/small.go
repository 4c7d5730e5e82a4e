package agent

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/llm/chat"
	"plingside/host/internal/task/planner"
	"plingside/protocol"
)

// workSmall never shows a small model's own words, which may be invented. The planner answers from the page's data,
// and does the work too if the model is guided or made no call that came to anything.
func (a *Agent) workSmall(ctx context.Context, request string, earlier planner.Exchange) error {
	if !a.Model.Guided {
		if err := a.followCalls(ctx); err != nil {
			return err
		}
	}
	answer, err := a.task(request, earlier).Run(ctx)
	// Only guided mode needs a server that holds a reply to a schema.
	if err != nil && (a.Model.Guided || !problem.Is(err, planner.Unheld)) {
		return err
	}
	entry := protocol.Entry{Kind: protocol.EntryAnswer, Text: answer.Text, Unfinished: answer.Unfinished, Citations: a.records.in(answer.Text, a.pages)}
	a.memory.add(chat.Message{Role: chat.Assistant, Text: answer.Text})
	return errors.Join(a.Person.Show(&entry), a.Person.Remember(a.memory))
}

// followCalls runs the model's own calls until it makes none.
func (a *Agent) followCalls(ctx context.Context) error {
	for {
		reply, err := a.send(ctx, func(string) {})
		a.Person.Spend(reply.InputTokens, reply.OutputTokens)
		if err != nil || len(reply.Calls) == 0 {
			return err
		}
		reply.Text = ""
		if err := a.follow(ctx, reply.Message); err != nil {
			return err
		}
	}
}

// follow remembers calls before it runs them, so that a task that is cut off knows of them.
func (a *Agent) follow(ctx context.Context, calls chat.Message) error {
	calls.Role = chat.Assistant
	a.memory.add(calls)
	if err := a.Person.Remember(a.memory); err != nil {
		return err
	}
	return a.act(ctx, calls.Calls)
}

func (a *Agent) noteStep(step protocol.Step) {
	if a.records.noteStep(step); a.Model.Small {
		a.taken = append(a.taken, step)
	}
}

func (a *Agent) task(request string, earlier planner.Exchange) *planner.Task {
	return &planner.Task{Model: a.Model, Desk: desk{a}, Request: request, Earlier: earlier, Today: time.Now(), Steps: slices.Clone(a.taken)}
}

// desk gives the planner the same way to the pages as any model has.
type desk struct{ agent *Agent }

func (d desk) Scene() planner.Scene {
	return planner.Scene{Tools: d.agent.tools, Pages: d.agent.pages, Found: d.agent.found, Worked: d.agent.worked, Errors: d.agent.errors}
}

func (d desk) Call(ctx context.Context, tool string, arguments json.RawMessage, doubts planner.Doubts) (protocol.Step, error) {
	a, before := d.agent, len(d.agent.taken)
	a.doubts = doubts
	err := a.follow(ctx, chat.Message{Calls: []chat.Call{{ID: "call_" + rand.Text(), Name: tool, Arguments: string(arguments)}}})
	if len(a.taken) == before {
		return protocol.Step{}, err
	}
	return a.taken[before], err
}

func (d desk) Count(ctx context.Context, page string, counting protocol.Selection) protocol.Tally {
	found, _ := d.agent.Pages.Read(ctx, page, protocol.RecordQuery{Selection: counting})
	return found.Tally
}

func (d desk) Spend(inputTokens, outputTokens int) {
	// Warming belongs to no conversation.
	if d.agent.Person != nil {
		d.agent.Person.Spend(inputTokens, outputTokens)
	}
}

func (m *memory) lastExchange() (last planner.Exchange) {
	for _, turn := range m.Turns {
		switch turn.Role {
		case chat.User:
			last = planner.Exchange{Request: turn.Text}
		case chat.Assistant:
			last.Answer = turn.Text
			for _, match := range citation.FindAllStringSubmatch(turn.Text, -1) {
				last.Rows = append(last.Rows, match[1])
			}
			for _, call := range turn.Calls {
				last.Call = call
				if id := jsontext.String(jsontext.Get([]byte(call.Arguments), "record")); id != "" {
					last.Rows = append(last.Rows, id)
				}
			}
		}
	}
	return last
}
