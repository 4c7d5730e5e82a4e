package planner

import (
	"context"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/selection"
	"plingside/host/internal/base/words"
	"plingside/host/internal/llm/model/grammar"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

const (
	// A field with more different values than this is no kind of row.
	mostKindsOfField  = 5
	mostKinds         = 16
	mostFieldsCounted = 6
	anyKind           = "any kind"
	oneRow            = "one item"
	longestKind       = 60
)

var opposites = map[string]string{"true": "false", "false": "true"}

// kind is the rows that have one value in a field.
type kind struct{ field, value string }

func (k kind) String() string {
	switch k.value {
	case "true":
		return k.field
	case "false":
		return "not " + k.field
	}
	return k.field + ": " + k.value
}

// isAmong takes only the first side of a switch that a model lists, since it tends to fill a list, and both sides are no kind.
func (k kind) isAmong(picked []string) bool {
	own := slices.Index(picked, k.String())
	if opposite, isSwitch := opposites[k.value]; isSwitch && own >= 0 {
		return !slices.Contains(picked[:own], kind{k.field, opposite}.String())
	}
	return own >= 0
}

func (k kind) isSaidIn(request string) bool {
	spaced := func(text string) string { return " " + strings.Join(words.Of(text), " ") + " " }
	return opposites[k.value] == "" && strings.Contains(spaced(request), spaced(k.value))
}

// isResultOf holds for a value that is a form of the action's first word: it is what rows become, and picks none.
func (k kind) isResultOf(a *action) bool {
	value, own := words.Of(k.value), words.Of(a.Description)
	return !a.ReadOnly && len(value) == 1 && len(own) > 0 && value[0] != own[0] && words.Alike(value[0], own[0])
}

var kindsQuestion = question{
	`List the kinds of item that the message picks out. Say "` + anyKind + `" if it is about the whole list, and "` + oneRow + `" if it is about one particular item.`,
	[]string{
		"Kinds: read, not read, folder: work, folder: home\nMessage: Archive all the messages that I have been through", `["read"]`,
		"Message: How many work messages are still unread?", `["folder: work", "not read"]`,
		"Message: Mark the lease as read", `["` + oneRow + `"]`,
		"Message: How many messages are there?", `["` + anyKind + `"]`,
		"Message: Make every read message unread again", `["read"]`,
		"Message: 有几封邮件已读？", `["read"]`,
	},
}

// selectKinds gives every reply the shape of a list, since a model that may answer in one word prefers to.
func (t *Task) selectKinds(ctx context.Context, request string, kinds []kind, limits []protocol.Condition) (rowChoice, error) {
	var labels, picked []string
	for _, k := range kinds {
		labels = append(labels, k.String())
	}
	options := append(slices.Clip(labels), anyKind)
	if limits == nil && !t.report.isQuestion {
		options = append(options, oneRow)
	}
	text := "Kinds: " + view.Inert(strings.Join(labels, ", "), mostContextRunes) + "\nMessage: " + request
	reply, err := t.ask(ctx, kindsQuestion, text, listOf(grammar.OneOf(options...), 1, 3))
	jsontext.Read(reply, &picked)
	chosen := slices.DeleteFunc(slices.Clone(kinds), func(k kind) bool { return !k.isAmong(picked) })
	if err != nil || slices.Contains(picked, oneRow) || limits == nil && len(chosen) == 0 && !slices.Contains(picked, anyKind) {
		return rowChoice{word: earlier}, err
	}
	return t.mentioned(ctx, request, rowChoice{word: every, kinds: mendKinds(chosen, kinds, request), limits: limits})
}

// mendKinds puts right a model's habit of filling its list with one field's values. Those that the request says word for
// word are the ones meant, and all of a field's values together are no condition.
func mendKinds(chosen, offered []kind, request string) []kind {
	isSaid := func(k kind) bool { return k.isSaidIn(request) }
	return slices.DeleteFunc(slices.Clone(offered), func(k kind) bool {
		isOther := func(other kind) bool { return other.field == k.field && other != k }
		if !slices.Contains(chosen, k) {
			// A request may say a value to rule it out, and the model has then chosen another.
			return !isSaid(k) || slices.ContainsFunc(chosen, isOther)
		}
		isOtherSaid := slices.ContainsFunc(chosen, func(other kind) bool { return isOther(other) && isSaid(other) })
		isAll := slices.ContainsFunc(offered, isOther) && !slices.ContainsFunc(offered, func(other kind) bool { return isOther(other) && !slices.Contains(chosen, other) })
		return !isSaid(k) && (isOtherSaid || isAll)
	})
}

var mentionQuestion = question{
	`Say whether the message asks for this condition in some words ("yes"), or does not mention it ("no").`,
	[]string{
		"Message: Archive the work messages over 5 MB\nCondition: priority: low", `"no"`,
		"Message: How many of Ana's messages are urgent?\nCondition: priority: high", `"yes"`,
		"Message: How many messages in the home folder have under 3 replies?\nCondition: state: sent", `"no"`,
		"Message: 删除已发送的邮件\nCondition: state: sent", `"yes"`,
	},
}

// mentioned asks again about each kind that a request does not say, where the model may have added it to fill its list.
func (t *Task) mentioned(ctx context.Context, request string, c rowChoice) (rowChoice, error) {
	var kept []kind
	for _, k := range c.kinds {
		isAlone := c.limits == nil && !slices.ContainsFunc(c.kinds, func(other kind) bool { return other.isSaidIn(request) })
		if isSwitch := opposites[k.value] != ""; !isAlone && !isSwitch && !k.isSaidIn(request) {
			isMeant, err := t.affirms(ctx, mentionQuestion, "Message: "+request+"\nCondition: "+view.Inert(k.String(), mostLineRunes))
			if err != nil {
				return c, err
			} else if !isMeant {
				continue
			}
		}
		kept = append(kept, k)
	}
	c.kinds = kept
	return c, nil
}

// kindsIn adds the values that the request itself names, and those that only the rows out of view have.
func (t *Task) kindsIn(ctx context.Context, request string, page view.Page) []kind {
	kinds, named := kindsOf(page), []kind{}
	amounts := slices.Concat(measures(page, false), measures(page, true))
	fields := slices.DeleteFunc(selection.Names(page.Records), func(field string) bool { return slices.Contains(amounts, field) })
	for _, field := range fields[:min(len(fields), mostFieldsCounted)] {
		counting := protocol.Selection{Summarize: &protocol.Summarize{Op: "count", By: field}}
		// A field that cannot be counted has no kinds.
		_, tally, _ := selection.List(page.Records).Select(counting)
		if tally.Groups != nil && !t.isWhole(page) && t.isCovered(page) {
			tally = t.Desk.Count(ctx, page.Key, counting)
		}
		for _, group := range tally.Groups {
			switch k := (kind{field, group.Key}); {
			case k.value == "" || slices.Contains(kinds, k) || len(k.String()) > longestKind:
			case group.Count > 1 && len(words.Of(k.value)) > 0 && words.Within(k.value, request):
				named = append(named, k)
			case len(tally.Groups) <= mostKindsOfField && !t.isWhole(page):
				kinds = append(kinds, k)
			}
		}
	}
	kinds = append(named, kinds...)
	return kinds[:min(len(kinds), mostKinds)]
}

// kindsOf gives the values that several rows share. A switch has both of its own, whichever the rows hold.
func kindsOf(page view.Page) (kinds []kind) {
	var fields []string
	values := map[string][]string{}
	for _, record := range page.Records {
		for field, value := range record.Fields.All() {
			if values[field] == nil {
				fields = append(fields, field)
			}
			if values[field] = append(values[field], jsontext.String(value)); isBoolean(value) {
				values[field] = append(values[field], "true", "false")
			}
		}
	}
	for _, field := range fields {
		distinct := slices.Compact(slices.Sorted(slices.Values(values[field])))
		if len(distinct) <= mostKindsOfField && len(distinct) < len(values[field]) {
			for _, value := range slices.Backward(distinct) {
				kinds = append(kinds, kind{field, value})
			}
		}
	}
	kinds = slices.DeleteFunc(kinds, func(k kind) bool { return len(k.String()) > longestKind })
	return kinds[:min(len(kinds), mostKinds)]
}

// isOfKinds wants one of the kinds of each field that they name.
func (r row) isOfKinds(kinds []kind) bool {
	return !slices.ContainsFunc(kinds, func(k kind) bool { return !slices.Contains(kinds, kind{k.field, r.field(k.field)}) })
}
