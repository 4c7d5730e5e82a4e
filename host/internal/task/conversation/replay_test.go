package conversation

import (
	"testing"

	"plingside/protocol"
)

func TestAReplayThatEndsByClosingADialogIsDone(t *testing.T) {
	for caller, want := range map[protocol.Caller]protocol.Outcome{protocol.CallerRecipe: protocol.OutcomeDone, protocol.CallerAgent: protocol.OutcomeIncomplete} {
		var steps tally
		steps.note(protocol.Entry{Kind: protocol.EntryRequest, Caller: caller})
		steps.note(protocol.Entry{Step: &protocol.Step{Status: protocol.StepDone}})
		steps.note(protocol.Entry{Step: &protocol.Step{Status: protocol.StepUnchanged}})
		if got := steps.summary().Outcome; got != want {
			t.Errorf("%s: %s", caller, got)
		}
	}
}
