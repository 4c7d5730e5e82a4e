package planner

import (
	"context"
	"encoding/json"
	"slices"

	"plingside/host/internal/view"
	"plingside/host/internal/words"
	"plingside/protocol"
)

var stateQuestion = question{
	`Say what the field should be after the request: "true", "false", or "unchanged" if the request is not about it.`,
	[]string{
		"Request: Star the receipt\nField: starred", `"true"`,
		"Request: 把收据标记为未读\nField: read", `"false"`,
		"Request: Forward the receipt to Ana\nField: starred", `"unchanged"`,
		"Request: Reopen the printer ticket\nField: closed", `"false"`,
		"Request: I have been through the report, check it off\nField: read", `"true"`,
		"Request: Send it without tracking\nField: tracking", `"false"`,
		"Request: The flight is not booked after all\nField: booked", `"false"`,
	},
}

var switchQuestion = question{
	"Say whether the action switches the field between true and false.",
	[]string{
		"Action: Star or unstar a message\nField: starred", `"yes"`,
		"Action: Forward a message\nField: starred", `"no"`,
		"Action: Close or reopen a ticket\nField: resolved", `"yes"`,
		"Action: Send the parcel\nField: parcel", `"no"`,
		"Action: Insure the parcel or not\nField: insure", `"yes"`,
	},
}

// wanted gives "true" or "false", or "unchanged" for a field that the command does not name.
func (j *job) wanted(ctx context.Context, field string) (string, error) {
	options := []string{"true", "false"}
	if !words.Within(field, j.command) {
		options = append(options, "unchanged")
	}
	return j.pick(ctx, stateQuestion, "Request: "+j.command+"\nField: "+view.Inert(field, mostLineRunes), options...)
}

func (j *job) switches(ctx context.Context, a *action, field string) (bool, error) {
	return j.affirms(ctx, switchQuestion, "Action: "+view.Inert(a.Description, mostLineRunes)+"\nField: "+view.Inert(field, mostLineRunes))
}

func isBoolean(value json.RawMessage) bool {
	return string(value) == "true" || string(value) == "false"
}

// unsettled leaves out the rows that a switch would take from the wanted state, being in it already.
func (j *job) unsettled(ctx context.Context, a *action, rows []row) ([]row, error) {
	if len(rows) == 0 || !a.isButton() || a.Effect == protocol.Destructive {
		return rows, nil
	}
	var fields, named []string
	for field, value := range rows[0].Fields.All() {
		if isBoolean(value) && words.Within(field, a.about()) {
			named = append(named, field)
		} else if isBoolean(value) {
			fields = append(fields, field)
		}
	}
	if len(named) > 0 {
		fields = named
	}
	for _, field := range fields {
		wanted, err := j.wanted(ctx, field)
		if err != nil {
			return nil, err
		}
		holds := func(r row) bool { return r.field(field) == wanted }
		if !slices.ContainsFunc(rows, holds) {
			continue
		}
		if switches, err := j.switches(ctx, a, field); switches || err != nil {
			for _, r := range rows {
				if holds(r) {
					j.report.settled = append(j.report.settled, r.ID)
				}
			}
			return slices.DeleteFunc(rows, holds), err
		}
	}
	return rows, nil
}

// stateOf gives the name and value of the page's true or false state that an action is named after.
func (t *Task) stateOf(a *action) (name, value string) {
	for name, value := range t.page(a.Page).Snapshot.Context.State.All() {
		if isBoolean(value) && words.Within(name, a.Capability) {
			return name, string(value)
		}
	}
	return "", ""
}

func (j *job) isSwitch(a *action) bool {
	name, _ := j.stateOf(a)
	return name != "" || slices.Contains(j.values, a.Name)
}

// setIfSwitch sets a form's switch as the command wants it, and reports whether the command has a word on it.
func (j *job) setIfSwitch(ctx context.Context, a *action, form actions) (bool, error) {
	field, held := j.stateOf(a)
	if field == "" {
		// With no state to go by, it takes a word that the command shares with this control alone.
		said := words.Of(j.command)
		for _, word := range words.Of(a.Capability) {
			if words.Has(said, word) && len(form.where(func(other *action) bool { return words.Within(word, other.about()) })) == 1 {
				field = word
			}
		}
		if field == "" {
			return false, nil
		}
		if switches, err := j.switches(ctx, a, field); !switches {
			return false, err
		}
	}
	wanted, err := j.wanted(ctx, field)
	if err != nil || wanted == "unchanged" {
		return false, err
	}
	// A switch that the page tells nothing of shows where it stood only by being pressed.
	for presses := 0; held != wanted && presses < 2; presses++ {
		if err := j.call(ctx, a, json.RawMessage("{}")); err != nil || j.hasFailed() {
			return true, err
		}
		held = wanted
		for _, change := range j.last().Changes {
			if change.Kind == protocol.ChangeControl && isBoolean(change.To) {
				held = string(change.To)
			}
		}
	}
	return true, nil
}
