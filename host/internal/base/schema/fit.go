package schema

import (
	"encoding/json"
	"math"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

// Coerce mends the slips of a model where a clean schema leaves no doubt: a text that spells a value of another type,
// as "3" or "true" does, and a null for an optional key. Whatever else is wrong is left for Check.
func Coerce(schema, value json.RawMessage) json.RawMessage {
	if kindOf(value) == "string" && !allows(schema, "string") {
		spelt := json.RawMessage(strings.TrimSpace(jsontext.String(value)))
		if kind := kindOf(spelt); kind != "" && kind != "null" && allows(schema, kind) {
			value = spelt
		}
	}
	switch kind := kindOf(value); kind {
	case "object":
		return coerceObject(branchFor(schema, kind), value)
	case "array":
		itemSchema := jsontext.Get(branchFor(schema, kind), "items")
		if kindOf(itemSchema) != "object" {
			return value
		}
		items := listOf(value)
		for i := range items {
			items[i] = Coerce(itemSchema, items[i])
		}
		return jsontext.Of(items)
	}
	return value
}

func coerceObject(schema, object json.RawMessage) json.RawMessage {
	properties, required := jsontext.Get(schema, "properties"), requiredOf(schema)
	var mended jsontext.Builder
	for key, value := range protocol.Object(object).All() {
		switch property := jsontext.Get(properties, key); {
		case property == nil:
			mended.Set(key, value)
		case string(value) != "null" || allows(property, "null") || slices.Contains(required, key):
			mended.Set(key, Coerce(property, value))
		}
	}
	return mended.JSON()
}

// Missing gives the paths, such as "address.city", of the required values that an input lacks. A null counts as
// lacking unless the schema allows it.
func Missing(schema, input json.RawMessage) (paths []string) {
	properties, required := jsontext.Get(schema, "properties"), requiredOf(schema)
	for key, property := range protocol.Object(properties).All() {
		value := jsontext.Get(input, key)
		lacking := slices.Contains(required, key) && (value == nil || string(value) == "null" && !allows(property, "null"))
		var inner []string
		if lacking || kindOf(value) == "object" {
			inner = Missing(property, value)
		}
		for _, path := range inner {
			paths = append(paths, key+"."+path)
		}
		if lacking && len(inner) == 0 {
			paths = append(paths, key)
		}
	}
	return paths
}

// Offers reports whether a value is one that a schema, or a part of it, names as a choice or a default.
func Offers(schema, value json.RawMessage) bool {
	named := append(choicesOf(schema), jsontext.Get(schema, "default"))
	return slices.ContainsFunc(named, func(choice json.RawMessage) bool { return jsontext.Equal(choice, value) }) ||
		slices.ContainsFunc(branchesOf(schema), func(branch json.RawMessage) bool { return Offers(branch, value) })
}

// Part gives the schema of an object's key or, with no key, of a list's items.
func Part(schema json.RawMessage, key string) json.RawMessage {
	if key == "" {
		return jsontext.Get(branchFor(schema, "array"), "items")
	}
	return jsontext.Get(jsontext.Get(branchFor(schema, "object"), "properties"), key)
}

// kindOf gives a value's narrowest type, or "" if it is not JSON.
func kindOf(text json.RawMessage) string {
	var value any
	if json.Unmarshal(text, &value) != nil {
		return ""
	}
	switch value := value.(type) {
	case string:
		return "string"
	case bool:
		return "boolean"
	case float64:
		if value == math.Trunc(value) {
			return "integer"
		}
		return "number"
	case []any:
		return "array"
	case map[string]any:
		return "object"
	}
	return "null"
}

// allows is false only if no value of that type can fit.
func allows(schema json.RawMessage, kind string) bool {
	if declared := jsontext.Get(schema, "type"); declared != nil {
		var types protocol.IDs
		jsontext.Read(declared, &types)
		return slices.Contains(types, kind) || kind == "integer" && slices.Contains(types, "number")
	}
	if choices := choicesOf(schema); len(choices) > 0 {
		return slices.ContainsFunc(choices, func(choice json.RawMessage) bool { return kindOf(choice) == kind })
	}
	branches := branchesOf(schema)
	return len(branches) == 0 || slices.ContainsFunc(branches, func(branch json.RawMessage) bool { return allows(branch, kind) })
}

// branchFor gives the only alternative that a value of that type can take, or else the schema itself.
func branchFor(schema json.RawMessage, kind string) json.RawMessage {
	fitting := slices.DeleteFunc(branchesOf(schema), func(branch json.RawMessage) bool { return !allows(branch, kind) })
	if len(fitting) == 1 && jsontext.Get(schema, "type") == nil {
		return fitting[0]
	}
	return schema
}

func listOf(text json.RawMessage) (items []json.RawMessage) {
	jsontext.Read(text, &items)
	return items
}

func branchesOf(schema json.RawMessage) []json.RawMessage {
	return append(listOf(jsontext.Get(schema, "anyOf")), listOf(jsontext.Get(schema, "oneOf"))...)
}

func choicesOf(schema json.RawMessage) []json.RawMessage {
	if only := jsontext.Get(schema, "const"); only != nil {
		return []json.RawMessage{only}
	}
	return listOf(jsontext.Get(schema, "enum"))
}

func requiredOf(schema json.RawMessage) (keys []string) {
	jsontext.Read(jsontext.Get(schema, "required"), &keys)
	return keys
}
