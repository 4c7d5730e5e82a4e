package view

import (
	"fmt"
	"strings"
	"testing"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

func record(position int) protocol.PageRecord {
	text := fmt.Sprint("Task number ", position)
	return protocol.PageRecord{ID: fmt.Sprint("t", position), Label: text, Position: position,
		Fields: fmt.Appendf(nil, `{"text":%s,"done":%t}`, jsontext.Of(text), position%4 == 0)}
}

// tasks is a list as the workspace fetches it: the first 30 rows, the last 15, and six in the viewport.
func tasks(total, viewport int, more ...protocol.Capability) Page {
	page := Page{Page: protocol.Page{Key: "p", Origin: "https://tasks.example"}}
	page.Snapshot.Capabilities = append([]protocol.Capability{
		{ID: "toggle", Description: "Complete a task", Effect: protocol.Write, Record: &protocol.Fold{Total: total}},
	}, more...)
	page.Snapshot.Context.RecordsTotal = total
	for position := 1; position <= total; position++ {
		row := record(position)
		row.InViewport = position >= viewport && position < viewport+6
		if position <= 30 || position > total-15 || row.InViewport {
			page.Records = append(page.Records, row)
		}
		if position <= 200 {
			page.Snapshot.Context.RecordIDs = append(page.Snapshot.Context.RecordIDs, row.ID)
		}
	}
	return page
}

var find = protocol.Capability{ID: "find_task", Description: "Find tasks", Effect: protocol.Read,
	InputSchema: []byte(`{"type":"object","properties":{"words":{"type":"string"}}}`)}

func text(pages ...Page) string { return Of(pages).Since(nil) }

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from\n%s", part, text)
		}
	}
}

func wantNotIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in\n%s", part, text)
		}
	}
}
