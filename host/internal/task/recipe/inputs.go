package recipe

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

var (
	slot        = regexp.MustCompile(`\{\{([\pL\pN\pM _-]{1,60})\}\}`)
	plainNumber = regexp.MustCompile(`^([+-]?)0*(\d+(?:[.,](\d+))?)(?:[eE]([+-]?\d{1,3}))?$`)
	// 1,234 is a thousand in one country and a fraction in the next.
	groupedNumber = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}[.,]\d{3}$`)
	booleans      = map[string]bool{"true": true, "yes": true, "1": true, "false": false, "no": false, "0": false}
)

func slotOf(name string) string { return "{{" + name + "}}" }

// fold makes "Due date", "due_date" and "DueDate" one name.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '_' || r == '-' {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFC.String(name))
}

// values holds one replay's inputs by their folded names.
type values map[string]json.RawMessage

// readValues types the texts that the person gave. With decimalComma, a point may separate thousands.
func readValues(inputs []protocol.RecipeInput, given map[string]string, decimalComma bool) (values, error) {
	texts, typed := map[string]string{}, values{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.ContainsFunc(inputs, func(input protocol.RecipeInput) bool { return fold(input.Name) == fold(name) }) {
			return nil, problem.WithHint(bad("", "The recipe has no input %q.", name), "Its inputs are: %s.", names(inputs))
		}
		texts[fold(name)] = strings.TrimSpace(given[name])
	}
	for _, input := range inputs {
		text, ok := texts[fold(input.Name)]
		if !ok {
			return nil, problem.WithHint(bad("", "The input %q is missing.", input.Name), "Give every input: %s.", names(inputs))
		}
		value, err := readValue(input.Type, text, decimalComma)
		if err != nil {
			return nil, bad("Write numbers plainly, as 1234 or 12.5, and switches as true or false.", "The input %q is %.60q, which %v.", input.Name, text, err)
		}
		typed[fold(input.Name)] = value
	}
	return typed, nil
}

func readValue(kind, text string, decimalComma bool) (json.RawMessage, error) {
	switch kind {
	case "number":
		return readNumber(strings.Replace(width.Narrow.String(text), "\u2212", "-", 1), decimalComma)
	case "boolean":
		value, ok := booleans[strings.ToLower(text)]
		if !ok {
			return nil, phrase.Errorf("is neither true nor false")
		}
		return jsontext.Of(value), nil
	}
	return jsontext.Of(text), nil
}

func readNumber(text string, decimalComma bool) (json.RawMessage, error) {
	parts := plainNumber.FindStringSubmatch(text)
	if parts == nil {
		return nil, phrase.Errorf("is not a plain number")
	}
	if groupedNumber.MatchString(text) && (decimalComma || strings.Contains(text, ",")) {
		return nil, phrase.Errorf("could be thousands or a fraction")
	}
	number := strings.TrimPrefix(parts[1], "+") + strings.Replace(parts[2], ",", ".", 1)
	if exponent, _ := strconv.Atoi(parts[4]); exponent > len(parts[3]) {
		// A spreadsheet saves 123456789012 as 1.23457E+11.
		return nil, phrase.Errorf("is in scientific notation, and may have lost digits")
	} else if exponent != 0 {
		number += "e" + strconv.Itoa(exponent)
	}
	return json.RawMessage(number), nil
}

func names(inputs []protocol.RecipeInput) string {
	var all []string
	for _, input := range inputs {
		all = append(all, input.Name)
	}
	if all == nil {
		return "none"
	}
	return strings.Join(all, ", ")
}

// fillText fills slots in one pass, so a value that looks like a slot stays as it is.
func (v values) fillText(text string) string {
	return slot.ReplaceAllStringFunc(text, func(match string) string { return jsontext.String(v[fold(match[2:len(match)-2])]) })
}

// fill fills a step's input. A text that is one slot takes its value's type.
func (v values) fill(input protocol.Object) json.RawMessage {
	return mapLeaves(jsontext.Of(input), "", func(_ string, leaf json.RawMessage) json.RawMessage {
		if leaf[0] != '"' {
			return leaf
		}
		text := jsontext.String(leaf)
		if match := slot.FindStringSubmatch(text); match != nil && match[0] == text {
			return v[fold(match[1])]
		}
		return jsontext.Of(v.fillText(text))
	})
}

// mapLeaves replaces every text, number and switch, giving each with the nearest key above it.
func mapLeaves(value json.RawMessage, key string, replace func(key string, leaf json.RawMessage) json.RawMessage) json.RawMessage {
	switch value[0] {
	case '{':
		var object jsontext.Builder
		for key, inner := range protocol.Object(value).All() {
			object.Set(key, mapLeaves(inner, key, replace))
		}
		return object.JSON()
	case '[':
		items := []json.RawMessage{}
		_ = json.Unmarshal(value, &items)
		for i := range items {
			items[i] = mapLeaves(items[i], key, replace)
		}
		return jsontext.Of(items)
	case 'n':
		return value
	}
	return replace(key, value)
}
