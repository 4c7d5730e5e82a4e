package pack

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/phrase"
	"plingside/protocol"
)

const mostJSONDepth = 2*mostDepth + 4

// mistake is what is wrong at one place of a pack, such as declare[0].kind.
type mistake struct {
	place         string
	cause, remedy error
}

func (m *mistake) Error() string { return m.place + ": " + m.cause.Error() }

func wrong(place, remedy, format string, args ...any) error {
	return &mistake{strings.TrimPrefix(place, "."), phrase.Errorf(format, args...), errors.New(remedy)}
}

// checkShape refuses what the decoder would pass over or misplace: a key that is unknown or given twice, or a value of
// the wrong type. Ignoring a misspelt key could drop a check.
func checkShape(text []byte) error {
	if jsontext.Depth(text) > mostJSONDepth {
		return wrong("declare", "Nest fewer rules.", "the rules are nested more than %d deep", mostDepth)
	}
	return checkValue(text, reflect.TypeFor[protocol.Pack](), "")
}

func checkValue(value json.RawMessage, kind reflect.Type, place string) error {
	if kind.Kind() == reflect.Pointer {
		kind = kind.Elem()
	}
	first := strings.TrimSpace(string(value))[0]
	if kind == reflect.TypeFor[protocol.PackValue]() {
		if kind = reflect.TypeFor[protocol.PackReading](); first != '{' {
			kind = reflect.TypeFor[string]()
		}
	}
	switch kind.Kind() {
	case reflect.String:
		return expect(first == '"', place, `"text"`)
	case reflect.Bool:
		return expect(first == 't' || first == 'f', place, "true / false")
	case reflect.Struct:
		if err := expect(first == '{', place, "{…}"); err != nil {
			return err
		}
		return checkKeys(value, kind, place)
	case reflect.Slice:
		var items []json.RawMessage
		jsontext.Read(value, &items)
		for i, item := range items {
			if err := checkValue(item, kind.Elem(), fmt.Sprintf("%s[%d]", place, i)); err != nil {
				return err
			}
		}
		return expect(first == '[', place, "[…]")
	default:
		return nil
	}
}

func expect(holds bool, place, form string) error {
	if holds {
		return nil
	}
	return wrong(place, "Write it in that form, or remove the key.", "the value must have the form %s", form)
}

func checkKeys(object json.RawMessage, kind reflect.Type, place string) error {
	var known []string
	for field := range kind.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		known = append(known, key)
	}
	seen := map[int]bool{}
	for key, value := range protocol.Object(object).All() {
		at, index := fmt.Sprintf("%s.%.60s", place, key), slices.IndexFunc(known, func(name string) bool { return strings.EqualFold(name, key) })
		if index < 0 {
			return wrong(at, "Correct its spelling, or remove it.", "there is no such key; here the keys are %s", strings.Join(known, ", "))
		} else if seen[index] {
			return wrong(at, "Remove one of them.", "the key is given twice")
		} else if err := checkValue(value, kind.Field(index).Type, at); err != nil {
			return err
		}
		seen[index] = true
	}
	return nil
}
