package planner

import (
	"context"
	"slices"

	"plingside/host/internal/base/words"
	"plingside/host/internal/task/view"
)

// isExact reports whether the action's own words say all that is wanted.
func (c choice) isExact() bool {
	return c.action != nil && words.Within(c.wants, c.about()+" "+c.example)
}

// isExactButForValues allows for the values that a model names along with what is wanted, where the action takes several.
// The first word, most often the verb, must be the action's own, and so must one more.
func (c choice) isExactButForValues() bool {
	wanted := slices.DeleteFunc(words.Of(c.wants), func(word string) bool { return len(word) < 4 })
	own := words.Of(c.about())
	isOwn := func(word string) bool { return words.Has(own, word) }
	return c.Rows == "" && len(c.parameters()) > 1 && len(wanted) > 1 && isOwn(words.Of(c.wants)[0]) &&
		slices.ContainsFunc(wanted, func(word string) bool { return word != words.Of(c.wants)[0] && isOwn(word) })
}

// hasVerb reports whether what is wanted begins as a row's action does, where that takes no value that could differ.
func (c choice) hasVerb() bool {
	wanted := words.Of(c.wants)
	return c.action != nil && c.Rows != "" && len(c.parameters()) == 0 && len(wanted) > 0 && words.Alike(wanted[0], append(words.Of(c.Description), "")[0])
}

// mended puts right a model that wants a change to rows, and chooses a list's filter as the way to them.
func (c choice) mended(all actions) choice {
	first := func(text string) string { return append(words.Of(text), "")[0] }
	verb := first(c.wants)
	alike := all.where(func(a *action) bool { return words.Alike(first(a.Description), verb) })
	if len(alike) == 1 && c.ReadOnly && !alike[0].ReadOnly && !words.Within(verb, c.about()) && alike[0].Rows != "" && c.Rows == "" {
		c.action = alike[0]
	}
	return c
}

var wantedQuestion = question{
	`Say whether the action does the "same" as what is wanted, or something "different".`,
	[]string{
		"Wanted: file a message away\nAction: Archive a message", `"same"`,
		"Wanted: translate a message\nAction: Forward a message", `"different"`,
		"Wanted: remove a star\nAction: Star or unstar a message", `"same"`,
		"Wanted: change a folder colour\nAction: Rename a folder", `"different"`,
		"Wanted: archive all messages over 5 MB\nAction: Archive a message", `"same"`,
		"Wanted: attach a photo\nAction: Add a contact", `"different"`,
		"Wanted: find a quiet train to Lyon\nAction: Finds trains between two towns, by day and class.", `"same"`,
		"Wanted: copy a message\nAction: Move a message", `"different"`,
		"Wanted: change a contact's phone\nAction: Edit a contact", `"same"`,
	},
}

// doesWanted asks again about one action, since a model that is choosing takes the nearest one over none.
// It is not shown the request, whose details lead it to agree.
func (t *Task) doesWanted(ctx context.Context, c choice) (bool, error) {
	if c.isExact() || c.isExactButForValues() {
		return true, nil
	}
	reply, err := t.pick(ctx, wantedQuestion, "Wanted: "+view.Inert(c.wants, mostLineRunes)+"\nAction: "+view.Inert(c.Description, mostLineRunes), "same", "different")
	return reply == "same", err
}

var nearQuestion = question{
	`Say whether the action is the kind of thing that the request asks for, or opens the place to do it ("yes"), or is something else ("no").`,
	[]string{
		"Action: Archive a message\nRequest: Put the receipt away", `"yes"`,
		"Action: Forward a message\nRequest: Translate the receipt", `"no"`,
		"Action: Open the form of a contact\nRequest: Change Ana's phone to 555 0100", `"yes"`,
		"Action: Add a contact\nRequest: Add a photo to the receipt", `"no"`,
		"Action: Finds trains between two towns\nRequest: I have to be in Lyon by noon, what is there?", `"yes"`,
	},
}

// isNear is a lenient second opinion, for where a wrong yes does little harm.
func (t *Task) isNear(ctx context.Context, request string, a *action) (bool, error) {
	return t.affirms(ctx, nearQuestion, "Action: "+view.Inert(a.Description, mostLineRunes)+"\nRequest: "+request)
}

// isCalledFor holds where a request has most of the words of an action's name, and at least three.
func (a *action) isCalledFor(request string) bool {
	name, said := words.Of(a.Capability), words.Of(request)
	shared := slices.DeleteFunc(slices.Clone(name), func(word string) bool { return !words.Has(said, word) })
	return len(shared) >= 3 && 2*len(shared) > len(name)
}
