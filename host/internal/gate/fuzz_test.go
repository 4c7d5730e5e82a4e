package gate

import (
	"encoding/json"
	"slices"
	"testing"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/transport/pages"
	"plingside/protocol"
)

// Whatever a page answers, its risks are known ones, and the step can be stored and read back.
func FuzzEnvelopes(f *testing.F) {
	const snapshot = `{"ok":true,"result":{"capabilities":[{"id":"a","effect":"odd","record":{},"inputSchema":{"type":"object"}}],
		"context":{"state":{"n":1},"records":[{"id":"t","label":"L","fields":{"x":"y"}}],"unavailable":[{"id":"a@u"}]}}}`
	f.Add(snapshot, "a@t", `{"record":"t"}`, `{"ok":true,"after":{"state":{"n":2},"records":[{"id":"t","fields":{"x":1}}]},"result":{"result":{"ok":true,
		"data":[1],"changed":{"state":["n"],"records":{"added":["u"],"updated":[{"id":"t","fields":["x"]}]},"feedback":[{"message":"m"}]}}}}`)
	f.Add(snapshot, "a", `{}`, `{"ok":true,"result":{"error":{"code":"PERMISSION_DENIED","message":"no"}}}`)
	f.Add(`{"ok":false,"error":{"code":"INVALID_REQUEST"}}`, "", `null`, `{"ok":false}`)
	guard := (&Gate{Browser: pages.New()}).Open(protocol.CallerAgent, nil)
	f.Fuzz(func(t *testing.T, described, capability, input, response string) {
		p := &plan{call: Call{Capability: capability}}
		var err error
		if p.before, err = readSnapshot([]byte(described)); err != nil || cleanSchemas(p.before.Capabilities) != nil {
			return
		}
		if p.input, err = readInput([]byte(input)); err != nil {
			return
		}
		if _, err = p.findCapability(); err != nil {
			return
		}
		if !slices.Contains([]protocol.Effect{protocol.Read, protocol.Write, protocol.Destructive}, p.intent.Effect) {
			t.Fatalf("the effect is %q", p.intent.Effect)
		}
		step := guard.judge(t.Context(), "id", p, []byte(response), nil).Step
		var answer protocol.SurfaceResponse
		if jsontext.Read([]byte(response), &answer); step.Status == protocol.StepDone && !answer.OK {
			t.Fatal("a failure was taken as done")
		}
		if err := json.Unmarshal(jsontext.Of(step), &step); err != nil || len(step.Changes) > mostChanges+1 {
			t.Fatalf("%d changes: %v", len(step.Changes), err)
		}
	})
}
