package gate

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/gate/audit"
	"plingside/protocol"
)

// onShow is a conversation that acts when a step is shown.
type onShow struct {
	*fixture
	act func(protocol.Step) error
}

func (c onShow) Show(entry *protocol.Entry) error { return c.act(*entry.Step) }

// invokeAfterAnother toggles t1 while another call has the page, and makes a change before that call ends.
func (f *fixture) invokeAfterAnother(change func()) Result {
	f.t.Helper()
	done, err := f.gate.turns.take(f.t.Context(), "p", nil)
	f.must(err)
	person := onShow{f, func(step protocol.Step) error {
		if step.Status == protocol.StepRunning {
			change()
			go done()
		}
		return nil
	}}
	call := Call{Page: "p", Capability: "toggle", Input: []byte(`{"record":"t1"}`), InReach: func(string) bool { return f.page.Tab == 0 }}
	result, err := f.gate.Open(protocol.CallerAgent, person).Invoke(f.t.Context(), call)
	f.must(err)
	return result
}

func TestWhatChangesWhileACallWaitsForThePageRefusesIt(t *testing.T) {
	for name, change := range map[string]func(*fixture){
		"consent":          func(f *fixture) { f.must(f.gate.Permissions.Revoke(origin, "")) },
		"read only":        func(f *fixture) { f.must(f.gate.Permissions.SetMode("", protocol.ModeReadOnly)) },
		"the task's tabs":  func(f *fixture) { f.page.Tab = 1 },
		"a blocked row":    func(f *fixture) { f.govern(`{"blockedCapabilities":["toggle@t1"]}`) },
		"the row's label":  func(f *fixture) { f.snapshot.Context.Records[0].Label = "Rent" },
		"the row's fields": func(f *fixture) { f.snapshot.Context.Records[0].Fields = []byte(`{"done":true,"text":"Milk"}`) },
		"the effect":       func(f *fixture) { f.snapshot.Capabilities[0].Effect = protocol.Destructive },
		"availability":     func(f *fixture) { f.snapshot.Context.Unavailable = []protocol.Unavailable{{ID: "toggle@t1"}} },
	} {
		f := newFixture(t, toggle)
		result := f.invokeAfterAnother(func() { change(f) })
		if !slices.Equal(f.events, []string{"outcome denied"}) || result.MayHaveRun || result.Step.Code == "" {
			t.Errorf("%s: %v, %+v", name, f.events, result.Step)
		}
	}
}

func TestACallThatCameToNeedApprovalWhileItWaitedIsAskedAbout(t *testing.T) {
	for name, change := range map[string]func(*fixture){
		"ask mode":      func(f *fixture) { f.must(f.gate.Permissions.SetMode("", protocol.ModeAsk)) },
		"always allow":  func(f *fixture) { f.must(f.gate.Permissions.Revoke(origin, "toggle")) },
		"confirmWrites": func(f *fixture) { f.govern(`{"confirmWrites":true}`) },
	} {
		for answer, want := range map[protocol.Answer]string{protocol.AnswerYes: "ask, intent person, invoke", protocol.AnswerNo: "ask"} {
			f := newFixture(t, tasks)
			f.must(f.gate.Permissions.AllowAlways(origin, "toggle"))
			f.answer = func() protocol.Answer { return answer }
			f.invokeAfterAnother(func() { change(f) })
			if got := strings.Join(f.events[:len(f.events)-1], ", "); got != want {
				t.Errorf("%s, %s: %s", name, answer, got)
			}
		}
	}
}

func TestAYesInAdvanceDoesNotCoverAPolicyThatCameWhileItWaited(t *testing.T) {
	f := newFixture(t, tasks)
	f.answer = func() protocol.Answer { return protocol.AnswerAdvance }
	if step := f.invokeAfterAnother(func() { f.govern(`{"confirmWrites":true}`) }).Step; step.Status != protocol.StepRefused || len(f.invokes()) > 0 {
		t.Errorf("%+v", step)
	}
}

func TestThePageIsLookedAtAgainOnlyAfterAWait(t *testing.T) {
	f := newFixture(t, toggle)
	if f.invoke("toggle", `{"record":"t1"}`); len(f.sent) != 2 {
		t.Errorf("with no wait: %+v", f.sent)
	}
	f = newFixture(t, toggle)
	if f.invokeAfterAnother(func() {}); len(f.sent) != 3 || len(f.invokes()) != 1 {
		t.Errorf("after a wait: %+v", f.sent)
	}
}

type brokenLog struct{ Journal }

func (brokenLog) Record(audit.Event) error { return errors.New("the table is damaged") }

func TestAStepThatCannotBeRecordedIsStillToldTruly(t *testing.T) {
	f := newFixture(t, toggle)
	f.gate.Journal = brokenLog{f}
	f.respond = func(context.Context) (string, error) {
		return `{"ok":true,"result":{"result":{"ok":true,"changed":{"records":{"updated":[{"id":"t1","fields":["done"]}]}}}}}`, nil
	}
	var shown protocol.Step
	person := onShow{f, func(step protocol.Step) error { shown = step; return nil }}
	result, err := f.gate.Open(protocol.CallerAgent, person).Invoke(t.Context(), Call{Page: "p", Capability: "toggle@t1"})
	if result.Step.Status != protocol.StepDone || shown.Status != protocol.StepDone || !problem.Is(err, "not_recorded") || !strings.Contains(err.Error(), `ended as "done"`) {
		t.Errorf("%+v, %v", result.Step, err)
	}
}

// reloading is a browser that knows only its page's present key.
type reloading struct{ *fixture }

func (b reloading) Get(key string) (protocol.Page, error) {
	if key != b.page.Key {
		return protocol.Page{}, problem.New(protocol.CodeNoPage, "", "Gone.")
	}
	return b.page, nil
}

func TestAnApprovalFollowsAReloadOnlyWhereThePageShowsTheQuestion(t *testing.T) {
	for _, isEmbedded := range []bool{true, false} {
		f := newFixture(t, tasks)
		f.gate.Browser, f.page.Embedded = reloading{f}, isEmbedded
		f.answer = func() protocol.Answer {
			f.page.Key = "next"
			return protocol.AnswerYes
		}
		call := Call{Page: "p", Capability: "toggle@t1", InReach: func(page string) bool { return page == f.page.Key }}
		result, err := f.guard().Invoke(t.Context(), call)
		if result.MayHaveRun != isEmbedded || (result.Page == "next") != isEmbedded || f.questions[0].Record.Page != "p" {
			t.Errorf("embedded %t: %+v, %v", isEmbedded, result, err)
		}
	}
}
