package planner

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"plingside/host/internal/jsontext"
	"plingside/host/internal/model/grammar"
	"plingside/host/internal/view"
	"plingside/host/internal/words"
	"plingside/protocol"
)

const mostContextRunes = 600

var valuesQuestion = question{
	"Fill in the values that the request gives, in the form that each description asks for. Write null for each value that the request does not give. Never guess.",
	[]string{
		"Today is Friday 2025-05-02, and tomorrow is 2025-05-03.\nAction: Find trains\n- to: The town, as 'Town, Country'\n- from: The town, as 'Town, Country'\n" +
			"- day: As DD.MM.YYYY\n- class: One of first, second\n- min_fare (number)\n- max_fare (number)\n- bicycle (boolean): Whether a bicycle comes along\n" +
			"Request: Get me to Lyon tomorrow for less than 80",
		`{"to": "Lyon, France", "from": null, "day": "03.05.2025", "class": null, "min_fare": null, "max_fare": 80, "bicycle": null}`,
		"Action: Rename a folder\n- text\nRequest: Call the Work folder Old projects", `{"text": "Old projects"}`,
		"Action: Forward a message\n- message_id (number)\n- to (list)\n- note\nRequest: 把它转发给安娜和李明", `{"message_id": null, "to": ["安娜", "李明"], "note": null}`,
	},
}

// fill gives the values that a request has for some parameters. The others are left out, required or not.
func (t *Task) fill(ctx context.Context, request, description string, parameters []parameter) (json.RawMessage, error) {
	var properties, kept jsontext.Builder
	if len(parameters) == 0 {
		return kept.JSON(), nil
	}
	known := t.known()
	lines := []string{"Action: " + view.Inert(description, mostLineRunes)}
	for _, p := range parameters {
		lines = append(lines, "- "+p.describe())
		properties.Set(p.name, anyOf(grammar.Plain(p.schema), json.RawMessage(`{"type":"null"}`)))
	}
	text := strings.Join(slices.Concat(t.calendar(parameters), lines, known, []string{"Request: " + request}), "\n")
	reply, err := t.ask(ctx, valuesQuestion, text, grammar.Object(properties.JSON()))
	if err != nil {
		return nil, err
	}
	source := strings.Join(append(known, t.Request), "\n")
	for _, p := range parameters {
		value := jsontext.Get(reply, p.name)
		if isSaid, err := t.isSaid(ctx, request, source, p, value); err != nil {
			return nil, err
		} else if isSaid {
			kept.Set(p.name, value)
		}
	}
	return kept.JSON(), nil
}

func (p parameter) describe() string {
	text := p.name
	switch kind := jsontext.String(jsontext.Get(p.schema, "type")); kind {
	case "number", "integer", "boolean":
		text += " (" + kind + ")"
	case "array":
		text += " (list)"
	}
	about := []string{jsontext.String(jsontext.Get(p.schema, "description")), jsontext.String(jsontext.Get(p.schema, "format"))}
	if options := p.options(); len(options) > 0 {
		about = append(about, "One of "+strings.Join(options, ", "))
	}
	for _, inner := range []json.RawMessage{p.schema, jsontext.Get(p.schema, "items")} {
		for name, schema := range protocol.Object(jsontext.Get(inner, "properties")).All() {
			about = append(about, "{"+parameter{name: name, schema: schema}.describe()+"}")
		}
	}
	if about = slices.DeleteFunc(about, func(part string) bool { return part == "" }); len(about) > 0 {
		text += ": " + strings.Join(about, " ")
	}
	return view.Inert(text, 2*mostLineRunes)
}

// calendar spares the model the arithmetic of days, where a value is a text that could be a date.
func (t *Task) calendar(parameters []parameter) []string {
	if !slices.ContainsFunc(parameters, func(p parameter) bool {
		return len(p.options()) == 0 && jsontext.String(jsontext.Get(p.schema, "type")) == "string"
	}) {
		return nil
	}
	return []string{fmt.Sprintf("Today is %s, and tomorrow is %s.", t.Today.Format("Monday 2006-01-02"), t.Today.AddDate(0, 0, 1).Format("2006-01-02"))}
}

// known gives what a request may refer to: the last exchange, what calls have returned, and the pages' state.
func (t *Task) known() (lines []string) {
	add := func(label, text string) {
		if text != "" {
			lines = append(lines, label+": "+view.Inert(text, mostContextRunes))
		}
	}
	add("Earlier request", t.Earlier.Request)
	add("Earlier answer", t.Earlier.Answer)
	for _, step := range t.Steps {
		add("Result", string(step.Data))
	}
	for _, page := range t.Desk.Scene().Pages {
		// A page with rows says in its state how they are shown, which no request refers to.
		if state := page.Snapshot.Context.State; len(page.Records) == 0 && !jsontext.IsEmpty(state) && formIn(t.actions()) == nil {
			add("Page", string(state))
		}
	}
	return lines
}

var saidQuestion = question{
	`Say whether the request gives or implies the value ("yes"), or does not mention it ("no").`,
	[]string{
		"Request: Get me to Lyon tomorrow\nValue: day = 03.05.2025", `"yes"`,
		"Request: Get me to Lyon tomorrow\nValue: class = second", `"no"`,
		"Request: 我要两张票\nValue: tickets = 2", `"yes"`,
		"Request: Forward it to Ana\nValue: message_id = 12345", `"no"`,
		"Request: A seat to Lyon, the cheapest kind\nValue: class = second", `"yes"`,
		"Request: Find a train to Lyon\nValue: day = 02.05.2025", `"no"`,
		"Request: Export my mail with the files too\nValue: attachments = true", `"yes"`,
		"Request: Export my mail\nValue: attachments = true", `"no"`,
	},
}

// isSaid trusts a value whose words are in the source. Of any other, such as a date for "tomorrow", it asks the model.
func (t *Task) isSaid(ctx context.Context, request, source string, p parameter, value json.RawMessage) (bool, error) {
	text := strings.TrimSpace(jsontext.String(value))
	switch {
	case slices.Contains([]string{"", "null", "[]", "{}"}, text):
		return false, nil
	case text != "true" && text != "false" && isMostlyIn(value, source):
		return true, nil
	case !p.required && jsontext.Equal(value, jsontext.Get(p.schema, "default")):
		return false, nil
	}
	return t.affirms(ctx, saidQuestion, "Request: "+request+"\nValue: "+view.Inert(p.name+" = "+text, mostLineRunes))
}

// isMostlyIn allows for a value that was put in the form that its parameter asks for.
func isMostlyIn(value json.RawMessage, source string) bool {
	wanted, held := words.Of(jsontext.String(value)), words.Of(source)
	missing := slices.DeleteFunc(slices.Clone(wanted), func(word string) bool { return words.Has(held, word) })
	return 2*len(missing) <= len(wanted) && len(wanted) > 0 || words.Within(jsontext.String(value), source)
}
