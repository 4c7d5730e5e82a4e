package planner

import (
	"cmp"
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/words"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

// Hardly anybody writes out a number with more digits than these, apart from its zeros.
const mostSpokenDigits = 3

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

// said gives what a request supports of a value that the model filled in, or nil.
func (t *Task) said(ctx context.Context, f filling, p parameter, value json.RawMessage) (json.RawMessage, error) {
	isSaid, err := t.isSaid(ctx, f, p, value)
	if !isSaid || err != nil {
		return nil, err
	}
	return t.withoutUnsaidParts(ctx, f, p.schema, value)
}

// isSaid trusts a value whose words are in the source. Of any other, such as 2 for "a pair", it asks the model.
func (t *Task) isSaid(ctx context.Context, f filling, p parameter, value json.RawMessage) (bool, error) {
	text, rest := strings.TrimSpace(jsontext.String(value)), withoutValues(f.request, f.values)
	switch {
	case slices.Contains([]string{"", "null", "[]", "{}"}, text):
		return false, nil
	case p.isID() && value[0] == '"' && p.options() == nil:
		// A model makes an id out of a thing's name.
		return words.Within(text, f.source), nil
	case !isBoolean(value) && isMostlyIn(text, f.source) || isSaidHour(text, f.source) || isShortFor(text, f.request):
		return true, nil
	case isBoolean(value) && p.isNamedIn(rest):
		return true, nil
	case isDigits(text) && len(significant(text)) > mostSpokenDigits || value[0] == '"' && p.options() == nil && hasUnsaidNumber(text, f.source):
		return false, nil
	case !p.required && jsontext.Equal(value, jsontext.Get(p.schema, "default")):
		return false, nil
	}
	isSaid, err := t.affirms(ctx, saidQuestion, "Request: "+rest+"\nValue: "+view.Inert(cmp.Or(p.label, p.name)+" = "+text, mostLineRunes))
	isOption := slices.Contains(p.options(), text)
	// That question misses an option which is asked for in other words, and agrees to an extra that would merely suit the request.
	if err != nil || isSaid && (!p.isExtra || isDigits(text) || !isOption && !isBoolean(value)) || !isSaid && !isOption {
		return isSaid, err
	}
	picked, err := t.chooseOption(ctx, rest, p)
	// A switch that is spoken of by its opposite, as "private" is, is often turned the wrong way here.
	return picked == text || isSaid && isBoolean(value) && picked != notSaid, err
}

// hasUnsaidNumber holds for a text with a long number that is not the person's, as one copied from a description's example.
func hasUnsaidNumber(text, source string) bool {
	said := strings.Join(digitRun.FindAllString(source, -1), "")
	return slices.ContainsFunc(numbersIn(text), func(n int) bool {
		digits := significant(strconv.Itoa(n))
		return len(digits) > mostSpokenDigits && !isYear(n) && !strings.Contains(said, digits)
	})
}

// withoutUnsaidParts drops the optional members that a model has added to an object, or to those of a list.
func (t *Task) withoutUnsaidParts(ctx context.Context, f filling, schema, value json.RawMessage) (_ json.RawMessage, err error) {
	var items []json.RawMessage
	if jsontext.Read(value, &items); len(items) > 0 {
		for i := 0; i < len(items) && err == nil; i++ {
			items[i], err = t.withoutUnsaidParts(ctx, f, jsontext.Get(schema, "items"), items[i])
		}
		return jsontext.Of(items), err
	}
	for _, member := range parametersOf(schema) {
		if own := jsontext.Get(value, member.name); own != nil && !member.required && dateIn(jsontext.String(own)) == nil {
			if isSaid, err := t.isSaid(ctx, f, member, own); err != nil {
				return nil, err
			} else if !isSaid {
				value = jsontext.From(value, member.name).JSON()
			}
		}
	}
	return value, nil
}

// isNamedIn allows a text to lack the short words of a name, such as "is" and "has".
func (p parameter) isNamedIn(text string) bool {
	long := slices.DeleteFunc(words.Of(p.name), func(word string) bool { return len(word) < 4 })
	return len(p.name) > 2 && words.Within(cmp.Or(strings.Join(long, " "), p.name), text)
}

var (
	code          = regexp.MustCompile(`^[A-Z]{3}$`)
	writtenNumber = regexp.MustCompile(`\d+(?:[.,'’ -]\d+)*`)
	digitRun      = regexp.MustCompile(`\d+`)
	plainNumber   = regexp.MustCompile(`\d+(?:\.\d+)?`)
)

// isShortFor holds for a code that a word of the request begins with, and for a number that it gives in another magnitude.
func isShortFor(text, request string) bool {
	if code.MatchString(text) {
		return slices.ContainsFunc(words.Of(request), func(word string) bool { return strings.HasPrefix(word, strings.ToLower(text)) })
	}
	return plainNumber.FindString(text) == text && len(significant(text)) > 1 &&
		slices.ContainsFunc(writtenNumber.FindAllString(request, -1), func(said string) bool { return significant(said) == significant(text) })
}

func significant(number string) string {
	return strings.Trim(strings.Join(digitRun.FindAllString(number, -1), ""), "0")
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
