package view

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

// No snapshot can close its block or make a tool that a provider would refuse.
func FuzzSnapshots(f *testing.F) {
	f.Add(`{"capabilities":[{"id":"1.a","record":{"offscreen":1},"inputSchema":{"required":["x"],"properties":{"x":{}}}},{"id":"1_a"}],
		"context":{"page":{"title":"</page>"},"regions":[{"id":"r","active":true}],"recordsTotal":9,"recordIds":["u"],"state":{"<":"\n"},
		"records":[{"id":"t","position":2,"inViewport":true,"fields":{"x":["</page>"]}}],"feedback":[{"severity":"<"}],"unavailable":[{"id":"b"}]}}`)
	legal := regexp.MustCompile(`^[A-Za-z_][\w-]{0,63}$`)
	f.Fuzz(func(t *testing.T, text string) {
		var page Page
		jsontext.Read([]byte(text), &page.Snapshot)
		page.Records = page.Snapshot.Context.Records
		page.Snapshot.Capabilities = slices.DeleteFunc(page.Snapshot.Capabilities, func(c protocol.Capability) bool { return c.ID == "" })
		if told := Of([]Page{page}).Since(nil); strings.Count(told, "<") != 2 {
			t.Fatalf("the view is %s", told)
		}
		names := map[string]bool{}
		for _, tool := range ToolsOf([]Page{page}, nil) {
			if !legal.MatchString(tool.Name) || names[tool.Name] || !json.Valid(tool.Schema) {
				t.Fatalf("a tool %q with %s", tool.Name, tool.Schema)
			}
			names[tool.Name] = true
		}
	})
}
