// Package planner gets useful work from a model too small to read a page and choose among tools at once.
//
// The model gets one narrow question at a time, and a schema holds its reply: what kind of request is this, which
// action fits, which values does it give? Code finds the rows, runs the calls and writes the answer from the page's
// own data. No rule here knows a word of any language or site.
package planner

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"plingside/host/internal/llm/chat"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

// Desk is the agent's side: the pages as they are now, and the one way to act on them.
type Desk interface {
	Scene() Scene
	// Call gives a step with no status if the call was held back.
	Call(ctx context.Context, tool string, arguments json.RawMessage, doubts Doubts) (protocol.Step, error)
	// Count reads a summary that is not shown, and gives nothing if it cannot be made.
	Count(ctx context.Context, page string, counting protocol.Selection) protocol.Tally
	Spend(inputTokens, outputTokens int)
}

// Doubts are what makes a write need the person's yes.
type Doubts struct {
	// Rows, above 0, makes the call the first for that many rows that nobody named.
	Rows int
	// Unsure means that the action, or what it acts on, may not be the one that was meant.
	Unsure bool
}

// Scene is what the last call left.
type Scene struct {
	Tools view.Tools
	Pages []view.Page
	// Found is what the host's own tool last read, and Worked how the rows of the last work on many ended.
	Found  protocol.Table
	Worked []protocol.RowResult
	// Errors are the messages of error that the last call brought up.
	Errors []string
}

// Exchange is an earlier request of the conversation, which gives a meaning to "it".
type Exchange struct {
	Request, Answer string
	// Rows are the ids that it acted on or cited.
	Rows []string
	// Call is the last that it made.
	Call chat.Call
}

// Answer ends a task. Its text is Markdown, and none of it is the model's.
type Answer struct {
	Text string
	// Unfinished means that a part of the request was not done, though no step may have failed.
	Unfinished bool
}

// Task is one request.
type Task struct {
	Model   chat.Model
	Desk    Desk
	Request string
	Earlier Exchange
	Today   time.Time
	// Steps are those taken so far.
	Steps []protocol.Step

	searches actions
	report   report
}

// Run works through the request. If another model's steps have changed or returned something, it only reports them.
// With an error, the answer tells of what was done until then.
func (t *Task) Run(ctx context.Context) (Answer, error) {
	if t.hasResult() {
		t.report.worked = t.Desk.Scene().Worked
		return t.answer(), nil
	} else if found := t.Desk.Scene().Found; found.Query.Summarize != nil || len(found.Query.Where) > 0 {
		t.report.isQuestion = true
		t.report.showTable(found, totalOf(t.page(found.Page), found.Collection))
		return t.answer(), nil
	}
	if err := t.learnSearches(ctx); err != nil {
		return t.answer(), err
	}
	parts, isQuestion, err := t.split(ctx)
	if err != nil {
		return t.answer(), err
	}
	if isQuestion && len(t.actions().where(func(a *action) bool { return a.isSearchFor(t.Request) })) == 0 {
		err = t.inquire(ctx, t.Request)
		return t.answer(), err
	}
	for len(parts) > 0 && err == nil && !t.hasFailed() {
		j := job{Task: t, command: parts[0], details: strings.Join(parts, "; ")}
		if len(t.Steps) == 0 {
			j.details = t.Request
		}
		err = j.carryOut(ctx)
		parts = j.leftOver(parts[1:])
	}
	return t.answer(), err
}

func (t *Task) call(ctx context.Context, a *action, arguments json.RawMessage) error {
	return t.callDoubting(ctx, a, arguments, Doubts{})
}

func (t *Task) callDoubting(ctx context.Context, a *action, arguments json.RawMessage, doubts Doubts) error {
	step, err := t.Desk.Call(ctx, a.Name, arguments, doubts)
	t.Steps = append(t.Steps, step)
	return err
}

func (t *Task) last() protocol.Step {
	if len(t.Steps) == 0 {
		return protocol.Step{Status: protocol.StepDone}
	}
	return t.Steps[len(t.Steps)-1]
}

func (t *Task) hasFailed() bool {
	last := t.last()
	isFine := last.Status == protocol.StepDone || last.Status == protocol.StepOpened || last.Status == protocol.StepUnchanged
	return !isFine || len(t.Desk.Scene().Errors) > 0
}

func (t *Task) hasResult() bool {
	for _, step := range t.Steps {
		if step.Effect != protocol.Read || step.Data != nil {
			return true
		}
	}
	return false
}
