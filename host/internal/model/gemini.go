package model

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"plingside/host/internal/chat"
)

// unsignedCall is Google's mark for a call that Gemini did not write, as after a change of model.
var unsignedCall = json.RawMessage(`{"google":{"thought_signature":"skip_thought_signature_validator"}}`)

var geminiKeywords = []string{
	"type", "description", "required", "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "pattern",
}

// geminiTools offers tools in the part of JSON Schema that Gemini accepts. The gate still checks the whole schema.
func geminiTools(offered []chat.Tool) []any {
	var converted []any
	for _, tool := range offered {
		function := map[string]any{"name": tool.Name, "description": tool.Description}
		if schema := decode(tool.Schema); len(members(schema["properties"])) > 0 {
			function["parameters"] = geminiSchema(schema)
		}
		converted = append(converted, map[string]any{"type": "function", "function": function})
	}
	return converted
}

func geminiSchema(schema map[string]any) map[string]any {
	kept := maps.Clone(schema)
	maps.DeleteFunc(kept, func(keyword string, _ any) bool { return !slices.Contains(geminiKeywords, keyword) })
	if kept == nil {
		kept = map[string]any{}
	}
	note := func(words string) { kept["description"] = strings.TrimSpace(text(kept["description"]) + " " + words) }
	if branches := slices.Concat(list(schema["anyOf"]), list(schema["oneOf"])); len(branches) > 0 && schema["type"] == nil {
		for i, branch := range branches {
			branches[i] = geminiSchema(members(branch))
		}
		kept["anyOf"] = branches
		return kept
	}
	values := list(schema["enum"])
	if value, ok := schema["const"]; ok {
		values = []any{value}
	}
	kept["type"] = typeOf(schema, values)
	if len(values) > 0 {
		if slices.ContainsFunc(values, func(value any) bool { return text(value) == "" }) {
			note(fmt.Sprintf("One of %s.", encode(values))) // Only text that is not empty may be listed.
		} else {
			kept["enum"] = values
		}
	}
	if format := text(schema["format"]); format != "" {
		note("Format: " + format + ".")
	}
	delete(kept, "required")
	switch {
	case isOpenObject(schema):
		kept["type"] = "string"
		note("A JSON object, written as text.")
	case kept["type"] == "array":
		kept["items"] = geminiSchema(members(schema["items"]))
	case kept["type"] == "object":
		properties := map[string]any{}
		for name, property := range members(schema["properties"]) {
			properties[name] = geminiSchema(members(property))
		}
		kept["properties"] = properties
		if required := slices.DeleteFunc(list(schema["required"]), func(name any) bool { return properties[text(name)] == nil }); len(required) > 0 {
			kept["required"] = required
		}
	}
	return kept
}

// typeOf picks the one type that Gemini demands of every schema.
func typeOf(schema map[string]any, values []any) string {
	for _, name := range append(list(schema["type"]), schema["type"]) {
		if text(name) != "" && name != "null" {
			return text(name)
		}
	}
	if schema["properties"] != nil {
		return "object"
	}
	if len(values) > 0 {
		switch values[0].(type) {
		case json.Number:
			return "number"
		case bool:
			return "boolean"
		}
	}
	return "string"
}

// isOpenObject finds the objects that Gemini refuses, which it is asked to write as text.
func isOpenObject(schema map[string]any) bool {
	return typeOf(schema, nil) == "object" && len(members(schema["properties"])) == 0
}

// restoreObjects turns such text back into objects.
func restoreObjects(calls []chat.Call, offered []chat.Tool) {
	for i, call := range calls {
		at := slices.IndexFunc(offered, func(tool chat.Tool) bool { return tool.Name == call.Name })
		if arguments := decode([]byte(call.Arguments)); at >= 0 && arguments != nil {
			calls[i].Arguments = string(encode(restore(arguments, decode(offered[at].Schema))))
		}
	}
}

func restore(value any, schema map[string]any) any {
	switch value := value.(type) {
	case string:
		if restored := decode([]byte(value)); restored != nil && isOpenObject(schema) {
			return restored
		}
	case []any:
		for i, item := range value {
			value[i] = restore(item, members(schema["items"]))
		}
	case map[string]any:
		for name, member := range value {
			value[name] = restore(member, members(members(schema["properties"])[name]))
		}
	}
	return value
}

// decode gives nil for anything but one object, and keeps numbers as they were written.
func decode(data []byte) map[string]any {
	var value map[string]any
	decoder := json.NewDecoder(strings.NewReader(string(data)))
	decoder.UseNumber()
	if !json.Valid(data) || decoder.Decode(&value) != nil {
		return nil
	}
	return value
}

func members(value any) map[string]any {
	found, _ := value.(map[string]any)
	return found
}

func list(value any) []any {
	found, _ := value.([]any)
	return slices.Clone(found)
}
