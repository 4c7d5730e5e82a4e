package gate

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

const toggle = `{"id":"toggle","record":{"param":"record"},"inputSchema":{"type":"object","additionalProperties":false}}`

func TestCallsAreCheckedBeforeAnyoneIsTroubled(t *testing.T) {
	for _, c := range []struct{ capability, input, code, says string }{
		{"launch", `{}`, codeNotExposed, "It offers: toggle, broken"},
		{"toggle", `{"record":"t9"}`, codeInvalidRequest, `"t9"`},
		{"toggle", `{}`, codeInvalidRequest, "record"},
		{"toggle@t1", `{"record":"t2"}`, codeNotExposed, "toggle@t1"},
		{"toggle", `{"record":"t1","force":true}`, codeInvalidArgs, `"force"`},
		{"toggle", `["t1"]`, codeInvalidArgs, "JSON object"},
		{"toggle", `{"x":"` + strings.Repeat("x", 64<<10) + `"}`, codeInvalidArgs, "64 KiB"},
		{"toggle", `{"record":"t2"}`, codeUnavailable, "Locked"},
		{"save", `{}`, codeUnavailable, "Nothing to save"},
		{"broken", `{}`, codeUnavailable, "does not point inside"},
	} {
		f := newFixture(t, toggle+`,{"id":"broken","inputSchema":{"$ref":"other.json"}}`)
		f.must(f.gate.Permissions.SetMode("", protocol.ModeAsk))
		f.snapshot.Context.RecordIDs = []string{"t1", "t2"}
		f.snapshot.Context.Unavailable = []protocol.Unavailable{{ID: "toggle@t2", Reason: "Locked"}, {ID: "save", Reason: "Nothing to save"}}
		result := f.invoke(c.capability, c.input)
		if result.Step.Code != c.code || !strings.Contains(result.Step.Message, c.says) || !strings.Contains(string(result.Response), c.code) {
			t.Errorf("%s %.40s: %s: %s", c.capability, c.input, result.Step.Code, result.Step.Message)
		}
		if !slices.Equal(f.events, []string{"outcome denied"}) {
			t.Errorf("%s %.40s: %v", c.capability, c.input, f.events)
		}
	}
}

func TestARowsActionIsFoundInEitherForm(t *testing.T) {
	for _, c := range []struct{ listed, capability, input, sent string }{
		{toggle, "toggle", `{"record":"t1"}`, `toggle {"record":"t1"}`},
		{toggle, "toggle@t1", `{}`, `toggle {"record":"t1"}`},
		{toggle, "toggle", `{"record":"t9","record":"t1"}`, `toggle {"record":"t1"}`},
		{`{"id":"toggle@t1"}`, "toggle", `{"record":"t1"}`, `toggle@t1 {}`},
		{`{"id":"toggle:t1"}`, "toggle:t1", ``, `toggle:t1 {}`},
	} {
		f := newFixture(t, c.listed)
		step := f.invoke(c.capability, c.input).Step
		if sent := f.invokes(); len(sent) != 1 || sent[0].Request.Capability+" "+string(sent[0].Request.Input) != c.sent || step.Record.Label != "Milk" {
			t.Errorf("%+v: sent %+v for %+v", c, sent, step)
		}
	}
}

func TestALostAnswerIsUnknownAndNeverSentAgain(t *testing.T) {
	f := newFixture(t, toggle)
	f.respond = func(context.Context) (string, error) { return "", problem.New("page_gone", "", "Gone.") }
	f.invoke("toggle", `{"record":"t1"}`)
	if !slices.Equal(f.events, []string{"intent none", "invoke", "outcome unknown"}) {
		t.Error(f.events)
	}
}

func TestNothingIsSentThatCannotBeJournalled(t *testing.T) {
	f := newFixture(t, toggle)
	f.journalErr = errors.New("the disk is full")
	_, err := f.guard().Invoke(t.Context(), Call{Page: "p", Capability: "toggle", Input: []byte(`{"record":"t1"}`)})
	if !errors.Is(err, f.journalErr) || len(f.invokes()) > 0 {
		t.Errorf("%v; %v", err, f.events)
	}
}

func TestStopCancelsAndStillHearsThePagesAnswer(t *testing.T) {
	f := newFixture(t, toggle)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	f.respond = func(waiting context.Context) (string, error) {
		stop()
		<-f.cancelled
		return `{"ok":true,"result":"it had run"}`, waiting.Err()
	}
	result, err := f.guard().Invoke(ctx, Call{Page: "p", Capability: "toggle", Input: []byte(`{"record":"t1"}`)})
	if err != nil || result.Step.Status != protocol.StepDone {
		t.Errorf("%v; %+v", err, result.Step)
	}
}

func TestAPageWithNoFeaturesIsSearchedByTheHost(t *testing.T) {
	f := newFixture(t, toggle)
	f.page.Announcement.Features = nil
	f.snapshot.Context.Records = append(f.snapshot.Context.Records, protocol.PageRecord{ID: "t2", Label: "Rent"})
	found, err := f.guard().Search(t.Context(), "p", "MILK", 0, 10)
	if err != nil || found.Total != 1 || found.Records[0].ID != "t1" || string(f.sent[0].Request.Input) != `{"limit":100}` {
		t.Errorf("%+v, %v, after %+v", found, err, f.sent)
	}
}
