package gate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"plingside/host/internal/problem"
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

func TestAStepIsJudgedByThePagesEvidence(t *testing.T) {
	ran := func(more string) string { return `{"ok":true,"result":{"result":{"ok":true,` + more + `}}}` }
	const alert = `"feedback":[{"message":"Out of stock","severity":"error"}]`
	updated := func(id, more string) string {
		return ran(`"changed":{"records":{"updated":[{"id":"` + id + `","fields":["done"]}]}` + more + `}`)
	}
	for response, want := range map[string]string{
		updated("t1", ","+alert):                                             "done true",
		updated("t2", ""):                                                    "done true",
		updated("t2", ","+alert):                                             "unknown true",
		`{"ok":true,"result":"saved"}`:                                       "done true",
		ran(`"changed":{"state":["count"]}`):                                 "done true",
		ran(`"changed":{"state":{"of":"another shape"}}`):                    "done true",
		ran(`"changed":{"records":{"added":["t2"]},` + alert + `}`):          "done true",
		ran(`"navigating":true,"warning":"Nothing changed"`):                 "done true",
		ran(`"warning":"Nothing changed","changed":{"observed":false}`):      "unchanged true",
		ran(`"changed":{"controls":["toggle@t1"],` + alert + `}`):            "unchanged true",
		ran(`"unsettled":true`):                                              "unknown true",
		`{"ok":true,"result":{"error":{"code":"ACTION_UNAVAILABLE"}}}`:       "failed false",
		`{"ok":true,"result":{"error":{"code":"EXPECTATION_FAILED"}}}`:       "failed true",
		`{"ok":true,"result":{"error":"no"}}`:                                "failed true",
		`{"ok":true,"result":{"error":{"code":"PERMISSION_DENIED"}}}`:        "refused false",
		`{"ok":false,"error":{"code":"RATE_LIMITED","retryAfterMs":1}}`:      "failed false",
		`{"ok":false,"error":{"code":"INTERNAL_ERROR","message":"Crashed"}}`: "unknown true",
		`{"done":"trust me"}`:                                                "unknown true",
	} {
		f := newFixture(t, toggle)
		f.respond = func(context.Context) (string, error) { return response, nil }
		result := f.invoke("toggle", `{"record":"t1"}`)
		if got := fmt.Sprintf("%s %v", result.Step.Status, result.MayHaveRun); got != want {
			t.Errorf("%s: got %s, want %s", response, got, want)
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
	_, err := f.session().Invoke(t.Context(), Call{Page: "p", Capability: "toggle", Input: []byte(`{"record":"t1"}`)})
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
	result, err := f.session().Invoke(ctx, Call{Page: "p", Capability: "toggle", Input: []byte(`{"record":"t1"}`)})
	if err != nil || result.Step.Status != protocol.StepDone {
		t.Errorf("%v; %+v", err, result.Step)
	}
}

func TestAPageWithNoFeaturesIsSearchedByTheHost(t *testing.T) {
	f := newFixture(t, toggle)
	f.page.Announcement.Features = nil
	f.snapshot.Context.Records = append(f.snapshot.Context.Records, protocol.PageRecord{ID: "t2", Label: "Rent"})
	found, err := f.session().Search(t.Context(), "p", "MILK", 0, 10)
	if err != nil || found.Total != 1 || found.Records[0].ID != "t1" || string(f.sent[0].Request.Input) != `{"limit":100}` {
		t.Errorf("%+v, %v, after %+v", found, err, f.sent)
	}
}
