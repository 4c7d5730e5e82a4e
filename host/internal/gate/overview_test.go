package gate

import (
	"strings"
	"testing"
	"time"

	"plingside/protocol"
)

const withOverview = `{"ok":true,"result":{},"overview":{"capabilities":[` + tasks + `],
	"context":{"records":[{"id":"t1","fields":{"done":true,"email":"secret@mail.example"}}]}}}`

// toggled is a guard whose last call brought an overview.
func toggled(t *testing.T) (*fixture, *Guard, Result) {
	f := newFixture(t, tasks)
	f.page.Announcement.Features, f.respond = []string{Overview}, answering(withOverview)
	f.govern(`{"maxEffect":"write","redactFields":["email"]}`)
	guard := f.guard()
	result, err := guard.Invoke(t.Context(), Call{Page: "p", Capability: "toggle", Input: []byte(`{"record":"t1"}`), ThenDescribe: true})
	f.must(err)
	if !f.invokes()[0].Overview {
		t.Fatal("no overview was asked for")
	}
	f.sent = nil
	return f, guard, result
}

func TestAnInvokesOverviewStandsInForOneDescribeUnderThePolicy(t *testing.T) {
	f, guard, result := toggled(t)
	if string(result.Response) != `{"ok":true,"result":{}}` {
		t.Errorf("the caller got %s", result.Response)
	}
	described, err := guard.Describe(t.Context(), "p", protocol.DescribeInput{Window: Overview})
	f.must(err)
	told := string(described.Response)
	if len(f.sent) > 0 || !strings.Contains(told, `{"done":true,"email":"[redacted]"}`) || strings.Contains(told, "remove") {
		t.Errorf("after %d requests: %s", len(f.sent), told)
	}
	if _, err := guard.Describe(t.Context(), "p", protocol.DescribeInput{Window: Overview}); err != nil || len(f.sent) != 1 {
		t.Errorf("the second describe sent %d requests: %v", len(f.sent), err)
	}
}

func TestAnOverviewIsNotUsedForAnythingElse(t *testing.T) {
	for name, change := range map[string]func(*fixture, *Guard, *protocol.DescribeInput){
		"another page":   func(f *fixture, _ *Guard, _ *protocol.DescribeInput) { f.page.Key = "q" },
		"another window": func(_ *fixture, _ *Guard, input *protocol.DescribeInput) { input.Window = "" },
		"a later moment": func(_ *fixture, g *Guard, _ *protocol.DescribeInput) {
			g.overview.came = time.Now().Add(-2 * overviewLasts)
		},
	} {
		f, guard, _ := toggled(t)
		input := protocol.DescribeInput{Window: Overview}
		change(f, guard, &input)
		if described, err := guard.Describe(t.Context(), f.page.Key, input); err != nil || !strings.Contains(string(described.Response), "Milk") {
			t.Errorf("%s: %s, %v", name, described.Response, err)
		}
	}
}

func TestAPageWithoutTheFeatureIsAskedForNoOverview(t *testing.T) {
	f := newFixture(t, tasks)
	_, err := f.guard().Invoke(t.Context(), Call{Page: "p", Capability: "toggle", Input: []byte(`{"record":"t1"}`), ThenDescribe: true})
	f.must(err)
	if f.sent[0].Request.Input != nil || f.invokes()[0].Overview {
		t.Errorf("%+v", f.sent)
	}
}
