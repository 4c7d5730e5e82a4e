package gate

import (
	"slices"
	"strings"
	"testing"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/gate/audit"
	"plingside/host/internal/settings/policy"
	"plingside/protocol"
)

const tasks = `{"id":"toggle","effect":"write","approval":"ask","record":{"param":"record"}},{"id":"remove","effect":"destructive","record":{"param":"record"}}`

func (f *fixture) govern(text string) { f.policy = policy.Files{}.Load(protocol.Object(text)) }

func TestAPolicyRefusalNamesItsRuleAndIsAudited(t *testing.T) {
	for rule, text := range map[string]string{
		"disabled":                   `{"disabled":true}`,
		"blockedSites":               `{"blockedSites":["https://*.example/*"]}`,
		"maxEffect":                  `{"maxEffect":"write"}`,
		"blockedCapabilities":        `{"blockedCapabilities":["rem*"]}`,
		"siteOverrides[0].maxEffect": `{"siteOverrides":[{"sites":["<all_urls>"],"maxEffect":"read"}]}`,
	} {
		f := newFixture(t, tasks)
		f.govern(text)
		step, named := f.invoke("remove", `{"record":"t1"}`).Step, rule+" in "+policy.ManagedName
		if step.Status != protocol.StepRefused || !strings.Contains(step.Message, named) || !slices.Equal(f.events, []string{"outcome denied"}) {
			t.Errorf("%s: %+v, %v", rule, step, f.events)
		} else if event := f.audited[0]; event.Rule != named || event.Origin != origin || event.Capability != "remove" {
			t.Errorf("%s: %+v", rule, event)
		}
	}
}

func TestAPolicyThatArrivesDuringAQuestionApplies(t *testing.T) {
	f := newFixture(t, tasks)
	f.answer = func() protocol.Answer {
		f.govern(`{"maxEffect":"read"}`)
		return protocol.AnswerYes
	}
	if step := f.invoke("toggle", `{"record":"t1"}`).Step; step.Status != protocol.StepRefused || len(f.invokes()) > 0 {
		t.Errorf("%+v", step)
	}
}

func TestOnlyAPersonSatisfiesConfirmWrites(t *testing.T) {
	for answer, want := range map[protocol.Answer]audit.Outcome{protocol.AnswerYes: audit.Completed, protocol.AnswerAdvance: audit.Denied} {
		f := newFixture(t, tasks)
		f.govern(`{"confirmWrites":true}`)
		f.must(f.gate.Permissions.AllowAlways(origin, "toggle"))
		f.answer = func() protocol.Answer { return answer }
		f.invoke("toggle", `{"record":"t1"}`)
		if len(f.questions) != 1 || f.questions[0].OfferAlways || f.audited[0].Outcome != want || len(f.invokes()) > 0 != (want == audit.Completed) {
			t.Errorf("%s: %+v, %+v", answer, f.questions, f.audited)
		}
	}
}

func TestEachCallersSwitchIsInTheGate(t *testing.T) {
	for caller, feature := range featureOf {
		f := newFixture(t, tasks)
		f.govern(`{"` + string(feature) + `":false}`)
		if _, err := f.gate.Open(caller, f).Describe(t.Context(), "p", protocol.DescribeInput{}); !IsForbidden(err) || len(f.sent) > 0 || len(f.audited) != 1 {
			t.Errorf("%s: %v, %+v", caller, err, f.audited)
		}
	}
}

func TestWhatIsForbiddenIsHidden(t *testing.T) {
	f := newFixture(t, tasks)
	f.govern(`{"maxEffect":"write"}`)
	f.snapshot.Context.Unavailable = []protocol.Unavailable{{ID: "remove@t2"}, {ID: "toggle@t2"}}
	f.respond = answering(`{"ok":true,"result":{"result":{"ok":true,"changed":{"actions":{"added":["remove_all","undo"]}}}},
		"after":{"capabilities":[{"id":"remove_all","effect":"destructive"},{"id":"undo"}]}}`)
	described, err := f.guard().Describe(t.Context(), "p", protocol.DescribeInput{})
	f.must(err)
	told := string(jsontext.Of([]any{described.Snapshot, described.Response, f.invoke("toggle", `{"record":"t1"}`), f.invoke("nothing", `{}`)}))
	if strings.Contains(told, "remove") || !strings.Contains(told, "toggle@t2") || !strings.Contains(told, "undo") {
		t.Error(told)
	}
}

func TestRedactedValuesAreInNoSnapshotOrResult(t *testing.T) {
	for _, response := range []string{
		`{"ok":true,"result":{"result":{"ok":true,"action":{},"data":[{"email":"new@secret.test"}],"changed":{"feedback":[{"message":"Sent to ann@secret.test"}],
			"records":{"updated":[{"id":"t1","fields":["email"]}]}}}},"after":{"records":[{"id":"t1","fields":{"email":"b@secret.test"}}]}}`,
		`{"ok":true,"result":{"error":{"code":"EXECUTION_FAILED","message":"ann@secret.test bounced"}}}`,
		`{"ok":true,"result":"{\"customer\":{\"Email\":\"c@secret.test\"}}"}`,
	} {
		f := newFixture(t, `{"id":"toggle","record":{"param":"record"},"inputSchema":{"type":"object","properties":{"state":{"type":"string"}}}}`)
		f.govern(`{"redactFields":["*mail","type"]}`)
		f.snapshot.Context.Records[0].Label = "Ann <ann@secret.test>"
		f.snapshot.Context.Records[0].Fields = protocol.Object(`{"city":"Oslo","email":"ann@secret.test"}`)
		f.snapshot.Context.State = protocol.Object(`{"user":{"workEmail":["me@secret.test"]}}`)
		f.respond = answering(response)
		described, err := f.guard().Describe(t.Context(), "p", protocol.DescribeInput{})
		f.must(err)
		found, err := f.guard().Search(t.Context(), "p", "ann@secret", 0, 10)
		f.must(err)
		result := f.invoke("toggle", `{"record":"t1","state":"x"}`)
		told := string(jsontext.Of([]any{described, result}))
		if strings.Contains(told, "secret") || !strings.Contains(told, `{"city":"Oslo","email":"[redacted]"}`) || found.Total != 0 || !result.MayHaveRun {
			t.Errorf("%d found in %s", found.Total, told)
		}
	}
}

func TestAPollingReaderIsAuditedOnce(t *testing.T) {
	f := newFixture(t, tasks)
	f.govern(`{"allowedSites":[]}`)
	for range 3 {
		if _, err := f.gate.Open(protocol.CallerInspector, nil).Describe(t.Context(), "p", protocol.DescribeInput{}); !IsForbidden(err) {
			t.Error(err)
		}
	}
	if len(f.audited) != 1 {
		t.Errorf("%+v", f.audited)
	}
}
