// Package grammar writes the JSON Schemas that a local engine turns into a grammar for a reply.
package grammar

import (
	"encoding/json"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/llm/chat"
	"plingside/host/internal/llm/model/toolschema"
	"plingside/protocol"
)

const mostCalls = 12

// Call is one item of Calls.
type Call struct {
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
}

// Calls is a list of one or more legal calls.
func Calls(tools []chat.Tool) json.RawMessage {
	var choices []json.RawMessage
	for _, tool := range tools {
		choices = append(choices, Object(new(jsontext.Builder).Set("name", OneOf(tool.Name)).Set("arguments", arguments(tool.Schema)).JSON()))
	}
	return jsontext.Of(map[string]any{"type": "array", "minItems": 1, "maxItems": mostCalls, "items": map[string]any{"anyOf": choices}})
}

// arguments lets each required value be null, so that the grammar never forces a model to make one up.
func arguments(schema json.RawMessage) json.RawMessage {
	schema = Plain(toolschema.Fit(schema, toolschema.Grammar).Schema)
	var required []string
	jsontext.Read(jsontext.Get(schema, "required"), &required)
	return jsontext.Change(schema, []string{"properties"}, func(properties json.RawMessage) any {
		widened := jsontext.From(properties)
		for name, property := range protocol.Object(properties).All() {
			if slices.Contains(required, name) && !TakesNull(property) {
				widened.Set(name, map[string]any{"anyOf": []any{property, map[string]string{"type": "null"}}})
			}
		}
		return widened.JSON()
	})
}

// TakesNull reports whether a schema names null among its types or values.
func TakesNull(schema json.RawMessage) bool {
	var read struct {
		Type         json.RawMessage
		Enum         []any
		AnyOf, OneOf []json.RawMessage
	}
	jsontext.Read(schema, &read)
	return strings.Contains(string(read.Type), `"null"`) || slices.Contains(read.Enum, nil) || slices.ContainsFunc(append(read.AnyOf, read.OneOf...), TakesNull)
}

// Object has all of these properties, in this order, and no other.
func Object(properties json.RawMessage) json.RawMessage {
	var required []string
	for key := range protocol.Object(properties).All() {
		required = append(required, key)
	}
	return new(jsontext.Builder).Set("type", "object").Set("properties", properties).Set("required", required).Set("additionalProperties", false).JSON()
}

// OneOf is a choice among texts.
func OneOf(texts ...string) json.RawMessage { return jsontext.Of(map[string]any{"enum": texts}) }

// Plain keeps the shape of a page's schema. Engines fail a whole request over a pattern or a length
// that they cannot compile, and a bound in a grammar would turn a value that is refused into a wrong one.
func Plain(schema json.RawMessage) json.RawMessage {
	var kept jsontext.Builder
	for key, value := range protocol.Object(schema).All() {
		switch key {
		case "type", "description", "enum", "const", "required":
			kept.Set(key, value)
		case "format":
			if jsontext.String(value) == "date" {
				kept.Set(key, value)
			}
		case "items":
			kept.Set(key, Plain(value))
		case "properties":
			var properties jsontext.Builder
			for name, property := range protocol.Object(value).All() {
				properties.Set(name, Plain(property))
			}
			kept.Set(key, properties.JSON())
		case "anyOf", "oneOf":
			var branches []json.RawMessage
			if json.Unmarshal(value, &branches) == nil && len(branches) > 0 && jsontext.Get(schema, "type") == nil {
				for i, branch := range branches {
					branches[i] = Plain(branch)
				}
				kept.Set("anyOf", branches)
			}
		}
	}
	return kept.JSON()
}

// Inert keeps a page's words about its tools from closing a tag, or passing for a model's special tokens.
func Inert(jsonText []byte) string { return strings.ReplaceAll(string(jsonText), "<", `\u003c`) }
