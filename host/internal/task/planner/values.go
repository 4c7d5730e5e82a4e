package planner

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/llm/model/grammar"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

const (
	mostContextRunes = 600
	mostResultRunes  = 2000
)

var valuesQuestion = question{
	"Fill in each value that the request gives or implies, in the form that its description asks for. Keep names as they are written. Write null for each value that the request does not mention.",
	[]string{
		"Today is Friday 2025-05-02.\nAction: Find trains\n- to: The town, as 'Town, Country'\n- from: The town, as 'Town, Country'\n" +
			"- day: As DD.MM.YYYY\n- class: One of first, second\n- min_fare (number)\n- max_fare (number)\n- bicycle (boolean): Whether a bicycle comes along\n" +
			"Request: Get me and my bike to Lyon on May 9th for less than 80, in the best seats there are",
		`{"to": "Lyon, France", "from": null, "day": "09.05.2025", "class": "first", "min_fare": null, "max_fare": 80, "bicycle": true}`,
		"Action: Rename a folder\n- text\nRequest: Call the Work folder Old projects", `{"text": "Old projects"}`,
		"Action: Forward a message\n- message_id (number)\n- to (list)\n- urgency (integer)\n- note\nRequest: 把它按2级转发给安娜和李明", `{"message_id": null, "to": ["安娜", "李明"], "urgency": 2, "note": null}`,
		"Action: Fill in a form\n- payee: Enter the payee\n- fund: Choose the fund\n- memo: Write a memo\n- sum: Enter the sum (A number)\nRequest: Pay Ana Ruiz 40.50 out of Travel",
		`{"payee": "Ana Ruiz", "fund": "Travel", "memo": null, "sum": "40.50"}`,
		"Action: Add a note\n- text\nRequest: Would you get gate B12 into my notes?", `{"text": "Gate B12"}`,
	},
}

// fill gives the values that a request has for some parameters. The others are left out, required or not.
func (t *Task) fill(ctx context.Context, request, description string, parameters []parameter) (json.RawMessage, error) {
	var kept jsontext.Builder
	if len(parameters) == 0 {
		return kept.JSON(), nil
	}
	known, asked := t.known(), withPlainDates(parameters)
	source := strings.Join(append(slices.Clip(known), t.Request), "\n")
	reply, err := t.askValues(ctx, request, description, asked, known)
	if err != nil {
		return nil, err
	}
	if reply, err = t.inOwnWords(ctx, request, description, parameters, reply, source); err != nil {
		return nil, err
	}
	var day string
	if dates := t.unsaidDates(reply, source); len(dates) > 0 {
		var date time.Time
		if day, date, err = t.namedDay(ctx, request); err == nil && !date.IsZero() && !slices.ContainsFunc(dates, func(text string) bool { return isOn(text, date) }) {
			reply, err = t.askValues(ctx, request+" ("+day+" is "+date.Format(time.DateOnly)+")", description, asked, known)
		}
	}
	for _, p := range parameters {
		if err != nil {
			return nil, err
		}
		value := jsontext.Get(reply, p.name)
		if text := jsontext.String(value); dateIn(text) != nil {
			if text, err = t.checkedDate(ctx, filling{request, source, day, reply}, p); text != "" {
				kept.Set(p.name, text)
				reply = jsontext.From(reply).Set(p.name, text).JSON()
			}
			continue
		}
		if value, err = t.said(ctx, filling{request, source, day, reply}, p, value); value != nil {
			kept.Set(p.name, value)
		}
	}
	return kept.JSON(), err
}

// inOwnWords asks again for a lone text that the model has reworded or translated, and offers only the request's words.
func (t *Task) inOwnWords(ctx context.Context, request, description string, parameters []parameter, reply json.RawMessage, source string) (json.RawMessage, error) {
	p := parameters[0]
	value, spans := jsontext.Get(reply, p.name), spansOf(request, "")
	text := jsontext.String(value)
	isFree := len(value) > 0 && value[0] == '"' && p.describe() == p.name && numbersIn(text) == nil
	if len(parameters) > 1 || !isFree || len(spans) == 0 || isMostlyIn(text, source) {
		return reply, nil
	}
	schema := grammar.Object(new(jsontext.Builder).Set(p.name, anyOf(grammar.OneOf(spans...), null)).JSON())
	return t.ask(ctx, valuesQuestion, t.valuesText(request, description, parameters, nil), schema)
}

func (t *Task) askValues(ctx context.Context, request, description string, parameters []parameter, known []string) (json.RawMessage, error) {
	var properties jsontext.Builder
	for _, p := range parameters {
		properties.Set(p.name, anyOf(withEveryMember(grammar.Plain(p.schema)), null))
	}
	reply, err := t.ask(ctx, valuesQuestion, t.valuesText(request, description, parameters, known), grammar.Object(properties.JSON()))
	return withoutNulls(reply), err
}

// withEveryMember has a model write each optional member of an object, if only as null. Free to skip them, it skips some that were said.
func withEveryMember(schema json.RawMessage) json.RawMessage {
	members := parametersOf(schema)
	if !slices.ContainsFunc(members, func(p parameter) bool { return !p.required }) {
		return schema
	}
	var properties jsontext.Builder
	for _, p := range members {
		if properties.Set(p.name, withEveryMember(p.schema)); !p.required {
			properties.Set(p.name, anyOf(withEveryMember(p.schema), null))
		}
	}
	return grammar.Object(properties.JSON())
}

func withoutNulls(value json.RawMessage) json.RawMessage {
	if jsontext.IsEmpty(value) {
		return value
	}
	var kept jsontext.Builder
	for name, member := range protocol.Object(value).All() {
		if string(member) != "null" {
			kept.Set(name, withoutNulls(member))
		}
	}
	return kept.JSON()
}

func (t *Task) valuesText(request, description string, parameters []parameter, known []string) string {
	lines := []string{t.today(), "Action: " + view.Inert(description, mostLineRunes)}
	for _, p := range parameters {
		lines = append(lines, "- "+p.describe())
	}
	return strings.Join(slices.Concat(lines, known, []string{"Request: " + request}), "\n")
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

// known gives what a request may refer to: the last exchange, what calls have returned, and the pages' state.
func (t *Task) known() (lines []string) {
	add := func(label, text string, most int) {
		if text != "" {
			lines = append(lines, label+": "+view.Inert(text, most))
		}
	}
	add("Earlier request", t.Earlier.Request, mostContextRunes)
	add("Earlier answer", t.Earlier.Answer, mostContextRunes)
	for _, step := range t.Steps[:max(len(t.Steps)-1, 0)] {
		add("Result", string(step.Data), mostContextRunes)
	}
	add("Result", string(t.last().Data), mostResultRunes)
	for _, page := range t.Desk.Scene().Pages {
		// A page with rows says in its state how they are shown, which no request refers to.
		if state := page.Snapshot.Context.State; len(page.Records) == 0 && !jsontext.IsEmpty(state) && formIn(t.actions()) == nil {
			add("Page", string(state), mostContextRunes)
		}
	}
	return lines
}
