package inspect

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

const (
	leftOut = "[left out]"
	// A shorter value would be found all over ordinary words.
	shortestSought = 4
)

// eraser takes values out of a trace, and remembers them, since the page's prose may quote them too.
type eraser struct {
	values map[string]bool
	prose  []*string
}

// leaveOutValues keeps a trace's ids, keys, counts, schemas and times.
func leaveOutValues(trace *protocol.Trace) {
	e := eraser{values: map[string]bool{}}
	e.snapshot(&trace.Look.Snapshot)
	e.records(trace.Records)
	for i := range trace.Calls {
		e.step(&trace.Calls[i].Step)
	}
	for i := range trace.Findings {
		// A phrase says again what its message says.
		e.prose, trace.Findings[i].Phrase = append(e.prose, &trace.Findings[i].Message), nil
	}
	var pairs []string
	for _, value := range slices.SortedFunc(maps.Keys(e.values), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		pairs = append(pairs, value, leftOut)
	}
	replacer := strings.NewReplacer(pairs...)
	for _, text := range e.prose {
		*text = replacer.Replace(*text)
	}
	if layout := trace.Look.Layout; layout != nil {
		for _, capability := range layout.Capabilities {
			for record, reason := range capability.Unavailable {
				capability.Unavailable[record] = replacer.Replace(reason)
			}
		}
	}
}

func (e *eraser) snapshot(snapshot *protocol.Snapshot) {
	held := &snapshot.Context
	e.records(held.Records)
	e.object(&held.State)
	if held.Page != nil {
		held.Page = &protocol.PageIdentity{Path: held.Page.Path, Name: held.Page.Name}
	}
	for i := range held.Feedback {
		e.text(&held.Feedback[i].Message)
	}
	for i := range held.Unavailable {
		e.prose = append(e.prose, &held.Unavailable[i].Description, &held.Unavailable[i].Reason)
	}
	for i := range held.Faults {
		e.prose = append(e.prose, &held.Faults[i].Message)
	}
	for i := range snapshot.Capabilities {
		capability := &snapshot.Capabilities[i]
		e.prose, capability.Examples = append(e.prose, &capability.Description, &capability.Label), nil
	}
}

func (e *eraser) records(records []protocol.PageRecord) {
	for i := range records {
		e.label(&records[i].Label)
		e.object(&records[i].Fields)
	}
}

func (e *eraser) step(step *protocol.Step) {
	step.URL, step.Phrase, e.prose = "", nil, append(e.prose, &step.Description, &step.Message)
	e.object(&step.Input)
	e.value(&step.Data)
	if step.Record != nil {
		e.label(&step.Record.Label)
	}
	for i := range step.Changes {
		change := &step.Changes[i]
		e.value(&change.From)
		e.value(&change.To)
		if change.Record != nil {
			e.label(&change.Record.Label)
		}
	}
}

func (e *eraser) object(object *protocol.Object) {
	var keys jsontext.Builder
	for key, value := range object.All() {
		e.value(&value)
		keys.Set(key, value)
	}
	*object = keys.Object()
}

func (e *eraser) value(raw *json.RawMessage) {
	if *raw == nil {
		return
	}
	var value any
	jsontext.Read(*raw, &value)
	e.remember(value)
	*raw = jsontext.Of(leftOut)
}

func (e *eraser) text(text *string) {
	e.remember(*text)
	*text = leftOut
}

func (e *eraser) label(label *string) {
	e.remember(*label)
	*label = ""
}

func (e *eraser) remember(value any) {
	switch value := value.(type) {
	case map[string]any:
		e.remember(slices.Collect(maps.Values(value)))
	case []any:
		for _, item := range value {
			e.remember(item)
		}
	case string, float64:
		if text := jsontext.String(jsontext.Of(value)); len(text) >= shortestSought {
			e.values[text] = true
		}
	}
}
