package planner

import (
	"context"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/words"
	"plingside/host/internal/llm/model/grammar"
	"plingside/host/internal/task/view"
)

const (
	mostLineRunes = 300
	// The model's own two choices. No tool's name has a space.
	look    = "read the page"
	nothing = "none of these"
)

var actionQuestion = question{
	"Say in a few general words what the message wants, and name the function that it needs first.",
	[]string{
		"Functions:\n- search(words): Search the mail\n- archive(item): Archive a message\n- flip(item): Star or unstar a message\n- compose(to, text): Send a new message\n- " +
			look + ": Answer from the items shown\n- " + nothing + "\n\nMessage: I am through with the receipt, put it away",
		`{"wants": "archive a receipt", "use": "archive"}`,
		"Message: Translate the receipt into French", `{"wants": "translate a receipt", "use": "` + nothing + `"}`,
		"Message: 有几封未读邮件？", `{"wants": "count unread mail", "use": "` + look + `"}`,
		"Message: Group the mail by sender", `{"wants": "group the mail", "use": "` + nothing + `"}`,
		"Message: Mark the lease as important", `{"wants": "star a lease", "use": "flip"}`,
		"Message: Let Ana know that I land at six", `{"wants": "send a message", "use": "compose"}`,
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

// choice is the nearest action, or nil, and what the request wants in general words.
type choice struct {
	*action
	wants string
}

// choose tells the model of the same actions whichever are allowed, which keeps the prompt in the engine's cache.
func (t *Task) choose(ctx context.Context, request string, all actions, isAllowed func(*action) bool, others ...string) (choice, error) {
	offered := all.fitting(request)
	use := grammar.OneOf(append(offered.where(isAllowed).names(), others...)...)
	reply, err := t.ask(ctx, actionQuestion, t.menu(offered)+" "+request+t.hints(request, offered), grammar.Object(new(jsontext.Builder).Set("wants", anyText).Set("use", use).JSON()))
	return choice{offered.where(isAllowed).named(jsontext.String(jsontext.Get(reply, "use"))), jsontext.String(jsontext.Get(reply, "wants"))}, err
}

// chooseForCommand gives the nearest action, if there is one, and whether it does what is asked.
func (t *Task) chooseForCommand(ctx context.Context, command string, all actions) (choice, bool, error) {
	chosen, err := t.choose(ctx, command, all, func(*action) bool { return true }, nothing)
	if chosen.action == nil || err != nil {
		return chosen, false, err
	}
	if chosen.isSearchFor(command) {
		return chosen, true, nil
	}
	chosen = chosen.mended(all)
	// Code brings up the row of an action, so a read may be only the first half of what is meant.
	if named := all.where(func(a *action) bool { return a.Rows != "" && !a.ReadOnly && words.Within(a.Capability, chosen.wants) }); chosen.ReadOnly && len(named) == 1 && words.Within(named[0].Capability, command) {
		return choice{named[0], chosen.wants}, true, nil
	}
	if t.searches.has(chosen.action) {
		next, err := t.choose(ctx, command, all, func(a *action) bool { return a.Rows != "" }, nothing)
		if next.action != nil && err == nil {
			if fits, err := t.doesWanted(ctx, next); fits || err != nil {
				return next, fits, err
			}
		}
	}
	fits, err := t.doesWanted(ctx, chosen)
	if !fits && err == nil {
		fits, err = t.setsSwitch(ctx, command, chosen.action)
	}
	if isHarmless := chosen.ReadOnly && !t.searches.has(chosen.action) || chosen.isConfirmed && chosen.Rows == ""; isHarmless && !fits && err == nil && !t.isTool(chosen.action) {
		fits, err = t.isNear(ctx, command, chosen.action)
	}
	return chosen, fits, err
}
