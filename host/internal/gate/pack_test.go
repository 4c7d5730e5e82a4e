package gate

import (
	"testing"

	"plingside/host/internal/settings/policy"
	"plingside/protocol"
)

func TestAWriteOfAPersonsOwnPackAsksWhateverThePageSays(t *testing.T) {
	for isManaged, questions := range map[bool]int{false: 1, true: 0} {
		f := newFixture(t, save)
		f.page.Announcement = protocol.Announcement{Instance: protocol.PackInstance + "ab", Confirms: "page"}
		f.gate.Packs = func(_ policy.Policy, _, hash string) (*protocol.PackRef, error) {
			return &protocol.PackRef{Name: "desk", Hash: hash, Managed: isManaged}, nil
		}
		step := f.invoke("save", `{}`).Step
		if len(f.questions) != questions || step.Pack.Name != "desk" || f.audited[0].PackHash != "ab" {
			t.Errorf("managed %t: %+v, %+v", isManaged, f.questions, f.audited)
		}
	}
}

func TestAlwaysAllowEndsWhenThePackChanges(t *testing.T) {
	f := newFixture(t, save)
	f.answer = func() protocol.Answer { return protocol.AnswerAlways }
	f.gate.Packs = func(_ policy.Policy, _, hash string) (*protocol.PackRef, error) {
		return &protocol.PackRef{Name: "desk", Hash: hash}, nil
	}
	for _, c := range []struct {
		hash      string
		questions int
	}{{"ab", 1}, {"ab", 1}, {"cd", 2}} {
		f.page.Announcement.Instance = protocol.PackInstance + c.hash
		if f.invoke("save", `{}`); len(f.questions) != c.questions {
			t.Fatalf("%s: %+v", c.hash, f.questions)
		}
	}
}

func TestAPackThatIsNotInForceRunsNothing(t *testing.T) {
	f := newFixture(t, save)
	f.page.Announcement.Instance = protocol.PackInstance + "ab"
	if _, err := f.guard().Invoke(t.Context(), Call{Page: "p", Capability: "save"}); err == nil || len(f.sent) > 0 {
		t.Errorf("%v, %v", err, f.sent)
	}
}

func TestAPostThatLeadsToAQuestionHasOnlyOpenedIt(t *testing.T) {
	f := newFixture(t, save)
	f.snapshot.Context.Regions = []protocol.Region{{ID: "sure", Role: "alertdialog", Active: true}}
	f.respond = answering(posted(`"status":200,"page":"p"`))
	if step := f.invoke("save", `{}`).Step; step.Status != protocol.StepOpened {
		t.Errorf("%+v", step)
	}
}
