package cli

import (
	"testing"

	"plingside/protocol"
)

func TestExitStatus(t *testing.T) {
	for status, succeeds := range map[protocol.StepStatus]bool{
		protocol.StepDone: true, protocol.StepOpened: true, protocol.StepUnchanged: true,
		protocol.StepFailed: false, protocol.StepRefused: false, protocol.StepUnknown: false, "": false,
	} {
		if err := stepVerdict(protocol.Step{Status: status}); (err == nil) != succeeds {
			t.Errorf("a step that is %q gives %v", status, err)
		}
	}
	for outcome, succeeds := range map[protocol.Outcome]bool{
		protocol.OutcomeDone: true, protocol.OutcomeAnswered: true, protocol.OutcomeWaiting: true,
		protocol.OutcomeIncomplete: false, protocol.OutcomeStopped: false, protocol.OutcomeFailed: false,
	} {
		if err := verdict(protocol.Summary{Outcome: outcome}); (err == nil) != succeeds || outcomes[outcome] == "" {
			t.Errorf("the outcome %q gives %v, and is worded %q", outcome, err, outcomes[outcome])
		}
	}
}

func TestApprovalInAdvanceNeverCoversARepeat(t *testing.T) {
	absent := &person{visit: &visit{options: &options{approve: "all"}}}
	absent.serving.Store(true)
	for _, other := range []protocol.Reason{protocol.ReasonDestructive, protocol.ReasonPolicy} {
		question := protocol.Question{Kind: protocol.AskApproval, Reasons: []protocol.Reason{other}}
		if !absent.wasApproved(question) {
			t.Errorf("%s is not answered in advance", other)
		}
		question.Reasons = append(question.Reasons, protocol.ReasonRepeat)
		if absent.wasApproved(question) || absent.agrees(question) {
			t.Errorf("a repeat with %s was approved with nobody there", other)
		}
	}
}
