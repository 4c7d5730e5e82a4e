package planner

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/words"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

const (
	// mostScreens is how many dialogs or pages one command may pass through.
	mostScreens = 8
	finished    = "all done"
)

// isControl goes by the protocol, in which a control takes "text" or "value" and nothing else.
func (a *action) isControl() bool {
	all := a.parameters()
	return len(all) > 0 && !slices.ContainsFunc(all, func(p parameter) bool { return p.name != "text" && p.name != "value" })
}

func (a *action) isField() bool { return a.Effect == protocol.Write && a.Rows == "" && a.isControl() }

// isButton holds for a switch too. One that only reads, as Close does, finishes no work.
func (a *action) isButton() bool { return !a.ReadOnly && len(a.parameters()) == 0 }

func (all actions) buttons() actions { return all.where((*action).isButton) }

// formIn gives the controls of a form that is open already. One field alone is more likely a whole action.
func formIn(all actions) actions {
	form := all.where(func(a *action) bool { return a.isField() || a.isButton() && a.Rows == "" })
	if buttons := len(form.buttons()); buttons == 0 || len(form)-buttons < 2 {
		return nil
	}
	return form
}

// goOn fills in each dialog or page that the last step brought up, and presses the button that leads on.
// It may begin in a form that has just been filled, with that form's buttons.
func (j *job) goOn(ctx context.Context, buttons actions, filled bool) error {
	for range mostScreens {
		// Only work that the command itself began must be finished.
		mayStop := buttons != nil
		opened, fresh := j.last().Status == protocol.StepOpened, j.fresh()
		if sent, err := j.sendForm(ctx, fresh.where((*action).isWholeForm)); err != nil || j.hasFailed() {
			return err
		} else if sent {
			continue
		}
		filledNow, err := j.fillIn(ctx, fresh)
		if err != nil || j.hasFailed() {
			return err
		}
		filled = filled || filledNow
		if !filled && slices.ContainsFunc(fresh, (*action).isField) {
			return nil
		}
		// A field may have brought a button into reach, which then is its own.
		if enabled := j.fresh().buttons(); len(enabled) > 0 {
			buttons, mayStop = enabled, false
		} else if len(fresh.buttons()) > 0 {
			buttons, mayStop = fresh.buttons(), false
		}
		next, err := j.nextButton(ctx, buttons, mayStop, filled || opened)
		if next == nil || err != nil {
			return err
		}
		if err := j.call(ctx, next, withRow(json.RawMessage("{}"), next, j.row)); err != nil || j.hasFailed() {
			return err
		}
		// Several fields may each have a button of their own.
		buttons = j.actions().where(func(a *action) bool {
			return a.Name != next.Name && buttons.has(a) && a.Description == next.Description
		})
		if filled = len(buttons) > 0; !filled {
			buttons = nil
		}
	}
	return nil
}

// fresh gives the actions that have appeared since it was last asked.
func (j *job) fresh() actions {
	fresh := j.actions().where(func(a *action) bool { return !j.seen.has(a) })
	j.seen = append(j.seen, fresh...)
	return fresh
}

// fillIn sets the fields and switches that the command has a value for, and reports whether there was one.
func (j *job) fillIn(ctx context.Context, controls actions) (filled bool, err error) {
	fields := controls.where((*action).isField)
	var parameters []parameter
	for _, field := range fields {
		own := field.parameters()[0]
		about := field.Description
		if hint := jsontext.String(jsontext.Get(own.schema, "description")); hint != "" && len(field.parameters()) == 1 {
			about += " (" + hint + ")"
		}
		parameters = append(parameters, parameter{name: field.Name, schema: jsontext.From(own.schema).Set("description", about).JSON()})
	}
	values, err := j.fillFromDetails(ctx, "Fill in a form", parameters)
	if err != nil {
		return false, err
	}
	for _, field := range fields {
		value := jsontext.Get(values, field.Name)
		if text := jsontext.String(value); value != nil && j.isNewValue(text) {
			filled, j.values = true, append(j.values, text)
			if err := j.call(ctx, field, new(jsontext.Builder).Set(field.parameters()[0].name, value).JSON()); err != nil || j.hasFailed() {
				return true, err
			}
		}
	}
	if len(fields) == 0 {
		return false, nil
	}
	for _, button := range controls.buttons() {
		if set, err := j.setIfSwitch(ctx, button, controls); err != nil || j.hasFailed() {
			return true, err
		} else if set {
			filled, j.values = true, append(j.values, button.Name)
		}
	}
	return filled, nil
}

// isNewValue holds that one value belongs in one field, and neither the row's name nor the command itself in any.
func (j *job) isNewValue(text string) bool {
	return !slices.Contains(j.values, text) && !words.Within(text, j.rowName) && !words.Within(j.command, text)
}

var buttonQuestion = question{
	`A form has been filled in for a request. Name the button that carries the request on. If the request asks only for what is filled in already, say "` + finished + `".`,
	[]string{
		"Request: Buy a ticket to Lyon for Ana Ruiz\nDone: Enter the passenger: Ana Ruiz\nButtons:\n- back: Return to the start\n- onward: Continue to the journey", `"onward"`,
		"Request: The passenger is Ana Ruiz\nDone: Enter the passenger: Ana Ruiz\nButtons:\n- back: Return to the start\n- onward: Continue to the journey", `"` + finished + `"`,
		"Request: Delete the Work folder\nDone: Delete a folder\nButtons:\n- keep: Keep it\n- ok: Yes, delete", `"ok"`,
		"Request: Make it first class, by the window\nDone: Choose the class: first; Choose the seat: window\nButtons:\n- pay: Go to payment", `"` + finished + `"`,
	},
}

// nextButton gives nil where the work ends. With nothing pending, a button must itself be what the command asks for.
func (j *job) nextButton(ctx context.Context, buttons actions, mayStop, isPending bool) (*action, error) {
	buttons = buttons.where(func(a *action) bool { return !j.isSwitch(a) }).fitting(j.command)
	if len(buttons) == 0 {
		return nil, nil
	}
	next := buttons[0]
	if options := buttons.names(); len(options) > 1 || mayStop {
		var done, lines []string
		for _, step := range j.Steps {
			text := step.Description
			for _, value := range step.Input.All() {
				text += ": " + jsontext.String(value)
			}
			done = append(done, view.Inert(text, mostLineRunes))
		}
		for _, a := range buttons {
			lines = append(lines, "- "+a.Name+": "+view.Inert(a.Description, mostLineRunes))
		}
		if mayStop {
			options = append(options, finished)
		}
		name, err := j.pick(ctx, buttonQuestion, "Request: "+j.command+"\nDone: "+strings.Join(done, "; ")+"\nButtons:\n"+strings.Join(lines, "\n"), options...)
		if next = buttons.named(name); next == nil || err != nil {
			return nil, err
		}
	}
	if !isPending {
		fits, err := j.doesWanted(ctx, choice{next, j.wants})
		// Where only fields were filled in so far, they may be waiting for this button. The person can tell, if they are asked.
		if isWaiting := !fits && err == nil && !j.hasActed; isWaiting && next.isConfirmed {
			fits = true
		} else if isWaiting {
			j.report.add(notPressed, quote(next.Description))
		}
		if !fits {
			return nil, err
		}
		j.hasActed = true
	}
	return next, nil
}
