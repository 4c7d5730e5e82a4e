package planner

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/schema"
	"plingside/host/internal/base/selection"
	"plingside/host/internal/llm/chat"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

// script holds the replies to each kind of question, in order. The last one is repeated.
type script map[*question][]string

// desk is a page, and a model that follows a script and is held to each question's schema.
type desk struct {
	t            *testing.T
	script       script
	capabilities string
	records      []protocol.PageRecord
	// react changes the page at a call, and may fill in its step.
	react func(d *desk, step *protocol.Step)

	earlier chat.Call

	calls  []string
	errors []string
	asked  []chat.Request
	found  protocol.Table
}

func plants(labels ...string) (records []protocol.PageRecord) {
	for i, label := range labels {
		records = append(records, protocol.PageRecord{ID: fmt.Sprint("p", i+1), Label: label, Position: i + 1, Fields: fmt.Appendf(nil, `{"watered":%v}`, i%2 == 1)})
	}
	return records
}

func use(wants, name string) []string {
	return []string{fmt.Sprintf(`{"wants":%q,"use":%q}`, wants, name)}
}

func (d *desk) run(t *testing.T, request string, earlier ...string) Answer {
	t.Helper()
	d.t = t
	task := Task{Model: d, Desk: d, Request: request, Earlier: Exchange{Rows: earlier, Call: d.earlier}, Today: time.Date(2027, 2, 26, 9, 0, 0, 0, time.UTC)}
	answer, err := task.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func (d *desk) wantCalls(want ...string) {
	d.t.Helper()
	if !slices.Equal(d.calls, want) {
		d.t.Errorf("called %q, not %q", d.calls, want)
	}
}

func (d *desk) Scene() Scene {
	page := view.Page{Page: protocol.Page{Key: "p"}, Records: d.records}
	page.Snapshot.Context.RecordsTotal = len(d.records)
	if err := json.Unmarshal([]byte("["+d.capabilities+"]"), &page.Snapshot.Capabilities); err != nil {
		d.t.Fatal(err)
	}
	return Scene{Tools: view.ToolsOf([]view.Page{page}, nil), Pages: []view.Page{page}, Errors: d.errors, Found: d.found}
}

func (d *desk) Call(_ context.Context, name string, arguments json.RawMessage, doubts Doubts) (protocol.Step, error) {
	tool := d.Scene().Tools.Named(name)
	d.calls = append(d.calls, name+string(arguments))
	if doubts.Rows > 0 {
		d.calls[len(d.calls)-1] += fmt.Sprint(" of ", doubts.Rows)
	}
	if doubts.Unsure {
		d.calls[len(d.calls)-1] += "?"
	}
	step := protocol.Step{Status: protocol.StepDone, Intent: protocol.Intent{
		Capability: name, Description: tool.Description, Effect: tool.Effect, Input: jsontext.From(arguments, "record").Object()}}
	if id := jsontext.String(jsontext.Get(arguments, "record")); id != "" {
		step.Record = &protocol.RecordRef{ID: id}
	}
	if name == view.ReadTool {
		d.found = protocol.Table{}
		jsontext.Read(arguments, &d.found.Query)
		d.found.Query.Selection, _ = selection.Check(d.found.Query.Selection)
		d.found.Records, d.found.Tally, _ = selection.List(d.records).Select(d.found.Query.Selection)
		d.found.Total = len(d.found.Records)
	}
	if d.react != nil {
		d.react(d, &step)
	}
	return step, nil
}

func (*desk) Spend(int, int) {}

func (d *desk) Reply(_ context.Context, request chat.Request, _ func(string)) (chat.Reply, error) {
	d.asked = append(d.asked, request)
	if request.MaxTokens == 1 {
		return chat.Reply{}, nil
	}
	text := request.Messages[len(request.Messages)-1].Text
	for q, replies := range d.script {
		if q.instruction != request.System {
			continue
		}
		if len(replies) > 1 {
			d.script[q] = replies[1:]
		}
		wrapped := new(jsontext.Builder).Set("type", "object").Set("properties", map[string]any{"reply": request.Schema}).JSON()
		if err := schema.Check(wrapped, []byte(`{"reply":`+replies[0]+`}`)); err != nil {
			d.t.Errorf("%s is no reply to %q: %v", replies[0], text, err)
		}
		return chat.Reply{Message: chat.Message{Text: replies[0]}}, nil
	}
	if request.System == kindQuestion.instruction {
		return chat.Reply{Message: chat.Message{Text: `"command"`}}, nil
	}
	d.t.Fatalf("no reply to %q about %q", request.System, text)
	return chat.Reply{}, nil
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func (d *desk) Count(context.Context, string, protocol.Selection) protocol.Tally {
	return protocol.Tally{}
}
