package agent

import (
	"context"
	"encoding/json"
	"slices"

	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/gate"
	"plingside/host/internal/llm/chat"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

var (
	errNoTab    = phrase.Errorf("This is no tool of a page that is open in this task: its tab was closed, left the site or is not in the task. It did not run, here or in another tab.")
	errReplaced = phrase.Errorf("The page was replaced before this was sent, so it did not run.")
	errStopped  = phrase.Errorf("The task was stopped before this ran.")
)

// runCall gives the call's result for the model, and whether it succeeded. A result may come with an error.
func (a *Agent) runCall(ctx context.Context, call chat.Call, isLast bool) (result string, ok bool, err error) {
	tool := a.tools.Named(call.Name)
	if tool == nil {
		if len(a.pages) == 0 {
			a.repeats.strikes++
			return "Failed. The page declares no actions.", false, nil
		}
		if call.Name == findName(a.tools) {
			return a.find(json.RawMessage(call.Arguments))
		}
		// The gate says why not, and an earlier call of this reply may have made it available.
		meant, origin := a.memory.Names.Find(call.Name, a.pages)
		if tool = &meant; tool.Page == "" {
			a.repeats.strikes++
			step, err := a.showUnsent(origin, meant, errNoTab)
			return view.Step(step), false, err
		}
	}
	input := a.tidy(*tool, json.RawMessage(call.Arguments))
	filled, result, err := a.complete(ctx, *tool, input)
	if err != nil {
		return result, false, err
	} else if filled != nil {
		input = filled
	}
	attempt := attemptOf(a.pageOf(*tool).Origin, *tool, input)
	if objection := a.repeats.objection(attempt); objection != "" {
		return objection, false, nil
	}
	switch {
	case tool.Capability == "" && tool.Name != "":
		a.repeats.note(attempt, gate.Result{})
		return a.read(ctx, *tool, input)
	case tool.IsAct():
		return a.actOnRecords(ctx, *tool, input, attempt)
	case tool.IsPoint():
		a.repeats.note(attempt, gate.Result{})
		return a.point(ctx, *tool, input)
	}

	invoked, err := a.invoke(ctx, *tool, input, isLast)
	if invoked.Step.Status == "" {
		return "", false, err
	}
	if tool.Name == "" && invoked.MayHaveRun {
		a.memory.Names.Keep(call.Name, a.pages)
	}
	a.repeats.note(attempt, invoked)
	a.noteStep(invoked.Step)
	return view.Filled(invoked.Step, filled), invoked.Succeeded(), err
}

// invoke sends a call through the gate, with what there is to doubt about its values.
func (a *Agent) invoke(ctx context.Context, tool view.Tool, input json.RawMessage, isLast bool) (gate.Result, error) {
	origin, values := a.pageOf(tool).Origin, a.ownValues(tool, input)
	earlier := a.seriesOf(origin, tool.Capability)
	call := gate.Call{Page: tool.Page, Capability: tool.Capability, Input: input, ThenDescribe: isLast,
		Guessed: a.guessed(tool, input), Many: earlier.tooMany(values), Rows: a.doubts.Rows, Unsure: a.doubts.Unsure}
	invoked, err := a.Pages.Invoke(ctx, call)
	if problem.Is(err, protocol.CodeNoPage) || problem.Is(err, protocol.CodePageGone) {
		// The task goes on with whatever the tab shows now.
		if err = nil; invoked.Step.Status == "" {
			invoked.Step, err = a.showUnsent(origin, tool, errReplaced)
		}
	}
	a.noteValues(origin, tool.Capability, values, invoked)
	if len(call.Guessed) > 0 && invoked.Answer == protocol.AnswerYes {
		a.memory.addGiven(input)
	}
	if call.Many > 0 && invoked.Answer != "" {
		if earlier.agreed = invoked.Answer == protocol.AnswerYes; !earlier.agreed && err == nil {
			err = errDeclined
		}
	}
	return invoked, err
}

// showUnsent shows a call that had no page to go to.
func (a *Agent) showUnsent(origin string, tool view.Tool, why error) (protocol.Step, error) {
	step := protocol.Step{Status: protocol.StepFailed, Message: why.Error(), Intent: protocol.Intent{Origin: origin, Capability: tool.Capability, Effect: tool.Effect}}
	return step, a.Person.Show(&protocol.Entry{Kind: protocol.EntryStep, Step: &step})
}

func (a *Agent) pageOf(tool view.Tool) view.Page {
	return a.pages[slices.IndexFunc(a.pages, func(page view.Page) bool { return page.Key == tool.Page })]
}
