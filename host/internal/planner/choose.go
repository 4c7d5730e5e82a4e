package planner

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"plingside/host/internal/model/grammar"
	"plingside/host/internal/view"
)

const (
	mostParts     = 8
	mostLineRunes = 300
	// The model's own two choices. No tool's name has a space.
	look    = "read the page"
	nothing = "none of these"
)

var kindQuestion = question{
	`Say whether the message is a "question" or one "command". If it holds several separate commands, list them.`,
	[]string{
		"I am through with the receipt, put it away", `"command"`,
		"有几封未读邮件", `"question"`,
		"Star the flight and forward the receipt to Ana", `["Star the flight", "forward the receipt to Ana"]`,
		"Can you book a table for two at eight, near the station and outdoors?", `"command"`,
		"Tell me when the flight leaves", `"question"`,
		"Make two folders: Work and Home", `["Make a folder: Work", "Make a folder: Home"]`,
		"Show only starred mail", `"command"`,
	},
}

// split gives the commands of a request, in their order.
func (t *Task) split(ctx context.Context) (parts []string, isQuestion bool, err error) {
	reply, err := t.ask(ctx, kindQuestion, t.Request, anyOf(grammar.OneOf("question", "command"), listOf(anyText, 2, mostParts)))
	if json.Unmarshal(reply, &parts) != nil || len(parts) == 0 {
		parts = []string{t.Request}
	}
	return slices.Compact(parts), string(reply) == `"question"`, err
}

var actionQuestion = question{
	"Name the function that the message needs first.",
	[]string{
		"Functions:\n- search(words): Search the mail\n- archive(item): Archive a message\n- compose(to, text): Send a new message\n- " +
			look + ": Answer from the items shown\n- " + nothing + "\n\nMessage: I am through with the receipt, put it away", `"archive"`,
		"Message: Translate the receipt into French", `"` + nothing + `"`,
		"Message: 有几封未读邮件？", `"` + look + `"`,
	},
}

func (t *Task) menu(offered actions) string {
	lines := []string{"Functions:"}
	for _, a := range offered {
		lines = append(lines, "- "+a.signature()+": "+view.Inert(a.Description, mostLineRunes))
	}
	if t.hasData() {
		lines = append(lines, "- "+look+": Answer from the items shown")
	}
	return strings.Join(lines, "\n") + "\n- " + nothing + "\n\nMessage:"
}

// choose gives the name of an action that is allowed, or one of the other choices. The model is told of the same
// actions whichever are allowed, which keeps the prompt in the engine's cache.
func (t *Task) choose(ctx context.Context, request string, all actions, isAllowed func(*action) bool, others ...string) (string, error) {
	offered := all.fitting(request)
	return t.pick(ctx, actionQuestion, t.menu(offered)+" "+request, append(offered.where(isAllowed).names(), others...)...)
}

// chooseForCommand gives the nearest action, if there is one, and whether it does what is asked.
func (t *Task) chooseForCommand(ctx context.Context, command string, all actions) (chosen *action, fits bool, err error) {
	name, err := t.choose(ctx, command, all, func(*action) bool { return true }, nothing)
	if chosen = all.named(name); chosen == nil || err != nil {
		return nil, false, err
	}
	// Code searches for the row of an action, so a search may be only the first half of what is meant.
	if t.searches.has(chosen) {
		name, err := t.choose(ctx, command, all, func(a *action) bool { return a.Rows != "" }, nothing)
		if next := all.named(name); next != nil && err == nil {
			if fits, err = t.fits(ctx, command, next); fits {
				return next, true, err
			}
		}
	}
	fits, err = t.fits(ctx, command, chosen)
	return chosen, fits, err
}

var fitQuestion = question{
	`Say whether the action is the kind of thing that the request asks for, or opens the place to do it ("yes"), or is something else ("no").`,
	[]string{
		"Action: Archive a message\nRequest: Put the receipt away", `"yes"`,
		"Action: Forward a message\nRequest: Translate the receipt", `"no"`,
		"Action: Star or unstar a message\nRequest: The flight matters no more, take that off it", `"yes"`,
		"Action: Rename a folder\nRequest: Change the colour of the Work folder", `"no"`,
		"Action: Read or unread a message\nRequest: 把收据标记为已读", `"yes"`,
		"Action: Add a contact\nRequest: Add a photo to the receipt", `"no"`,
		"Action: Open the form of a contact\nRequest: Change Ana's phone to 555 0100", `"yes"`,
		"Action: Finds trains between two towns\nRequest: I have to be in Lyon by noon, what is there?", `"yes"`,
	},
}

// fits asks again, about one action alone, since a model that is choosing takes the nearest one over none.
func (t *Task) fits(ctx context.Context, request string, a *action) (bool, error) {
	text := "Action: " + view.Inert(a.Description, mostLineRunes)
	if a.example != "" {
		text += " (as in: " + view.Inert(a.example, mostLineRunes) + ")"
	}
	return t.affirms(ctx, fitQuestion, text+"\nRequest: "+request)
}
