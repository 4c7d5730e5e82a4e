package guided

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"plingside/host/internal/jsontext"
	"plingside/host/internal/model/grammar"
	"plingside/protocol"
)

var (
	clauseBreak = regexp.MustCompile(`(?i)\b(?:and|then)\b|[;；]|然后|并且|并|再`)
	// A name, a number or an address says what it is for without its field being named.
	looksLikeValue = regexp.MustCompile(`[\p{Lu}\p{N}\p{Han}@]`)
)

// A request that holds this many of a form's values, as a pasted address does, needs no verb.
const fewestQuoted = 3

// asked gives the senses of a part of the request, without its dates, and without Chinese that no tool speaks.
func (t *turn) asked(text string) []string {
	found := senses(datePattern.ReplaceAllString(text, " "))
	if slices.ContainsFunc(t.actions, func(a action) bool { return hasHan.MatchString(a.Description) }) {
		return found
	}
	return slices.DeleteFunc(found, func(word string) bool { return hasHan.MatchString(word) && loosely[word] == "" })
}

// leftOf is what a part of the request says that no call has accounted for.
func (t *turn) leftOf(text string) []string {
	return without(t.asked(text), t.Verbs, t.Given, t.generic, neutral)
}

func valuesOf(arguments json.RawMessage) (all []string) {
	for _, value := range protocol.Object(arguments).All() {
		all = append(all, senses(jsontext.String(value))...)
	}
	return all
}

// accept queues the calls that the request warrants. A small model would sooner call any tool than none.
func (t *turn) accept(calls []grammar.Call) (accepted []pending) {
	var values []string
	for _, call := range calls {
		values = append(values, valuesOf(call.Arguments)...)
	}
	for _, call := range calls {
		a, offered := t.action(call.Name)
		// Going forward waits until the page is filled in.
		if !offered || a.forward {
			continue
		}
		call.Arguments = t.pruned(a, t.dated(a, call.Arguments))
		if t.warrants(a, call.Arguments, values) {
			accepted = append(accepted, t.account(a, call.Arguments))
		}
	}
	return accepted
}

func (t *turn) account(a action, arguments json.RawMessage) pending {
	verbs := a.about
	if a.ReadOnly {
		// To open an order "to set its note" is not to have set it.
		verbs = a.key
	}
	for word, verb := range loosely {
		if slices.Contains(verbs, verb) {
			t.Verbs = append(t.Verbs, word)
		}
	}
	if a.button && !a.flips && !a.forward {
		t.Verbs = append(t.Verbs, "submit")
	}
	t.Verbs, t.Given = append(t.Verbs, verbs...), append(t.Given, valuesOf(arguments)...)
	t.Tried = append(t.Tried, a.Name)
	return pending{Call: grammar.Call{Name: a.Name, Arguments: arguments}}
}

// dated puts the request's one date in a call's one date.
func (t *turn) dated(a action, arguments json.RawMessage) json.RawMessage {
	inputs := slices.DeleteFunc(slices.Clone(a.inputs), func(in input) bool { return !in.date })
	if dates := datesIn(t.request, t.Digest.Today); len(dates) == 1 && len(inputs) == 1 {
		return jsontext.From(arguments).Set(inputs[0].name, dates[0]).JSON()
	}
	return arguments
}

// pruned leaves out the optional texts that the model made up, as it does a place and guests for a meeting.
func (t *turn) pruned(a action, arguments json.RawMessage) json.RawMessage {
	var invented []string
	for _, in := range a.inputs {
		value := jsontext.Get(arguments, in.name)
		texts := []string{jsontext.String(value)}
		jsontext.Read(value, &texts)
		if in.optional && !slices.ContainsFunc(texts, t.mentions) {
			invented = append(invented, in.name)
		}
	}
	return jsontext.From(arguments, invented...).JSON()
}

// mentions allows a text to be reworded, and a time or an amount to be spelt another way, but not an address.
func (t *turn) mentions(text string) bool {
	if strings.Contains(text, "@") {
		return strings.Contains(strings.ToLower(t.request), strings.ToLower(text))
	}
	return share(words(text), words(t.request)) || !strings.ContainsFunc(text, unicode.IsLetter)
}

// warrants reports whether the request has words for a change. values are those of the whole plan.
func (t *turn) warrants(a action, arguments json.RawMessage, values []string) bool {
	asked := t.asked(t.request + " " + t.English)
	switch {
	case a.ReadOnly:
		return true
	case a.field:
		return t.supplies(a, jsontext.String(jsontext.Get(arguments, a.inputs[0].name)))
	case a.button:
		return share(asked, a.key) || !a.flips && slices.Contains(asked, "submit") && !slices.Contains(a.key, "back")
	case t.echoes(a, arguments):
		return false
	case share(asked, a.about):
		return true
	}
	quoted := 0
	for _, in := range a.inputs {
		value := jsontext.String(jsontext.Get(arguments, in.name))
		if value != "" && strings.Contains(t.request, value) {
			quoted++
		}
		if a.Rows == "" && (quoted == fewestQuoted || slices.Contains(t.optionsSaid(in), value)) {
			return true
		}
	}
	return slices.ContainsFunc(clauseBreak.Split(t.request, -1), func(clause string) bool {
		said := t.asked(clause)
		verbs := slices.DeleteFunc(slices.Clone(said), func(word string) bool { return !slices.Contains(a.key, loosely[word]) })
		return len(verbs) > 0 && len(without(said, verbs, values, t.Verbs, t.Given, t.generic, neutral)) == 0
	})
}

// echoes catches "Add a due date" becoming a new row of those very words.
func (t *turn) echoes(a action, arguments json.RawMessage) bool {
	return slices.ContainsFunc(a.inputs, func(in input) bool {
		value := words(jsontext.String(jsontext.Get(arguments, in.name)))
		return len(value) > 1 && slices.Equal(value, words(t.request)) && slices.Contains(words(a.Description), value[0])
	})
}

// supplies reports whether a field's value comes from the request, and was not made up.
func (t *turn) supplies(a action, value string) bool {
	in, named := a.inputs[0], share(t.asked(t.request+" "+t.English), a.about)
	switch {
	case in.date:
		return slices.Contains(datesIn(t.request, t.Digest.Today), value)
	case in.options != nil:
		return slices.Contains(t.optionsSaid(in), value) || named && t.English != ""
	case !in.free:
		return named || strings.Contains(t.request, value)
	}
	said := len(without(words(value), words(t.request))) == 0 && len(words(value)) < len(words(t.request))
	isValue := looksLikeValue.MatchString(value) && strings.Contains(t.request, value) && !share(senses(value), t.Given)
	return said && (named || isValue && len(t.Touched) == 0)
}

func (t *turn) optionsSaid(in input) []string {
	return slices.DeleteFunc(slices.Clone(in.options), func(option string) bool {
		return len(words(option)) == 0 || len(without(words(option), words(t.request+" "+t.English))) > 0
	})
}
