package gate

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"plingside/protocol"
)

const (
	save       = `{"id":"save"}`
	errorShown = `"feedback":[{"message":"Out of stock","severity":"error"}]`
	errorSeen  = `"feedback":[{"message":"Out of stock","severity":"error","guessed":true}]`
	accepted   = `"writes":[{"state":"answered","status":200}]`
)

// ran is the response of a page that tells its activity.
func ran(result, activity string) string {
	return `{"ok":true,"activity":{` + activity + `},"result":{"result":{"ok":true,` + result + `}}}`
}

func changed(parts ...string) string { return `"changed":{` + strings.Join(parts, ",") + `}` }

func updated(id string) string {
	return `"records":{"updated":[{"id":"` + id + `","fields":["done"]}]}`
}

func answered(status int) string {
	return fmt.Sprintf(`"writes":[{"state":"answered","status":%d}]`, status)
}

func posted(arrival string) string {
	return ran(`"navigating":true`, `"departure":"post","arrival":{"ending":"loaded",`+arrival+`}`)
}

func TestAWriteIsJudgedByRankedEvidence(t *testing.T) {
	threw := func(code, activity string) string {
		return `{"ok":true,"activity":{` + activity + `},"result":{"error":{"code":"` + code + `"}}}`
	}
	for _, c := range []struct{ response, want string }{
		{ran(changed(), accepted), "done server sent"},
		{ran(changed(updated("t1")), answered(500)), "unknown sent"},
		{ran(changed(updated("t1")), answered(409)), "failed sent surely"},
		{ran(changed(updated("t1")), `"writes":[{"state":"pending"}]`), "unknown sent"},
		{ran(changed(errorSeen), accepted), "unknown sent"},
		{ran(changed()+`,"expect":{"met":true}`, answered(400)), "unknown sent"},
		{ran(changed(errorSeen)+`,"expect":{"met":true}`, ""), "done site"},
		{ran(changed(`"feedback":[{"message":"Saved","severity":"success"}]`), ""), "done site"},
		{ran(changed(`"feedback":[{"message":"Saved","severity":"success","guessed":true}]`), ""), "unchanged"},
		{ran(changed(), `"writes":[{"state":"answered","status":200,"doubtful":true}]`), "unknown sent"},
		{ran(changed(), `"dialog":"opened","writes":[{"state":"lost","doubtful":true}]`), "opened"},
		{ran(changed(), accepted+`,"dialog":"opened"`), "done server sent"},
		{ran(changed(), accepted+`,"dialog":"opened","asks":true`), "opened sent"},
		{ran(changed(), accepted+`,"prompts":[{"kind":"alert"}]`), "done server sent"},
		{ran(changed(), accepted+`,"prompts":[{"kind":"alert","early":true}]`), "unknown sent"},
		{ran(changed(`"feedback":[{"message":"Sent"}]`), `"reads":1`), "unknown sent"},
		{ran(changed(updated("t1")), ""), "done data"},
		{ran(changed(updated("t2")), ""), "unknown sent"},
		{ran(changed(updated("t1"), errorShown), ""), "unknown sent"},
		{ran(changed(`"state":["count"]`), ""), "done data"},
		{ran(changed(`"state":["clock"]`, updated("t1")), `"restless":["state clock","field done"]`), "unchanged"},
		{ran(changed(`"state":["count"]`), `"doubted":true`), "unknown sent"},
		{ran(changed(`"state":["editing"]`), `"dialog":"opened"`), "opened"},
		{ran(changed(`"actions":{"added":["confirm"]}`), ""), "opened"},
		{ran(changed(`"actions":{"added":["find"]}`), `"dialog":"closed"`), "unchanged"},
		{ran(changed()+`,"control":{"holds":true}`, ""), "done field"},
		{ran(changed(`"state":["draft"]`)+`,"control":{"holds":true,"inForm":true}`, ""), "done field"},
		{ran(changed(`"controls":["toggle@t1"]`)+`,"control":{"holds":false}`, ""), "failed"},
		{ran(changed()+`,"control":{"holds":false}`, `"dialog":"opened"`), "opened"},
		{ran(changed(errorShown)+`,"control":{"holds":true}`, ""), "failed surely"},
		{ran(changed()+`,"unsettled":true`, ""), "unknown sent"},
		{ran(changed()+`,"unsettled":true`, accepted), "done server sent"},
		{ran(changed()+`,"warning":"Nothing changed"`, ""), "unchanged"},
		{ran(`"navigating":true,"unsettled":true`, ""), "unknown sent"},
		{posted(`"status":200,"redirected":true`), "done server sent"},
		{posted(`"status":404,"redirected":true`), "unknown sent"},
		{posted(`"status":200,"shows":"invalid"`), "failed sent surely"},
		{posted(`"status":200,"shows":"invalid","redirected":true`), "unknown sent"},
		{ran(`"navigating":true`, `"departure":"post"`), "unknown sent"},
		{threw("ACTION_UNAVAILABLE", ""), "failed surely"},
		{threw("EXPECTATION_FAILED", ""), "failed"},
		{threw("EXPECTATION_FAILED", accepted), "unknown sent"},
		{threw("EXECUTION_FAILED", answered(422)), "failed sent surely"},
		{threw("INVALID_ARGS", answered(500)), "unknown sent"},
		{threw("PERMISSION_DENIED", ""), "refused surely"},

		// Pages that tell no activity.
		{`{"ok":true,"result":"saved"}`, "done site"},
		{`{"ok":true,"result":{"success":false}}`, "failed"},
		{`{"ok":true,"result":{"result":{"ok":true,"navigating":true}}}`, "done data"},
		{`{"ok":true,"result":{"error":"no"}}`, "failed"},
		{`{"ok":false,"error":{"code":"RATE_LIMITED","retryAfterMs":1}}`, "failed surely"},
		{`{"ok":false,"error":{"code":"INTERNAL_ERROR","message":"Crashed"}}`, "unknown sent"},
		{`{"done":"trust me"}`, "unknown sent"},
	} {
		f := newFixture(t, toggle)
		f.page.Announcement.Features = []string{witnessFeature}
		f.respond = answering(c.response)
		result := f.invoke("toggle", `{"record":"t1"}`)
		words := []string{string(result.Step.Status), string(result.Step.Basis), map[bool]string{true: "sent"}[result.Step.Sent], map[bool]string{false: "surely"}[result.MayHaveRun]}
		if got := strings.Join(strings.Fields(strings.Join(words, " ")), " "); got != c.want {
			t.Errorf("%s: got %s, want %s", c.response, got, c.want)
		}
	}
}

func told(step protocol.Step) string {
	var parts []string
	for _, change := range step.Changes {
		part := string(change.Kind)
		if change.Record != nil {
			part += " " + change.Record.ID
		} else if change.To != nil {
			part += " " + string(change.To)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

func TestRowsThatOnlyLeaveTheViewAreNotRemoved(t *testing.T) {
	rows := func(came, went string) string { return `"records":{"added":[` + came + `],"removed":[` + went + `]}` }
	const drop, find = `{"id":"save","effect":"destructive"}`, `{"id":"save","effect":"read"}`
	for _, c := range []struct{ capability, response, want string }{
		{find, ran(changed(rows(`"c"`, `"a","b"`)), ""), "entered c, left 2"},
		{save, ran(changed(rows(``, `"a","b"`)), `"reads":1`), "left 2"},
		{save, ran(changed(rows(`"c","d"`, `"a","b"`)), ""), "entered 2, left 2"},
		{save, ran(changed(rows(``, `"a"`), `"page":{"path":"/b"}`), ""), `page "/b", left a`},
		{save, ran(changed(rows(``, `"a"`)), accepted), "request 200, left a"},
		{save, ran(changed(rows(`"n"`, `"j"`)), accepted), "request 200, added n, left j"},
		{save, ran(changed(rows(``, `"a"`)), `"writes":[{"state":"answered","deletes":true}]`), "request, removed a"},
		{save, ran(changed(rows(``, `"a","b"`)), ""), "left 2"},
		{save, ran(changed(rows(``, `"a"`)), `"dialog":"closed"`), "removed a, dialog"},
		{drop, ran(changed(rows(`"k"`, `"a"`)), accepted), "request 200, removed a, entered k"},
		{drop, ran(changed(rows(``, `"a"`)), answered(403)), "request 403, left a"},
	} {
		f := newFixture(t, c.capability)
		f.snapshot.Context.RecordsTotal = 10
		f.respond = answering(c.response)
		if got := told(f.invoke("save", `{}`).Step); got != c.want {
			t.Errorf("%s: got %s, want %s", c.response, got, c.want)
		}
	}
}

func TestUpstreamsDiffIsRead(t *testing.T) {
	for _, c := range []struct{ diff, activity, status, told string }{
		{`"feedback":{"added":["stock"],"removed":[],"changed":[]}`, "", "failed", `feedback "Out of stock"`},
		{`"feedback":{"added":["stock"]}`, accepted + `,"marked":"success"`, "done", `request 200, feedback "Out of stock"`},
		{`"feedback":{"added":[],"removed":["old"],"changed":[]}`, "", "unchanged", ""},
		{`"state":{"changed":["count"],"omitted":0}`, "", "done", "state"},
		{`"page":{"changed":["path"],"from":{"path":"/a"},"to":{"path":"/b"}}`, "", "done", `page "/b"`},
		{`"records":{"added":["t2"],"removed":[],"updated":[],"omitted":{"added":3,"removed":0,"updated":0}}`, "", "done", "added t2"},
		{`"records":{"added":[],"removed":[],"updated":[],"total":{"from":40,"to":41}}`, "", "unknown", ""},
		{`"records":{"added":[],"removed":["t1"],"updated":[]}`, `"dialog":"opened"`, "opened", "dialog"},
	} {
		f := newFixture(t, save)
		f.snapshot.Context.Feedback = []protocol.Feedback{{ID: "stock", Message: "Out of stock", Severity: "error"}, {ID: "tip", Message: "Hello"}}
		f.respond = answering(ran(changed(`"observed":true`, c.diff), c.activity))
		if step := f.invoke("save", `{}`).Step; string(step.Status) != c.status || told(step) != c.told {
			t.Errorf("%s: got %s, with %s", c.diff, step.Status, told(step))
		}
	}
}

func TestAnOlderRuntimesAlertIsNoErrorByItself(t *testing.T) {
	for activity, want := range map[string]protocol.StepStatus{accepted: "done", accepted + `,"marked":"error"`: "unknown", "": "unchanged"} {
		f := newFixture(t, save)
		f.page.Announcement.Features = []string{"inspect"}
		f.respond = answering(ran(changed(errorShown), activity))
		if got := f.invoke("save", `{}`).Step.Status; got != want {
			t.Errorf("%s: got %s, want %s", activity, got, want)
		}
	}
}

func TestAnAlertThatNoRuntimeRedactedIsWithheldOnAPageWithSecrets(t *testing.T) {
	for state, want := range map[string]string{`{"card":"••••0142"}`: "[hidden]", `{}`: "Card 4000 0142"} {
		f := newFixture(t, save)
		f.snapshot.Context.State = protocol.Object(state)
		f.respond = answering(ran(changed()+`,"warning":"Nothing changed"`, `"prompts":[{"kind":"alert","message":"Card 4000 0142"}]`))
		if got := f.invoke("save", `{}`).Step.Message; got != want {
			t.Errorf("%s: got %q", state, got)
		}
	}
}

func TestAModelRepeatsASentWriteOnlyWithThePersonsYes(t *testing.T) {
	for answer, want := range map[protocol.Answer]int{protocol.AnswerYes: 1, protocol.AnswerNo: 0, protocol.AnswerAdvance: 0} {
		f := newFixture(t, `{"id":"save","approval":"ask"}`)
		f.must(f.gate.Permissions.AllowAlways(origin, "save"))
		f.earlier, f.answer = protocol.StepUnknown, func() protocol.Answer { return answer }
		f.invoke("save", `{}`)
		if len(f.invokes()) != want || !slices.Contains(f.questions[0].Reasons, protocol.ReasonRepeat) || f.questions[0].OfferAlways {
			t.Errorf("%s: %d invokes, after %+v", answer, len(f.invokes()), f.questions)
		}
	}
}

func TestAFailureIsReadAsAPageReadsIt(t *testing.T) {
	text, err := os.ReadFile("../../../protocol/vectors/failures.json")
	var vectors []struct {
		Name  string
		Body  json.RawMessage
		Fails bool
	}
	if err != nil || json.Unmarshal(text, &vectors) != nil || len(vectors) == 0 {
		t.Fatalf("no vectors: %v", err)
	}
	for _, v := range vectors {
		if isFailure(v.Body) != v.Fails {
			t.Error(v.Name)
		}
	}
}
