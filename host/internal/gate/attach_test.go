package gate

import (
	"testing"

	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

func TestAnAttachedPageIsReachedOnlyWhileItsSwitchIsOn(t *testing.T) {
	f := newFixture(t, `{"id":"send","effect":"write","approval":"ask"}`)
	f.page.Attached = true
	refused := func(when string) {
		t.Helper()
		_, err := f.guard().Invoke(t.Context(), Call{Page: "p", Capability: "send"})
		if !problem.Is(err, "site_not_allowed") || len(f.invokes()) > 0 {
			t.Fatalf("%s: got %v and %d invokes", when, err, len(f.invokes()))
		}
	}
	refused("on a site that is only allowed")
	if len(f.sent)+len(f.questions) > 0 {
		t.Fatalf("the page got %v, and the person %v", f.sent, f.questions)
	}

	f.must(f.gate.Permissions.SetAttach(origin, true))
	f.answer = func() protocol.Answer {
		f.must(f.gate.Permissions.SetAttach(origin, false))
		return protocol.AnswerYes
	}
	refused("turned off while the question waited")

	f.must(f.gate.Permissions.SetAttach(origin, true))
	f.must(f.gate.Permissions.Revoke(origin, ""))
	f.must(f.gate.Permissions.Allow(origin))
	refused("revoked, and allowed again")

	f.must(f.gate.Permissions.SetAttach(origin, true))
	f.answer = func() protocol.Answer { return protocol.AnswerYes }
	if status := f.invoke("send", "{}").Step.Status; status != protocol.StepDone {
		t.Fatalf("with the switch on, the step is %s", status)
	}
}
