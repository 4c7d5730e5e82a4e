package planner

import (
	"context"
	"encoding/json"
	"slices"

	"plingside/host/internal/base/words"
	"plingside/host/internal/task/view"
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
		"Request: Send it on Monday with a receipt\nField: receipt", `"true"`,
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

// wanted gives "true" or "false", or "unchanged" for a field that the command may not be about.
func (t *Task) wanted(ctx context.Context, command, field string, isAbout bool) (string, error) {
	options := []string{"true", "false"}
	if !isAbout && !words.Within(field, command) {
		options = append(options, "unchanged")
	}
	return t.pick(ctx, stateQuestion, "Request: "+command+"\nField: "+view.Inert(field, mostLineRunes), options...)
}

func (t *Task) switches(ctx context.Context, a *action, field string) (bool, error) {
	return t.affirms(ctx, switchQuestion, "Action: "+view.Inert(a.Description, mostLineRunes)+"\nField: "+view.Inert(field, mostLineRunes))
}

func isBoolean(value json.RawMessage) bool {
	return string(value) == "true" || string(value) == "false"
}

// switchedBy gives the true or false field of its rows that an action turns over, if it is such an action.
func (t *Task) switchedBy(ctx context.Context, a *action) (string, error) {
	records := t.page(a.Rows).Records
	if len(records) == 0 || !a.isButton() || a.Effect == protocol.Destructive {
		return "", nil
	}
	var fields, named []string
	for field, value := range records[0].Fields.All() {
		if isBoolean(value) && words.Within(field, a.about()) {
			named = append(named, field)
		} else if isBoolean(value) {
			fields = append(fields, field)
		}
	}
	for _, field := range append(named, fields...) {
		if switches, err := t.switches(ctx, a, field); switches || err != nil {
			return field, err
		}
	}
	return "", nil
}

// setsSwitch reports whether a command is about the field that an action turns over, in whichever words.
func (t *Task) setsSwitch(ctx context.Context, command string, a *action) (bool, error) {
	field, err := t.switchedBy(ctx, a)
	if field == "" || err != nil {
		return false, err
	}
	wanted, err := t.wanted(ctx, command, field, false)
	return wanted == "true" || wanted == "false", err
}

// unsettled leaves out the rows that a switch would take from the wanted state, being in it already.
// For rows chosen by their kind the model must name a state, which checks its choice of them.
func (j *job) unsettled(ctx context.Context, a *action, rows []row) ([]row, error) {
	field, err := j.switchedBy(ctx, a)
	if field == "" || len(rows) == 0 || err != nil {
		return rows, err
	}
	wanted, err := j.wanted(ctx, j.command, field, j.byKind)
	return slices.DeleteFunc(rows, func(r row) bool {
		if r.field(field) == wanted {
			j.report.settled = append(j.report.settled, r.ID)
		}
		return r.field(field) == wanted
	}), err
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
	wanted, err := j.wanted(ctx, j.command, field, false)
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
