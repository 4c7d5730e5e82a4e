package server

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"plingside/protocol"
)

func joined(count int, each func(n int) string) string {
	parts := make([]string, count)
	for n := range parts {
		parts[n] = each(n)
	}
	return strings.Join(parts, ",")
}

// describing has the page give this result to every request, and fails the test if it is invoked.
func (e *extension) describing(result string) {
	e.list = func(_ context.Context, request protocol.SurfaceRequest) json.RawMessage {
		if request.Method == protocol.Invoke {
			e.t.Errorf("%s was sent", request.Capability)
		}
		return json.RawMessage(`{"ok":true,"result":` + result + `}`)
	}
}

func TestABadSnapshotIsRefusedByNameAndTheHostGoesOn(t *testing.T) {
	// Each level refers to the next three times, so a schema of 1 KB stands for a thousand subschemas.
	bomb := `{"$ref":"#/$defs/0","$defs":{` + joined(5, func(n int) string {
		return fmt.Sprintf(`"%d":{"anyOf":[%s]}`, n, joined(3, func(int) string { return fmt.Sprintf(`{"$ref":"#/$defs/%d"}`, n+1) }))
	}) + `,"5":{"description":"` + strings.Repeat("x", 200) + `"}}}`
	capabilities := func(count int, schema string) string {
		return `{"capabilities":[` + joined(count, func(n int) string { return fmt.Sprintf(`{"id":"c%d","inputSchema":%s}`, n, schema) }) + `]}`
	}
	e := newRig(t).start().open(shop + "/")
	for cause, result := range map[string]string{"limit is 500": capabilities(501, "{}"), "schemas": capabilities(500, bomb), "not a pling.surface": "7"} {
		e.describing(result)
		if _, entries := e.ask(in(cause[:3], 1), "Look"); !strings.Contains(fmt.Sprint(last(entries, protocol.EntryProblem).Problem), cause) {
			t.Errorf("not refused for %q: %+v", cause, last(entries, protocol.EntryProblem).Problem)
		}
	}
	e.list = nil
	if outcome, _ := e.ask(in("good", 1), "Ship it", `ship{"record":"o1"}`, "Shipped."); outcome != protocol.OutcomeDone {
		t.Errorf("a good page's task is then %s", outcome)
	}
}

func TestAnActionWithABadSchemaDoesNotRun(t *testing.T) {
	e := newRig(t).start().open(shop + "/")
	for cause, schema := range map[string]string{
		"does not point inside": `{"$ref":"` + e.model.URL + `/schema"}`,
		"nested more than 16":   strings.Repeat(`{"not":`, 20) + "{}" + strings.Repeat("}", 20),
		"larger than 64 KiB":    `{"title":"` + strings.Repeat("x", 70000) + `"}`,
	} {
		e.describing(`{"capabilities":[{"id":"count","inputSchema":` + schema + `}]}`)
		if _, entries := e.ask(in(cause[:4], 1), "Count", "count{}", "No."); !strings.Contains(last(entries, protocol.EntryStep).Step.Message, cause) {
			t.Errorf("not refused for %q: %+v", cause, last(entries, protocol.EntryStep).Step)
		}
	}
}
