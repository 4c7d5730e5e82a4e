package recipe

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

// rowKey stands as the key of a row's label among a recipe's values.
const rowKey = "row"

var notInName = regexp.MustCompile(`[^\pL\pN_-]+`)

// Draft makes a recipe of the steps that were done in the task whose summary is entry seq.
func Draft(entries []protocol.Entry, seq int) (protocol.Draft, error) {
	if seq < 1 || seq > len(entries) || entries[seq-1].Summary == nil ||
		!slices.Contains([]protocol.Outcome{protocol.OutcomeDone, protocol.OutcomeWaiting}, entries[seq-1].Summary.Outcome) {
		return protocol.Draft{}, bad("Run the task to its end first.", "Only a task that is done can be saved as a recipe.")
	}
	start := seq - 1
	for entries[start].Kind != protocol.EntryRequest {
		start--
	}
	recipe := protocol.Recipe{Format: protocol.RecipeFormat, Name: fmt.Sprintf("%.60s", strings.Join(strings.Fields(entries[start].Text), " ")), Inputs: []protocol.RecipeInput{}}
	addedBy := map[protocol.RecordRef]int{}
	for _, entry := range entries[start:seq] {
		step := entry.Step
		if entry.Job != nil {
			return protocol.Draft{}, bad("Do it for one row, and save that.", "Work on many rows cannot be saved as a recipe.")
		}
		// Reading and scrolling served only the model.
		if step == nil || !didSomething(*step) || step.Capability == view.ReadTool || step.Capability == view.FindTool || strings.HasPrefix(step.Capability, "pling_") {
			continue
		}
		recipe.URL = cmp.Or(recipe.URL, step.URL)
		recipe.Steps = append(recipe.Steps, stepOf(*step, addedBy))
		nameRowBySearch(recipe.Steps)
		if row := addedRow(*step, nil); row != nil {
			addedBy[protocol.RecordRef{Page: row.Page, ID: row.ID}] = len(recipe.Steps)
		}
	}
	draft := protocol.Draft{Recipe: recipe, Values: []protocol.DraftValue{}}
	eachValue(&draft, func(protocol.DraftValue) json.RawMessage { return nil })
	return draft, nil
}

func didSomething(step protocol.Step) bool {
	return step.Status == protocol.StepDone || step.Status == protocol.StepOpened || movedView(step)
}

// addedRow gives the one row that a write added, if it added just one. A row that came into view counts where one is expected.
func addedRow(step protocol.Step, expect []protocol.ChangeKind) *protocol.RecordRef {
	kind := protocol.ChangeAdded
	if slices.Contains(expect, kind) && !caused(step, kind) {
		kind = protocol.ChangeEntered
	}
	added := slices.DeleteFunc(slices.Clone(step.Changes), func(change protocol.Change) bool { return change.Kind != kind })
	if len(added) != 1 || step.Effect == protocol.Read {
		return nil
	}
	return added[0].Record
}

func stepOf(done protocol.Step, addedBy map[protocol.RecordRef]int) protocol.RecipeStep {
	step := protocol.RecipeStep{Origin: done.Origin, Capability: done.Capability, Description: done.Description, Effect: done.Effect}
	if !jsontext.IsEmpty(done.Input) {
		step.Input = done.Input
	}
	if row := done.Record; row != nil {
		// A page lists a lone row's action unfolded; the gate finds either form from the folded one.
		step.Capability = strings.TrimSuffix(strings.TrimSuffix(step.Capability, "@"+row.ID), ":"+row.ID)
		step.Record = &protocol.RecipeRow{Match: cmp.Or(row.Label, row.ID), ID: row.ID}
		if earlier := addedBy[protocol.RecordRef{Page: row.Page, ID: row.ID}]; earlier > 0 {
			step.Record = &protocol.RecipeRow{AddedBy: earlier}
		}
	}
	if done.Effect == protocol.Read {
		return step
	}
	step.Sends = done.Sent && caused(done, protocol.ChangeRequest)
	var before, after jsontext.Builder
	for _, change := range done.Changes {
		// Other rows may have changed by chance.
		if change.Record != nil && done.Record != nil && change.Record.ID != done.Record.ID {
			continue
		}
		if expectations[change.Kind] != nil && !slices.Contains(step.Expect, change.Kind) {
			step.Expect = append(step.Expect, change.Kind)
		}
		if was := string(change.From); change.Kind == protocol.ChangeUpdated && done.Record != nil && (was == "true" || was == "false") {
			step.Before = before.Set(change.Name, change.From).Object()
		}
		if change.Kind == protocol.ChangeUpdated && done.Record != nil && change.To != nil && !slot.Match(change.To) {
			step.After = after.Set(change.Name, change.To).Object()
		}
	}
	// The field held the value already.
	if done.Basis == protocol.BasisField && step.Expect == nil {
		step.Expect = []protocol.ChangeKind{protocol.ChangeControl}
	}
	return step
}

// nameRowBySearch has the last step find its row by the words that an earlier one searched for, so that one input serves both.
func nameRowBySearch(steps []protocol.RecipeStep) {
	row := steps[len(steps)-1].Record
	for _, earlier := range slices.Backward(steps[:len(steps)-1]) {
		for _, value := range earlier.Input.All() {
			words := strings.TrimSpace(jsontext.String(value))
			isSearch := earlier.Record == nil && (earlier.Effect == protocol.Read || fillsField(earlier))
			if row != nil && isSearch && words != "" && (words == row.ID || hasWords(row.Match, words)) {
				row.Match, row.InLabel = words, words != row.ID && !strings.EqualFold(words, row.Match)
				return
			}
		}
	}
}

// eachValue lists a draft's values as it meets them, and puts in their places what replace gives, if anything.
func eachValue(draft *protocol.Draft, replace func(protocol.DraftValue) json.RawMessage) {
	var keys []string
	visit := func(key string, leaf json.RawMessage) json.RawMessage {
		// Equal texts are one value. Equal numbers and switches are too common to mean the same thing.
		index := -1
		for i, value := range draft.Values {
			if jsontext.Equal(value.Value, leaf) && (keys[i] == key || len(leaf) > 2 && leaf[0] == '"') || key == rowKey && string(value.Value) == jsontext.String(leaf) {
				index = i
			}
		}
		if index < 0 {
			index, keys = len(keys), append(keys, key)
			name := freeName(draft.Values, key)
			draft.Values = append(draft.Values, protocol.DraftValue{Key: name, Name: name, Value: leaf})
		}
		if replacement := replace(draft.Values[index]); replacement != nil {
			return replacement
		}
		return leaf
	}
	draft.Values = draft.Values[:0]
	for i := range draft.Recipe.Steps {
		step := &draft.Recipe.Steps[i]
		if row := step.Record; row != nil && row.Match != "" {
			if match := jsontext.String(visit(rowKey, jsontext.Of(row.Match))); match != row.Match {
				step.Record = &protocol.RecipeRow{Match: match, InLabel: row.InLabel}
			}
		}
		if step.Input != nil {
			step.Input = protocol.Object(mapLeaves(json.RawMessage(step.Input), "", visit))
		}
	}
}

func freeName(taken []protocol.DraftValue, key string) string {
	base := cmp.Or(strings.Trim(fmt.Sprintf("%.40s", notInName.ReplaceAllString(key, "_")), "_-"), "value")
	name := base
	for n := 2; slices.ContainsFunc(taken, func(value protocol.DraftValue) bool { return fold(value.Key) == fold(name) }); n++ {
		name = fmt.Sprint(base, "_", n)
	}
	return name
}

// Finish names a draft, and turns the chosen values into inputs.
func Finish(draft protocol.Draft, name string, chosen []protocol.DraftValue) (protocol.Recipe, error) {
	slots := map[string]json.RawMessage{}
	for _, choice := range chosen {
		index := slices.IndexFunc(draft.Values, func(value protocol.DraftValue) bool { return value.Key == choice.Key })
		if index < 0 {
			return protocol.Recipe{}, bad("Choose among the task's own values.", "The task has no value %q.", choice.Key)
		}
		input := protocol.RecipeInput{Name: strings.TrimSpace(choice.Name), Type: "number"}
		switch draft.Values[index].Value[0] {
		case '"':
			input.Type = "string"
		case 't', 'f':
			input.Type = "boolean"
		}
		draft.Recipe.Inputs, slots[choice.Key] = append(draft.Recipe.Inputs, input), jsontext.Of(slotOf(input.Name))
	}
	eachValue(&draft, func(value protocol.DraftValue) json.RawMessage { return slots[value.Key] })
	for i, step := range draft.Recipe.Steps {
		draft.Recipe.Steps[i].After = resultFor(step, draft.Values, slots)
	}
	draft.Recipe.Name = name
	err := Check(&draft.Recipe)
	return draft.Recipe, err
}

// resultFor puts a step's own inputs into the fields that it gives its row. If an input shows in none of them, what
// was recorded says nothing of the result for other values.
func resultFor(step protocol.RecipeStep, values []protocol.DraftValue, slots map[string]json.RawMessage) protocol.Object {
	after := step.After
	for _, value := range values {
		named := slots[value.Key]
		if after == nil || named == nil || !strings.Contains(string(step.Input), string(named)) {
			continue
		}
		after = protocol.Object(mapLeaves(json.RawMessage(after), "", func(_ string, leaf json.RawMessage) json.RawMessage {
			if strings.EqualFold(jsontext.String(leaf), jsontext.String(value.Value)) {
				return named
			}
			return leaf
		}))
		if !strings.Contains(string(after), string(named)) {
			return nil
		}
	}
	return after
}
