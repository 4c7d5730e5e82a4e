package gate

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

func TestWhoAsks(t *testing.T) {
	for _, c := range []struct {
		confirms, effect, approval string
		mode                       protocol.Mode
		// want is the panel's reasons, whether it offers "always", and who the journal says approved.
		want string
	}{
		{"client", "write", "none", "standard", "[] false none"},
		{"client", "write", "ask", "standard", "[page] true person"},
		{"client", "write", "always", "standard", "[page] false person"},
		{"client", "destructive", "none", "standard", "[destructive] false person"},
		{"client", "destructive", "ask", "standard", "[destructive] false person"},
		{"client", "mystery", "none", "standard", "[destructive] false person"},
		{"client", "write", "none", "ask", "[mode] false person"},
		{"client", "write", "ask", "ask", "[page mode] false person"},
		{"client", "read", "none", "ask", "[] false none"},
		{"client", "read", "none", "readOnly", "[] false none"},
		{"page", "write", "ask", "standard", "[] false page"},
		{"page", "destructive", "always", "standard", "[] false page"},
		{"page", "destructive", "none", "standard", "[destructive] false person"},
		{"page", "write", "ask", "ask", "[mode] false person"},
	} {
		f := newFixture(t, fmt.Sprintf(`{"id":"act","effect":%q,"approval":%q}`, c.effect, c.approval))
		f.page.Announcement.Confirms = c.confirms
		f.must(f.gate.Permissions.SetMode("", c.mode))
		f.invoke("act", `{}`)
		question := append(f.questions, protocol.Question{})[0]
		approver := strings.TrimPrefix(f.events[len(f.questions)], "intent ")
		if got := fmt.Sprint(question.Reasons, question.OfferAlways, " ", approver); got != c.want || len(f.questions) > 1 {
			t.Errorf("%+v: got %s, in %d questions", c, got, len(f.questions))
		}
		if sent := f.invokes(); len(sent) != 1 || sent[0].Approved != (approver == byPerson) {
			t.Errorf("%+v: sent %+v", c, sent)
		}
	}
}

func TestNothingIsSentWithoutApproval(t *testing.T) {
	for name, prepare := range map[string]func(*fixture){
		"no":        func(f *fixture) { f.answer = func() protocol.Answer { return protocol.AnswerNo } },
		"no answer": func(f *fixture) { f.answer = func() protocol.Answer { return protocol.AnswerExpired } },
		"read only": func(f *fixture) { f.must(f.gate.Permissions.SetMode(origin, protocol.ModeReadOnly)) },
		"read only while it waited": func(f *fixture) {
			f.answer = func() protocol.Answer {
				f.must(f.gate.Permissions.SetMode("", protocol.ModeReadOnly))
				return protocol.AnswerYes
			}
		},
		"another row under the same id": func(f *fixture) {
			f.answer = func() protocol.Answer {
				f.snapshot.Context.Records[0].Label = "Rent"
				return protocol.AnswerYes
			}
		},
	} {
		f := newFixture(t, `{"id":"remove","effect":"destructive","record":{"param":"record"}}`)
		prepare(f)
		if result := f.invoke("remove", `{"record":"t1"}`); len(f.invokes()) > 0 || result.MayHaveRun || result.Step.Code == "" {
			t.Errorf("%s: %v, %+v", name, f.events, result.Step)
		}
	}
}

func TestAlwaysAllowSticksUntilRevokedAndCoversNoDestructiveAction(t *testing.T) {
	f := newFixture(t, `{"id":"send","approval":"ask"}`)
	f.answer = func() protocol.Answer { return protocol.AnswerAlways }
	asksSoFar := func(want int) {
		t.Helper()
		if f.invoke("send", `{}`); len(f.questions) != want {
			t.Fatalf("asked %d times, want %d", len(f.questions), want)
		}
	}
	asksSoFar(1)
	asksSoFar(1)
	f.must(f.gate.Permissions.Revoke(origin, "send"))
	asksSoFar(2)
	f.snapshot.Capabilities[0].Effect = protocol.Destructive
	asksSoFar(3)
}

func TestDataFromAnotherOriginIsAskedAboutBeforeAnyOfItIsSent(t *testing.T) {
	f := newFixture(t, `{"id":"add","approval":"ask"},{"id":"look","effect":"read","record":{"param":"record"}},{"id":"refresh"}`)
	f.must(f.gate.Permissions.AllowAlways(origin, "add"))
	f.origins = []string{"https://bank.example", origin}
	f.answer = func() protocol.Answer { return protocol.AnswerNo }
	f.invoke("add", `{"text":"secret"}`)
	f.invoke("look", `{"record":"secret"}`)
	if _, err := f.guard().Search(t.Context(), "p", "secret", 0, 10); err == nil {
		t.Error("a refused search gave no error")
	}
	if result := f.invoke("refresh", `{}`); result.Step.Status != protocol.StepRefused {
		t.Errorf("a model's call with no input: %+v", result.Step)
	}
	if result, _ := f.gate.Open(protocol.CallerAction, f).Invoke(t.Context(), Call{Page: "p", Capability: "refresh"}); result.Step.Status != protocol.StepDone {
		t.Errorf("the person's call with no input: %+v", result.Step)
	}
	for _, sent := range f.sent {
		if strings.Contains(string(sent.Request.Input), "secret") {
			t.Errorf("sent %s", sent.Request.Input)
		}
	}
	if len(f.questions) != 4 || !slices.Equal(f.questions[0].Sources, []string{"https://bank.example"}) {
		t.Errorf("asked %+v", f.questions)
	}
}

func TestADeclinedSiteGetsNoRequestAndIsAskedAboutOnce(t *testing.T) {
	f := newFixture(t, `{"id":"act"}`)
	f.page.Origin = "https://other.example"
	f.answer = func() protocol.Answer { return protocol.AnswerNo }
	guard := f.guard()
	_, describing := guard.Describe(t.Context(), "p", protocol.DescribeInput{})
	_, invoking := guard.Invoke(t.Context(), Call{Page: "p", Capability: "act"})
	if !problem.Is(describing, "site_not_allowed") || !problem.Is(invoking, "site_not_allowed") || len(f.sent) > 0 || len(f.questions) != 1 {
		t.Errorf("%v; %v; %v", describing, invoking, f.events)
	}
}
