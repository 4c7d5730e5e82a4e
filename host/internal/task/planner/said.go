package planner

import (
	"cmp"
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/words"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

var saidQuestion = question{
	`Say whether the request gives or implies the value ("yes"), or does not mention it ("no").`,
	[]string{
		"Request: Get me to Lyon at midnight\nValue: time = 00:00", `"yes"`,
		"Request: Get me to Lyon tomorrow\nValue: class = second", `"no"`,
		"Request: 我要两张票\nValue: tickets = 2", `"yes"`,
		"Request: Forward it to Ana\nValue: message_id = 12345", `"no"`,
		"Request: A seat to Lyon, the cheapest kind\nValue: class = second", `"yes"`,
		"Request: Find a train to Lyon\nValue: time = 09:00", `"no"`,
		"Request: Only the ones that I have been through\nValue: Filter the mail = read", `"yes"`,
		"Request: Export my mail with the files too\nValue: attachments = true", `"yes"`,
		"Request: Export my mail\nValue: attachments = true", `"no"`,
	},
}

// isSaid trusts a value whose words are in the source. Of any other, such as 2 for "a pair", it asks the model.
func (t *Task) isSaid(ctx context.Context, request, source string, p parameter, value json.RawMessage) (bool, error) {
	text := strings.TrimSpace(jsontext.String(value))
	switch {
	case slices.Contains([]string{"", "null", "[]", "{}"}, text):
		return false, nil
	case !isBoolean(value) && isMostlyIn(text, source) || isSaidHour(text, source):
		return true, nil
	case !p.required && jsontext.Equal(value, jsontext.Get(p.schema, "default")):
		return false, nil
	}
	return t.affirms(ctx, saidQuestion, "Request: "+request+"\nValue: "+view.Inert(cmp.Or(p.label, p.name)+" = "+text, mostLineRunes))
}

// withoutValues hides the words that have become values, so that they are not taken to imply another.
func withoutValues(request string, values json.RawMessage) string {
	for _, value := range protocol.Object(values).All() {
		if text := jsontext.String(value); value[0] == '"' && len(text) > 3 {
			request = regexp.MustCompile("(?i)"+regexp.QuoteMeta(text)).ReplaceAllLiteralString(request, "…")
		}
	}
	return request
}

// isMostlyIn allows for a value that was put in the form that its parameter asks for.
func isMostlyIn(text, source string) bool {
	wanted, held := words.Of(text), words.Of(source)
	missing := slices.DeleteFunc(slices.Clone(wanted), func(word string) bool { return words.Has(held, word) })
	return 2*len(missing) <= len(wanted) && len(wanted) > 0 || words.Within(text, source)
}

var clock = regexp.MustCompile(`^\d\d?:\d\d`)

// isSaidHour holds for a time whose hour the source has, on either clock.
func isSaidHour(text, source string) bool {
	return clock.MatchString(text) && slices.ContainsFunc(numbersIn(source), func(said int) bool { return said <= 24 && said%12 == numbersIn(text)[0]%12 })
}
