package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/schema"
	"plingside/host/internal/gate"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

// errDeclined ends a task at the person's word. Its last step says why, so it is no problem to show.
var errDeclined = errors.New("the person ended the task")

// tidy mends a model's slips in an input. A small model writes an empty text where it has no value.
func (a *Agent) tidy(tool view.Tool, input json.RawMessage) json.RawMessage {
	if a.Model.Small && !a.Model.Guided && gate.IsReadable(input) {
		input = withoutBlanks(input)
	}
	return schema.Coerce(tool.Schema, input)
}

func withoutBlanks(input json.RawMessage) json.RawMessage {
	if !isObject(input) {
		return input
	}
	var kept jsontext.Builder
	for key, value := range protocol.Object(input).All() {
		if strings.TrimSpace(jsontext.String(value)) != "" {
			kept.Set(key, withoutBlanks(value))
		}
	}
	return kept.JSON()
}

func isObject(text json.RawMessage) bool {
	var object map[string]json.RawMessage
	return json.Unmarshal(text, &object) == nil && object != nil
}

// lacking names the required values that are not in an input. A model that wrote no object, or used a key that the
// action does not have, may well know the value, so the gate tells it of its slip.
func lacking(tool view.Tool, input json.RawMessage) []string {
	if !isObject(input) {
		return nil
	}
	for key := range protocol.Object(input).All() {
		if schema.Part(tool.Schema, key) == nil {
			return nil
		}
	}
	return schema.Missing(tool.Schema, input)
}

// complete asks the person for the values that an input lacks, and gives the input that they sent, or nil if none
// lack. If they send none, it gives errDeclined and the result for the model.
func (a *Agent) complete(ctx context.Context, tool view.Tool, input json.RawMessage) (_ json.RawMessage, result string, _ error) {
	page, missing := a.pageOf(tool), lacking(tool, input)
	listed := slices.IndexFunc(page.Snapshot.Capabilities, func(c protocol.Capability) bool { return c.ID == tool.Capability })
	if len(missing) == 0 || listed < 0 {
		return nil, "", nil
	}
	capability := page.Snapshot.Capabilities[listed]
	question := protocol.Question{
		Kind: protocol.AskInput, Tab: page.Tab, Form: &protocol.Form{Page: page.Page, Capability: capability, Missing: missing}, Guessed: a.guessed(tool, input),
		Intent: protocol.Intent{Origin: page.Origin, URL: page.URL, Capability: capability.ID, Description: capability.Description,
			Effect: capability.Effect, Input: protocol.Object(input)},
	}
	if capability.Record != nil {
		question.Input = jsontext.From(input, "record").Object()
		if id := jsontext.String(jsontext.Get(input, "record")); !slices.Contains(missing, "record") {
			question.Record = a.rowOn(page, id)
		}
	}
	filled, err := a.Person.Fill(ctx, question)
	if err != nil {
		return nil, "", err
	}
	if filled == nil {
		step := protocol.Step{Intent: question.Intent, Status: protocol.StepRefused, Tab: page.Tab}
		step.Message, step.Phrase = phrase.Sayf("No value was given for %s, so this did not run.", strings.Join(missing, ", "))
		return nil, view.Step(step), cmp.Or(a.Person.Show(&protocol.Entry{Kind: protocol.EntryStep, Step: &step}), errDeclined)
	}
	a.memory.addGiven(json.RawMessage(filled))
	return json.RawMessage(filled), "", nil
}

func (a *Agent) rowOn(page view.Page, id string) *protocol.RecordRef {
	return &protocol.RecordRef{Page: page.Key, ID: id, Label: a.records.byPage[page.Key][id].Label}
}
