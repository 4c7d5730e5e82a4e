// Package planner gets useful work from a model too small to read a page and choose among tools at once.
//
// The model gets one narrow question at a time, and a schema holds its reply: what kind of request is this, which
// action fits, which values does it give? Code finds the rows, runs the calls and writes the answer from the page's
// own data. No rule here knows a word of any language or site.
package planner

import (
	"context"
	"encoding/json"
	"time"

	"plingside/host/internal/chat"
	"plingside/host/internal/view"
	"plingside/protocol"
)

// Desk is the agent's side: the pages as they are now, and the one way to act on them.
type Desk interface {
	Scene() Scene
	// Call gives a step with no status if the call was held back.
	Call(ctx context.Context, tool string, arguments json.RawMessage) (protocol.Step, error)
	Spend(inputTokens, outputTokens int)
}

// Scene is what the last call left.
type Scene struct {
	Tools view.Tools
	Pages []view.Page
	// Found holds the records that the last call read, by the host's own tool.
	Found []protocol.PageRecord
	// Errors are the messages of error that the last call brought up.
	Errors []string
}

// Exchange is an earlier request of the conversation, which gives a meaning to "it".
type Exchange struct {
	Request, Answer string
	// Rows are the ids that it acted on or cited.
	Rows []string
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
func (t *Task) Run(ctx context.Context) (Answer, error) {
	if t.hasResult() {
		return t.answer(), nil
	}
	if err := t.learnSearches(ctx); err != nil {
		return Answer{}, err
	}
	parts, isQuestion, err := t.split(ctx)
	if err != nil {
		return Answer{}, err
	}
	if isQuestion {
		err = t.inquire(ctx, t.Request)
		return t.answer(), err
	}
	for _, part := range parts {
		if err := t.carryOut(ctx, part); err != nil || t.hasFailed() {
			return t.answer(), err
		}
	}
	return t.answer(), nil
}

// carryOut does one command, and then whatever the dialog or page that it opens still needs.
func (t *Task) carryOut(ctx context.Context, command string) error {
	actions := t.actions()
	chosen, fits, err := t.chooseForCommand(ctx, command, actions)
	if err != nil {
		return err
	}
	job := job{Task: t, command: command, seen: actions}
	if form := formIn(actions); form != nil && (!fits || form.has(chosen)) {
		if filled, err := job.fillIn(ctx, form); err != nil || t.hasFailed() {
			return err
		} else if filled {
			return job.goOn(ctx, form.buttons(), true)
		}
	}
	// An action that only opens a row is harmless to try, and what it opens may be the way.
	if !fits && (chosen == nil || !chosen.ReadOnly || chosen.Rows == "") {
		t.report.noWay(chosen)
		return nil
	}
	if err := job.run(ctx, chosen); err != nil {
		return err
	}
	if !fits && len(job.values) == 0 && !t.hasFailed() {
		t.report.noWay(nil)
	}
	return nil
}

// job is the work on one command.
type job struct {
	*Task
	command string
	// seen holds the actions that have been on offer, so that those of a dialog or a next page stand out.
	seen actions
	// row is the one that is being worked on, and values are those that have gone into fields.
	row    string
	values []string
}

// run calls an action once, or once for each row that the command names.
func (j *job) run(ctx context.Context, chosen *action) error {
	rows := []row{{}}
	var err error
	if chosen.Rows != "" {
		if rows, err = j.targets(ctx, chosen); err != nil || len(rows) == 0 {
			return err
		}
	}
	arguments, err := j.fill(ctx, j.command, chosen.Description, chosen.parameters())
	if err != nil {
		return err
	}
	for _, target := range rows {
		if err := j.reach(ctx, chosen.Rows, target); err != nil {
			return err
		}
		j.seen, j.row, j.values = j.actions(), target.ID, nil
		if err := j.call(ctx, chosen, withRow(arguments, chosen, j.row)); err != nil || j.hasFailed() {
			return err
		}
		if j.searches.has(chosen) {
			j.showSearch(chosen.Page)
		}
		if err := j.goOn(ctx, nil, false); err != nil || j.hasFailed() {
			return err
		}
	}
	return nil
}

func (t *Task) call(ctx context.Context, a *action, arguments json.RawMessage) error {
	step, err := t.Desk.Call(ctx, a.Name, arguments)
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
