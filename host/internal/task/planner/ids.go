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

// isID goes by the convention of schemas. Such a value is the site's own, and a person seldom knows it.
func (p parameter) isID() bool {
	own := words.Of(p.name)
	return len(own) > 0 && (own[len(own)-1] == "id" || own[len(own)-1] == "ids")
}

// lacking gives the required parameters that have no value.
func (a *action) lacking(arguments json.RawMessage) []parameter {
	return slices.DeleteFunc(a.parameters(), func(p parameter) bool { return !p.required || jsontext.Get(arguments, p.name) != nil })
}

// idsLacking counts an id with a space in it too, which is a thing's name that a model has put there.
func (a *action) idsLacking(arguments json.RawMessage) (names []string) {
	for _, p := range a.parameters() {
		value := jsontext.Get(arguments, p.name)
		if p.required && p.isID() && p.options() == nil && (value == nil || value[0] == '"' && strings.Contains(jsontext.String(value), " ")) {
			names = append(names, p.name)
		}
	}
	return names
}

// goalBeyond gives the action that does what is wanted, where a model chose the search for its id in its place.
func (t *Task) goalBeyond(ctx context.Context, c choice, allowed actions) (*action, error) {
	goals := allowed.where(func(a *action) bool { return len(a.idsLacking(nil)) > 0 })
	if len(goals) == 0 || goals.has(c.action) {
		return nil, nil
	}
	goal, err := t.choose(ctx, c.wants, t.actions(), goals.has, nothing)
	if goal.action == nil || err != nil {
		return nil, err
	}
	if scores := words.Scores(c.wants, []string{goal.Capability, c.Capability}); scores[0] > scores[1] {
		return goal.action, nil
	} else if fits, err := t.doesWanted(ctx, choice{goal.action, c.wants}); !fits {
		return nil, err
	}
	return goal.action, nil
}

var finderQuestion = question{
	"A request needs an id that it does not give. Name the function that lists or searches for such things.",
	[]string{
		"- compose: Send a new message\n- find: Search the mail\n- folders: List the folders\nRequest: Forward the receipt to Ana\nNeeded: message_id", `"find"`,
		"- compose: Send a new message\n- folders: List the folders\nRequest: Call Ana\nNeeded: contactId", `"` + nothing + `"`,
	},
}

// isNamedFor holds for an action whose name has the thing that an id is of.
func (a *action) isNamedFor(id string) bool { return words.Within(words.Of(id)[0], a.Capability) }

func (t *Task) chooseFinder(ctx context.Context, request, id string, finders actions) (*action, error) {
	if named := finders.where(func(a *action) bool { return a.isNamedFor(id) }); len(named) > 0 {
		finders = named
	}
	finders = finders.fitting(id + " " + request)
	var text string
	for _, a := range finders {
		text += "- " + a.Name + ": " + firstSentence(a.Description) + "\n"
	}
	name, err := t.pick(ctx, finderQuestion, text+"Request: "+request+"\nNeeded: "+view.Inert(id, mostLineRunes), append(finders.names(), nothing)...)
	return finders.named(name), err
}

// findIDs runs the tool that finds an id which the arguments lack, and takes it from the result.
// The model picks among what was found, so a write with that id is put to the person.
func (t *Task) findIDs(ctx context.Context, request string, goal *action, arguments json.RawMessage) (_ json.RawMessage, isFound bool, err error) {
	ids, all := goal.idsLacking(arguments), t.actions()
	marksReads := slices.ContainsFunc(all, func(a *action) bool { return a.ReadOnly })
	finders := all.where(func(a *action) bool {
		return a.Name != goal.Name && len(a.idsLacking(nil)) == 0 && len(a.lacking(nil)) < 2 && (a.ReadOnly || !marksReads && !a.isConfirmed)
	})
	if len(ids) == 0 || len(finders) == 0 || !t.isTool(goal) {
		return arguments, false, nil
	}
	finder, err := t.chooseFinder(ctx, request, ids[0], finders)
	if finder == nil || err != nil {
		return arguments, false, err
	}
	query, err := t.fill(ctx, request, finder.Description, finder.parameters())
	if err != nil || len(finder.lacking(query)) > 0 || jsontext.IsEmpty(query) && !finder.ReadOnly && !finder.isNamedFor(ids[0]) {
		return arguments, false, err
	}
	if err := t.callDoubting(ctx, finder, query, Doubts{Unsure: true}); err != nil || t.hasFailed() {
		return arguments, false, err
	}
	picked, err := t.fill(ctx, request, goal.Description, slices.DeleteFunc(goal.parameters(), func(p parameter) bool { return !slices.Contains(ids, p.name) }))
	completed := jsontext.From(arguments, ids...)
	for name, value := range protocol.Object(picked).All() {
		if words.Within(jsontext.String(value), string(t.last().Data)) {
			completed.Set(name, value)
		}
	}
	return completed.JSON(), true, err
}
