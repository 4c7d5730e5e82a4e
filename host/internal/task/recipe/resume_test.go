package recipe

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/gate"
	"plingside/host/internal/store"
	"plingside/protocol"
)

const origin = "https://desk.example"

// desk is a page on which fields and Save act on whichever order is open.
type desk struct {
	t      *testing.T
	ledger *store.Store
	orders []protocol.PageRecord
	// open is the order in the side pane, and dialog the one in the dialog.
	open, dialog, field string
	// The site refuses to save the text refused, and opens no other order while it is stuck.
	refused string
	stuck   bool
	// unrecorded comes with every save.
	unrecorded error
	saved      []string
	told       string
	visits     int
	// opens is the recipes' "open".
	opens    string
	afterRow func()
}

func newDesk(t *testing.T) *desk {
	ledger, err := store.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { ledger.Close() })
	return &desk{t: t, ledger: ledger, afterRow: func() {}, orders: []protocol.PageRecord{{ID: "o1", Label: "Ann"}, {ID: "o2", Label: "Bob"}}}
}

func (*desk) Pages() []protocol.Page                                   { return []protocol.Page{{Key: "p", Origin: origin}} }
func (*desk) AwaitPage(context.Context, func(protocol.Page) bool) bool { return true }
func (*desk) FetchFor(context.Context, string, string, []string) ([]protocol.PageRecord, error) {
	return nil, nil
}
func (*desk) Check(context.Context, gate.Call) (protocol.Step, error) { return protocol.Step{}, nil }
func (*desk) SaveJob(int, any) error                                  { return nil }

func (d *desk) Visit(context.Context, string, string) error {
	d.open, d.dialog, d.field = "", "", ""
	d.visits++
	return nil
}

func (d *desk) Show(entry *protocol.Entry) error {
	if entry.Row != nil {
		d.told += fmt.Sprint(entry.Row.Status, ": ", entry.Row.Message, "\n")
		d.afterRow()
	}
	return nil
}

func (d *desk) Foresee(context.Context, protocol.Intent) error { return nil }

func (d *desk) Search(context.Context, string, string, int, int) (gate.Found, error) {
	return gate.Found{Records: d.orders, Total: len(d.orders)}, nil
}

func (d *desk) Describe(context.Context, string, protocol.DescribeInput) (described protocol.Described, _ error) {
	described.Snapshot.Context.State = protocol.Object(jsontext.Of(map[string]string{"open": d.open}))
	described.Snapshot.Context.RecordsTotal = len(d.orders)
	for id := range strings.FieldsSeq("open edit select") {
		described.Snapshot.Capabilities = append(described.Snapshot.Capabilities, protocol.Capability{ID: id, Effect: protocol.Read})
	}
	return described, nil
}

func (d *desk) Invoke(_ context.Context, call gate.Call) (gate.Result, error) {
	var input struct{ Record, Text string }
	jsontext.Read(call.Input, &input)
	step := protocol.Step{Status: protocol.StepDone}
	if input.Record != "" {
		step.Record = &protocol.RecordRef{ID: input.Record}
	}
	refuse := func(why string) (gate.Result, error) {
		return gate.Result{Step: protocol.Step{Status: protocol.StepFailed, Message: why}}, nil
	}
	switch call.Capability {
	case "open", "select":
		if !d.stuck {
			d.open = input.Record
		}
	case "edit":
		if d.dialog != "" {
			return refuse("It is behind a dialog.")
		}
		d.dialog, step.Status, step.Changes = input.Record, protocol.StepOpened, []protocol.Change{{Kind: protocol.ChangeDialog, Name: "opened"}}
	case "fill":
		d.field, step.Basis = input.Text, protocol.BasisField
	case "tick":
		step.Basis = protocol.BasisField
	case "save", "apply":
		if d.field == d.refused {
			return refuse("Not now.")
		}
		d.saved, step.Sent = append(d.saved, cmp.Or(d.dialog, d.open)+"="+d.field), true
		if call.Capability == "save" && d.dialog != "" {
			d.dialog, step.Changes = "", []protocol.Change{{Kind: protocol.ChangeDialog, Name: "closed"}}
		}
		return gate.Result{Step: step, MayHaveRun: true}, d.unrecorded
	}
	return gate.Result{Step: step, MayHaveRun: true}, nil
}

// job makes a recipe of steps such as "open fill:a save", over the rows of these customers.
func (d *desk) job(steps string, rows ...string) *Run {
	recipe := protocol.Recipe{Format: protocol.RecipeFormat, Name: "Desk", URL: origin, Open: d.opens, Inputs: []protocol.RecipeInput{{Name: "row", Type: "string"}}}
	for word := range strings.FieldsSeq(steps) {
		capability, text, _ := strings.Cut(word, ":")
		step := protocol.RecipeStep{Origin: origin, Capability: capability, Effect: protocol.Write}
		switch capability {
		case "open":
			step.Effect = protocol.Read
			fallthrough
		case "edit", "select":
			step.Record = &protocol.RecipeRow{Match: "{{row}}"}
		case "fill":
			step.Input = protocol.Object(`{"text":"` + text + `"}`)
			fallthrough
		case "tick":
			step.Expect = []protocol.ChangeKind{protocol.ChangeControl}
		}
		recipe.Steps = append(recipe.Steps, step)
	}
	job, err := Prepare(protocol.ReplayParams{Recipe: recipe, CSV: &protocol.File{Content: []byte("row\n" + strings.Join(rows, "\n"))}})
	if err != nil {
		d.t.Fatal(err)
	}
	return job
}

// run gives each row's status and message.
func (d *desk) run(run *Run) string {
	d.told = ""
	_, _ = run.Job(d, d.ledger).Run(d.t.Context(), d)
	return d.told
}

func TestAResumedRowGetsItsOwnContextBackOrStops(t *testing.T) {
	const inPane, inDialog = "open fill:a save fill:b save", "edit fill:a apply fill:b save"
	leave := func(d *desk) { d.open, d.dialog, d.field = "o2", "", "" }
	for name, c := range map[string]struct {
		steps       string
		meanwhile   func(*desk)
		saved, says string
	}{
		"another record is open":       {inPane, leave, "o1=a o1=b", "done"},
		"a write opened the dialog":    {inDialog, leave, "o1=a o1=b", "done"},
		"the first dialog was closed":  {"edit fill:a save edit fill:b save", leave, "o1=a o1=b", "done"},
		"opened between two writes":    {"fill:x save open fill:a save fill:b save", leave, "=x o1=a o1=b", "done"},
		"a write selected the record":  {"select fill:b save", leave, "", "state open is not as"},
		"and it is still selected":     {"select fill:b save", func(*desk) {}, "o1=b", "done"},
		"another row's dialog is open": {inDialog, func(d *desk) { d.dialog = "o2" }, "o1=a", "behind a dialog"},
		"the page stays on another":    {inPane, func(d *desk) { d.open, d.stuck = "o2", true }, "o1=a", "another is still open"},
		"the row is gone":              {inPane, func(d *desk) { d.orders = d.orders[1:] }, "o1=a", "no row"},
		"its name is another's":        {inPane, func(d *desk) { d.orders[0].ID = "o3" }, "o1=a", "another row"},
		"a box was ticked":             {"open tick fill:b save", leave, "", "flipped a control"},
	} {
		d := newDesk(t)
		d.refused = "b"
		d.run(d.job(c.steps, "Ann"))
		d.refused = "nothing"
		c.meanwhile(d)
		told := d.run(d.job(c.steps, "Ann"))
		if strings.Join(d.saved, " ") != c.saved || !strings.Contains(told, c.says) || strings.HasPrefix(told, "done") != (c.says == "done") {
			t.Errorf("%s: saved %q; %s", name, d.saved, told)
		}
	}
}

func TestProgressWithNoWayBackResumesOnlyWhereThatIsSafe(t *testing.T) {
	for _, c := range []struct{ steps, progress, saved, says string }{
		{"open fill:a save fill:b save", `{"done":3}`, "o1=b", "done"},
		{"edit fill:a save", `{"done":1}`, "", "Step 1 cannot be repeated"},
		{"open fill:a save", `{"done":3}`, "", "skipped"},
		{"open fill:a save", `{"done":0,"unsure":3}`, "", "check"},
	} {
		d := newDesk(t)
		d.open = "o2"
		job := d.job(c.steps, "Ann")
		if err := d.ledger.SaveRowProgress(keyOf(job.params.Recipe), rowKeys(job.file.values)[0], json.RawMessage(c.progress)); err != nil {
			t.Fatal(err)
		}
		if told := d.run(job); strings.Join(d.saved, " ") != c.saved || !strings.Contains(told, c.says) {
			t.Errorf("%s at %s: saved %q; %s", c.steps, c.progress, d.saved, told)
		}
	}
}

func TestALaterRowNeverWritesOntoAnEarlierRowsRecord(t *testing.T) {
	d := newDesk(t)
	d.afterRow = func() { d.stuck = true }
	if told := d.run(d.job("open fill:a save", "Ann", "Bob")); !slices.Equal(d.saved, []string{"o1=a"}) || !strings.Contains(told, "\nfailed") {
		t.Errorf("saved %q; %s", d.saved, told)
	}

	d = newDesk(t)
	d.refused = "a"
	if told := d.run(d.job("edit fill:a save", "Ann", "Bob")); strings.Count(told, "\n") != 1 {
		t.Errorf("the run went on past an open dialog: %s", told)
	}
}

func TestARowThatFailsHoldsUpNoOther(t *testing.T) {
	statuses := func(told string) (all string) {
		for line := range strings.Lines(told) {
			all += line[:strings.Index(line, ":")+1]
		}
		return all
	}
	for name, c := range map[string]struct {
		steps, opens, first, second string
		visits                      int
	}{
		"half done on its own record":      {"open fill:a save fill:{{row}} save", "", "failed:done:", "failed:skipped:", 0},
		"a dialog is left open":            {"edit fill:{{row}} save", "", "failed:", "done:failed:", 0},
		"and the recipe opens its address": {"edit fill:{{row}} save", "run", "failed:done:", "failed:skipped:", 4},
		"for each row":                     {"open fill:{{row}} save", "row", "failed:done:", "failed:skipped:", 3},
		"what a write selected is left":    {"select fill:{{row}} save", "", "failed:", "done:failed:", 0},
	} {
		d := newDesk(t)
		d.refused, d.opens = "Ann", c.opens
		first := statuses(d.run(d.job(c.steps, "Ann", "Bob")))
		d.open, d.dialog = "", ""
		second := statuses(d.run(d.job(c.steps, "Ann", "Bob")))
		if first != c.first || second != c.second || d.visits != c.visits || d.saved[len(d.saved)-1] != "o2=Bob" {
			t.Errorf("%s: %s then %s, %d visits, saved %q", name, first, second, d.visits, d.saved)
		}
	}
}

func TestAWriteThatCouldNotBeRecordedCountsInTheProgress(t *testing.T) {
	d := newDesk(t)
	d.unrecorded = errors.New("the audit log is damaged")
	told := d.run(d.job("open fill:a save", "Ann", "Bob"))
	d.unrecorded = nil
	if told += d.run(d.job("open fill:a save", "Ann", "Bob")); told != "done: \nskipped: An earlier run finished it.\ndone: \n" || len(d.saved) != 2 {
		t.Errorf("saved %q; %s", d.saved, told)
	}
}

func TestAStepIsHeldToWhatItsRecordingDid(t *testing.T) {
	for _, c := range []struct {
		recorded, done string
		passes         bool
	}{
		{`{}`, `{"status":"opened"}`, true},
		{`{"expect":["removed"]}`, `{"status":"opened"}`, false},
		{`{"sends":true}`, `{"status":"opened"}`, false},
		{`{"sends":true}`, `{"status":"done"}`, false},
		{`{"sends":true}`, `{"status":"done","sent":true}`, true},
		{`{"sends":true}`, `{"status":"unchanged","changes":[{"kind":"dialog"}]}`, false},
		{`{}`, `{"status":"unchanged","changes":[{"kind":"dialog"}]}`, true},
		{`{}`, `{"status":"unchanged"}`, false},
		{`{"expect":["added","removed"]}`, `{"status":"unchanged","changes":[{"kind":"entered"},{"kind":"left"}]}`, true},
		{`{"expect":["added"]}`, `{"status":"unchanged","changes":[{"kind":"left"}]}`, false},
		{`{"expect":["control"],"input":{},"sends":true}`, `{"status":"done","basis":"field"}`, true},
	} {
		var recorded protocol.RecipeStep
		var done protocol.Step
		jsontext.Read([]byte(c.recorded), &recorded)
		jsontext.Read([]byte(c.done), &done)
		if err := verify(recorded, done); (err == nil) != c.passes {
			t.Errorf("%s against %s: %v", c.done, c.recorded, err)
		}
	}
}
