package gate

import (
	"strings"
	"testing"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

func TestACheckNamesItsCapabilityOnlyIfThatTellsNothingOfAnotherOrigin(t *testing.T) {
	for _, c := range []struct{ capability, held, want string }{
		{"toggle", origin, `{"window":"overview","focus":"toggle"}`},
		{"toggle", "https://bank.example", `{"window":"overview"}`},
		{"toggle@t1", origin, `{"window":"overview","focus":"toggle@t1"}{"window":"overview"}`},
		{strings.Repeat("x", mostFocusBytes+1), origin, `{"window":"overview"}`},
	} {
		f := newFixture(t, tasks)
		f.page.Announcement.Features, f.origins = []string{Overview}, []string{c.held}
		_, err := f.guard().Invoke(t.Context(), Call{Page: "p", Capability: c.capability, Input: []byte(`{"record":"t1"}`)})
		f.must(err)
		sent := ""
		for _, bound := range f.sent {
			if bound.Request.Method == protocol.Describe {
				sent += string(bound.Request.Input)
			}
		}
		// A call that is asked about is checked a second time.
		if sent != c.want && sent != c.want+c.want {
			t.Errorf("holding %s, it sent %.80s", c.held, sent)
		}
	}
}

func TestACheckOfARowThatWasShownAsksForThatRowAlone(t *testing.T) {
	row := func(id string, position int, done string) protocol.PageRecord {
		return protocol.PageRecord{ID: id, Position: position, Fields: protocol.Object(`{"done":` + done + `}`)}
	}
	for policy, want := range map[string]string{
		`{}`:                         `{"offset":1,"limit":1,"focus":"toggle"}`,
		`{"redactFields":["email"]}`: `{"window":"overview","focus":"toggle"}`,
	} {
		f := newFixture(t, tasks)
		f.govern(policy)
		f.page.Announcement.Features = []string{Overview}
		f.snapshot.Context.Records = []protocol.PageRecord{row("t1", 1, "true"), row("t2", 2, `"stale"`)}
		guard := f.guard()
		_, err := guard.Describe(t.Context(), "p", protocol.DescribeInput{Window: Overview})
		f.must(err)

		f.snapshot.Context.Records = []protocol.PageRecord{row("t2", 2, "false")}
		f.respond = answering(`{"ok":true,"result":{"result":{"ok":true,"action":{"id":"toggle@t2"},"changed":{"observed":true,
			"records":{"updated":[{"id":"t1","fields":["done"]},{"id":"t2","fields":["done"]}]}}}}}`)
		result, err := guard.Invoke(t.Context(), Call{Page: "p", Capability: "toggle", Input: []byte(`{"record":"t2"}`)})
		f.must(err)
		if sent := string(f.sent[1].Request.Input); sent != want {
			t.Errorf("under %s, it sent %s", policy, sent)
		}
		changes := result.Step.Changes
		if len(changes) != 2 || string(changes[0].From) != "false" || policy == `{}` && string(changes[1].From) != "true" {
			t.Errorf("under %s, the evidence is %s", policy, jsontext.Of(changes))
		}
	}
}
