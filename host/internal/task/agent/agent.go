// Package agent is the loop: look at the pages, ask the model, run its calls, and tell it what happened.
// It knows no transport, only pages, a model and a person.
package agent

import (
	"cmp"
	"context"
	"errors"
	"time"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/gate"
	"plingside/host/internal/llm/chat"
	"plingside/host/internal/task/bulk"
	"plingside/host/internal/task/planner"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

// After this many calls, and again after as many more, the person is asked whether to go on.
const stepBudget = 25

// Pages is the task's pages, behind the gate.
type Pages interface {
	Observe(ctx context.Context) ([]view.Page, error)
	Invoke(ctx context.Context, call gate.Call) (gate.Result, error)
	Read(ctx context.Context, page string, query protocol.RecordQuery) (gate.Found, error)
	Point(ctx context.Context, page string, point protocol.BoundPoint) (description string, err error)
}

// Bulk runs a capability on many records.
type Bulk interface {
	Act(ctx context.Context, proposal gate.Proposal) (bulk.Result, error)
}

// Person is the conversation with the person.
type Person interface {
	Show(entry *protocol.Entry) error
	Ask(ctx context.Context, question protocol.Question) (protocol.Answer, error)
	// Fill asks for an action's input, and gives nil if the person gave none.
	Fill(ctx context.Context, question protocol.Question) (protocol.Object, error)
	// Recall and Remember keep the agent's memory between the tasks of a conversation.
	Recall(memory any) error
	Remember(memory any) error
	Spend(inputTokens, outputTokens int)
}

// Agent runs one task.
type Agent struct {
	Pages  Pages
	Bulk   Bulk
	Model  chat.Opened
	Person Person

	memory  memory
	pages   []view.Page
	view    view.View
	tools   view.Tools
	offer   offer
	repeats repeats
	series  []*series
	records citable
	// found is what the read tool last gave, and worked is how work on many records last ended.
	found  protocol.Table
	worked []protocol.RowResult
	// errors are those that the last calls brought up on the pages, as a form that came back does.
	errors []string
	steps  int
	// taken holds a small model's steps, with their evidence, for the planner.
	taken []protocol.Step
	// doubts are the planner's about the present call.
	doubts planner.Doubts
}

// Run works on a request until the model answers in words.
func (a *Agent) Run(ctx context.Context, request string) error {
	if err := a.work(ctx, request); !errors.Is(err, errDeclined) {
		return err
	}
	return nil
}

func (a *Agent) work(ctx context.Context, request string) error {
	if err := a.memory.recall(a.Person); err != nil {
		return err
	}
	if err := a.observe(ctx); err != nil {
		return err
	}
	earlier := a.memory.lastExchange()
	a.memory.addRequest(request, a.view, time.Now())
	a.offer.request = request
	if a.Model.Small {
		return a.workSmall(ctx, request, earlier)
	}
	for {
		reply, err := a.reply(ctx)
		if err != nil || len(reply.Calls) == 0 {
			return err
		}
		if err := a.act(ctx, reply.Calls); err != nil {
			return err
		}
	}
}

// act runs the calls of the last turn, and looks at the pages again.
func (a *Agent) act(ctx context.Context, calls []chat.Call) error {
	if err := a.runCalls(ctx, calls); err != nil {
		return err
	}
	if a.repeats.stuck() {
		return problem.New("repeating", "Check the page. To go on, say it another way or choose a stronger model.",
			"The model kept repeating itself, so the task was ended.")
	}
	before := a.pages
	if err := a.observe(ctx); err != nil {
		return err
	}
	a.errors = view.Errors(a.pages, before)
	a.memory.addView(a.view)
	return nil
}

func (a *Agent) observe(ctx context.Context) (err error) {
	if a.pages, err = a.Pages.Observe(ctx); err != nil {
		return err
	}
	a.tools = a.memory.Names.ToolsOf(a.pages, a.tools)
	a.view = view.Of(a.pages)
	for _, page := range a.pages {
		a.records.note(page.Key, page.Snapshot.Context.RecordIDs, page.Records)
	}
	return nil
}

// runCalls runs a reply's calls in order, and stops at the first that fails.
func (a *Agent) runCalls(ctx context.Context, calls []chat.Call) error {
	a.repeats.beginReply(a.view)
	goOn := true
	var ended error
	for i, call := range calls {
		result := "Not run, because an earlier call did not succeed."
		var err error
		if goOn {
			if err := a.takeStep(ctx); err != nil {
				return err
			}
			if result, goOn, err = a.runCall(ctx, call, i == len(calls)-1); err != nil && result == "" {
				return err
			}
		}
		// A step that ran is remembered even if it ends the task, or the next task would run it again.
		a.memory.addResult(call, result, goOn)
		if errors.Is(err, errDeclined) {
			ended, err = err, nil
		}
		if err := errors.Join(err, a.Person.Remember(a.memory)); err != nil {
			return err
		}
	}
	return cmp.Or(ended, ctx.Err())
}

func (a *Agent) takeStep(ctx context.Context) error {
	if a.steps > 0 && a.steps%stepBudget == 0 {
		answer, err := a.Person.Ask(ctx, protocol.Question{Kind: protocol.AskContinue, Steps: a.steps})
		if err != nil {
			return err
		}
		if answer != protocol.AnswerYes {
			return problem.New(protocol.CodeStepBudget, "Send another message to go on.", "The task was ended after %d steps.", a.steps)
		}
	}
	a.steps++
	return ctx.Err()
}
