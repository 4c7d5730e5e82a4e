package planner

import (
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/llm/model/grammar"
	"plingside/protocol"
)

const plainLayout = "YYYY-MM-DD"

// layoutPattern matches a layout such as DD.MM.YYYY, and the start of a time after it.
var layoutPattern = regexp.MustCompile(`(?i)\b((?:YYYY|MM|DD)(?:[-/.](?:YYYY|MM|DD)){2})(\W?T?\W?HH)?`)

// layout gives the way in which a text parameter's description wants a date alone written, if that is not the plain one.
func (p parameter) layout() string {
	found := layoutPattern.FindStringSubmatch(jsontext.String(jsontext.Get(p.schema, "description")))
	if found == nil || found[2] != "" || strings.EqualFold(found[1], plainLayout) || jsontext.String(jsontext.Get(p.schema, "type")) != "string" || p.options() != nil {
		return ""
	}
	return found[1]
}

// withPlainDates has a model write every date one way, which a grammar can hold it to. Code writes it as the site wants it.
func withPlainDates(parameters []parameter) []parameter {
	parameters = slices.Clone(parameters)
	for i, p := range parameters {
		if layout := p.layout(); layout != "" {
			about := strings.ReplaceAll(jsontext.String(jsontext.Get(p.schema, "description")), layout, plainLayout)
			parameters[i].schema = jsontext.From(p.schema).Set("description", about).Set("format", "date").JSON()
		}
	}
	return parameters
}

// written gives a date in a layout. If the person wrote those figures the other way round, it takes them as written.
func written(date time.Time, layout, source string) string {
	with := func(month, day string) string {
		return date.Format(strings.NewReplacer("YYYY", "2006", "MM", month, "DD", day).Replace(strings.ToUpper(layout)))
	}
	if swapped := with("02", "01"); date.Day() <= 12 && strings.Contains(source, swapped) && !strings.Contains(source, with("01", "02")) {
		return swapped
	}
	return with("01", "02")
}

// filling is a model's values for a request, with all the text that they may come from and the reply to dayQuestion.
type filling struct {
	request, source, day string
	values               json.RawMessage
}

// checkedDate gives a model's date as it is to be sent, or nothing if the request names none.
func (t *Task) checkedDate(ctx context.Context, f filling, p parameter) (_ string, err error) {
	request, source, day, text := f.request, f.source, f.day, jsontext.String(jsontext.Get(f.values, p.name))
	head := text[:min(len(text), len(time.DateOnly))]
	// An hour that is given with no day is today's. Midnight is what a model writes for no hour.
	if hour := strings.TrimLeft(text[len(head):], "T "); day == noDay && isOn(text, t.Today) && isSaidHour(hour, request) && numbersIn(hour)[0] > 0 {
		day = "today"
	}
	if t.isUnsaidDate(text, source) && day == noDay {
		return "", nil
	}
	date, notPlain := time.Parse(time.DateOnly, head)
	if notPlain != nil {
		return text, nil //nolint:nilerr // Any other form is the site's own, and is left as it is.
	}
	today := t.Today.Format(time.DateOnly)
	if head == today && day != "today" && t.isUnsaidDate(text, source) {
		if date, err = t.askDate(ctx, f, p); date.IsZero() {
			return "", err
		}
	}
	if said := numbersIn(source); date.Format(time.DateOnly) < today && date.Year() == t.Today.Year() && !slices.Contains(said, date.Year()) && slices.Contains(said, date.Day()) {
		if tense, err := t.pick(ctx, tenseQuestion, request, "past", "coming"); err != nil {
			return "", err
		} else if tense == "coming" {
			date = date.AddDate(1, 0, 0)
		}
	}
	if layout := p.layout(); layout != "" {
		return written(date, layout, source), nil
	}
	return date.Format(time.DateOnly) + text[len(head):], nil
}

var dateQuestion = question{
	`Give the day and the month that the request names for the value. Say "today" if it is today, and null if it names none.`,
	[]string{
		"Value: leaving\nRequest: Two seats to Lyon on the 9th of May", `{"day": 9, "month": 5}`,
		"Value: born\nRequest: Add Ana, who starts on June 2", "null",
		"Value: from\nRequest: A room from now until Friday", `"today"`,
	},
}

// askDate is for a model that has copied today's date from its prompt, which it is not told here. Where the request names
// a date and has a figure that no other value took, that figure is the day.
func (t *Task) askDate(ctx context.Context, f filling, p parameter) (time.Time, error) {
	year, schema := t.Today.Year(), anyOf(grammar.OneOf("today"), null)
	free := numbersIn(f.request)
	if i := slices.IndexFunc(free, isYear); i >= 0 {
		year = free[i]
	}
	// The figure of the value's own hour is no day.
	if own := numbersIn(jsontext.String(jsontext.Get(f.values, p.name))); len(own) > 3 && own[3] > 0 {
		if i := slices.IndexFunc(free, func(n int) bool { return n == own[3] || n == own[3]-12 }); i >= 0 {
			free = slices.Delete(free, i, i+1)
		}
	}
	for _, value := range protocol.Object(f.values).All() {
		for _, taken := range numbersIn(string(value)) {
			if i := slices.Index(free, taken); i >= 0 && !isOn(jsontext.String(value), t.Today) {
				free = slices.Delete(free, i, i+1)
			}
		}
	}
	if free = slices.DeleteFunc(free, func(n int) bool { return n < 1 || n > 31 }); len(free) > 0 && f.day == otherDay {
		schema = grammar.Object(new(jsontext.Builder).Set("day", map[string]any{"enum": free}).
			Set("month", map[string]any{"enum": []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}}).JSON())
	}
	reply, err := t.ask(ctx, dateQuestion, "Value: "+p.name+"\nRequest: "+f.request, schema)
	if jsontext.String(reply) == "today" {
		return t.Today, nil
	}
	var named struct{ Day, Month int }
	jsontext.Read(reply, &named)
	if date := time.Date(year, time.Month(named.Month), named.Day, 0, 0, 0, 0, time.UTC); date.Day() == named.Day {
		return date, nil
	}
	return time.Time{}, err
}

var tenseQuestion = question{
	`Say whether the date in the message is "past" or still "coming".`,
	[]string{
		"A seat to Lyon on May 9th", `"coming"`,
		"Show the mail from March 2", `"past"`,
		"记一笔4月3日的开支", `"past"`,
		"What is on at the opera on the 5th of June?", `"coming"`,
	},
}
