package conversation

import (
	"slices"

	"plingside/protocol"
)

// A call that fails with one of these was merely malformed, so any later success may be its correction.
var slips = []string{"CAPABILITY_NOT_EXPOSED", "INVALID_REQUEST", "INVALID_ARGS", "INVALID_PARAMS"}

// tally judges a task by its steps alone.
type tally struct {
	steps, writes int
	// open holds the steps that went wrong and were not made good.
	open []protocol.Step
	// workLeft means that a CSV row or a request was not finished.
	workLeft bool
}

func isPassing(status protocol.StepStatus) bool {
	return status == protocol.StepRunning || status == protocol.StepConfirming || status == protocol.StepHandoff
}

func (t *tally) note(entry protocol.Entry) {
	if row := entry.Row; entry.Unfinished || row != nil && row.Status != protocol.RowDone && row.Status != protocol.RowSkipped {
		t.workLeft = true
	}
	if entry.Step == nil || isPassing(entry.Step.Status) {
		return
	}
	step := *entry.Step
	t.steps++
	if step.Status != protocol.StepDone {
		t.open = append(t.open, step)
		return
	}
	if step.Effect != protocol.Read {
		t.writes++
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
	sameRow := done.Record == nil || wrong.Record == nil || done.Record.ID == wrong.Record.ID
	return done.Origin == wrong.Origin && done.Capability == wrong.Capability && sameRow
}

func (t *tally) summary() protocol.Summary {
	summary := protocol.Summary{Outcome: protocol.OutcomeAnswered, Steps: t.steps, Writes: t.writes}
	if len(t.open) > 0 || t.workLeft {
		summary.Outcome = protocol.OutcomeIncomplete
	} else if t.writes > 0 {
		summary.Outcome = protocol.OutcomeDone
	}
	return summary
}
