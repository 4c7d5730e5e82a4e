package conversation

import (
	"regexp"
	"slices"

	"plingside/host/internal/gate"
	"plingside/protocol"
)

// A call that fails with one of these was merely malformed, so any later success may be its correction.
var slips = []string{"CAPABILITY_NOT_EXPOSED", "INVALID_REQUEST", "INVALID_ARGS", "INVALID_PARAMS"}

// A question may be followed by emphasis, quotes or an emoji.
var endsOnQuestion = regexp.MustCompile(`[?？؟][^\pL\pN]*$`)

// tally judges a task by its steps alone.
type tally struct {
	steps, writes int
	// open holds the steps that went wrong and were not made good.
	open []protocol.Step
	// workLeft means that a job's row or a request was not finished.
	workLeft bool
	// isUnsent means that the last write only filled a field or opened something, and isAsking that the last word is a question.
	isUnsent, isAsking bool
	// isReplay means that a step which changed nothing was meant to, or else the replay would have failed.
	isReplay bool
	// inJob means that steps are judged by the rows that they belong to.
	inJob bool
}

func isPassing(status protocol.StepStatus) bool {
	return status == protocol.StepRunning || status == protocol.StepConfirming || status == protocol.StepHandoff
}

func (t *tally) note(entry protocol.Entry) {
	if job := entry.Job; job != nil {
		left := job.Counts[protocol.RowFailed] + job.Counts[protocol.RowCheck] + job.Counts[protocol.RowNotRun]
		t.inJob, t.workLeft = job.Counts == nil, t.workLeft || left > 0 && !job.DryRun || job.Partial
	}
	t.workLeft = t.workLeft || entry.Unfinished
	t.isReplay = t.isReplay || entry.Caller == protocol.CallerRecipe
	if entry.Kind == protocol.EntryAnswer && !entry.Streaming {
		t.isAsking = endsOnQuestion.MatchString(entry.Text)
	}
	if entry.Step == nil || isPassing(entry.Step.Status) {
		return
	}
	step := *entry.Step
	t.steps++
	t.isAsking = false
	if t.isReplay && step.Status == protocol.StepUnchanged {
		t.isUnsent = t.isUnsent && step.Code != gate.CodeAlreadySo
		return
	} else if t.inJob && step.Status != protocol.StepDone && step.Status != protocol.StepUnknown {
		return
	}
	if step.Status != protocol.StepDone && step.Status != protocol.StepOpened {
		t.open = append(t.open, step)
		return
	}
	if step.Effect != protocol.Read {
		t.isUnsent = step.Status == protocol.StepOpened || step.Basis == protocol.BasisField
		if step.Status == protocol.StepDone {
			t.writes++
		}
	}
	t.open = slices.DeleteFunc(t.open, func(wrong protocol.Step) bool { return makesGood(step, wrong) })
}

func makesGood(done, wrong protocol.Step) bool {
	switch {
	case wrong.Status == protocol.StepRefused || wrong.Status == protocol.StepUnknown:
		return false
	case wrong.Effect == protocol.Read:
		return true
	case slices.Contains(slips, wrong.Code):
		return done.Effect != protocol.Read
	}
	// Closing a dialog or turning a page changes no data, and may be just what the next write needed.
	if wrong.Status == protocol.StepUnchanged && len(wrong.Changes) > 0 && !slices.ContainsFunc(wrong.Changes, isTelling) {
		return done.Effect != protocol.Read
	}
	sameRow := done.Record == nil || wrong.Record == nil || done.Record.ID == wrong.Record.ID
	return done.Origin == wrong.Origin && done.Capability == wrong.Capability && sameRow
}

func isTelling(change protocol.Change) bool {
	return change.Kind == protocol.ChangeFeedback || change.Kind == protocol.ChangePrompt
}

func (t *tally) summary() protocol.Summary {
	summary := protocol.Summary{Outcome: protocol.OutcomeAnswered, Steps: t.steps, Writes: t.writes}
	switch {
	case len(t.open) > 0 || t.workLeft:
		summary.Outcome = protocol.OutcomeIncomplete
	case t.isUnsent || t.isAsking:
		summary.Outcome = protocol.OutcomeWaiting
	case t.writes > 0:
		summary.Outcome = protocol.OutcomeDone
	}
	return summary
}
