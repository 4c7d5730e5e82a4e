// Package strict refuses what the providers are documented or reported to refuse. Only tests use it.
package strict

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

type object = map[string]any

var (
	typeNames    = strings.Fields("string number integer boolean object array null")
	geminiFields = strings.Fields("type description enum items properties required anyOf minimum maximum minLength maxLength minItems maxItems pattern")
	anthropicKey = regexp.MustCompile(`^[a-zA-Z0-9_.-]{1,64}$`)
	geminiKey    = regexp.MustCompile(`^[a-zA-Z_][a-zA-Z0-9_]{0,63}$`)
)

// OpenAISchema checks a function's parameters.
func OpenAISchema(schema any) error {
	if err := topLevel(schema, "anyOf", "oneOf", "allOf", "enum", "not"); err != nil {
		return err
	}
	if get(schema, "properties") == nil {
		return fmt.Errorf("object schema missing properties")
	}
	return walk(schema, func(node object) error {
		if (node["type"] == "array" || slices.Contains(list(node["type"]), "array")) && node["items"] == nil {
			return fmt.Errorf("array schema missing items")
		}
		if pattern := text(node["pattern"]); strings.Contains(pattern, `\p{`) {
			return fmt.Errorf("%q is not a 'regex'", pattern)
		}
		return nil
	})
}

// AnthropicSchema checks a tool's input_schema.
func AnthropicSchema(schema any) error {
	if err := topLevel(schema, "anyOf", "oneOf", "allOf"); err != nil {
		return err
	}
	return walk(schema, func(node object) error { return keysMatch(node, anthropicKey) })
}

// GeminiSchema checks a function's parameters as Gemini and Vertex do.
func GeminiSchema(schema any) error {
	return walk(schema, func(node object) error {
		for field := range node {
			if !slices.Contains(geminiFields, field) {
				return fmt.Errorf("Unknown name %q", field)
			}
		}
		properties, _ := node["properties"].(object)
		switch kind := text(node["type"]); {
		case node["anyOf"] != nil && len(node) > 1:
			return fmt.Errorf("schema specified other fields alongside any_of")
		case node["anyOf"] == nil && (kind == "" || kind == "null"):
			return fmt.Errorf("schema didn't specify the schema type field")
		case kind == "object" && len(properties) == 0:
			return fmt.Errorf("properties: should be non-empty for OBJECT type")
		case kind == "array" && node["items"] == nil:
			return fmt.Errorf("items: missing field")
		case slices.ContainsFunc(list(node["enum"]), func(value any) bool { return kind != "string" || text(value) == "" }):
			return fmt.Errorf("enum: only allowed for STRING type, and cannot be empty")
		case slices.ContainsFunc(list(node["required"]), func(name any) bool { return properties[text(name)] == nil }):
			return fmt.Errorf("required: property is not defined")
		}
		return keysMatch(node, geminiKey)
	})
}

// GrammarSchema checks a schema as llama.cpp's grammar compiler does.
func GrammarSchema(schema any) error {
	return walk(schema, func(node object) error {
		_, constant := node["const"]
		length, _ := node["maxLength"].(float64)
		switch pattern := text(node["pattern"]); {
		case pattern != "" && (!strings.HasPrefix(pattern, "^") || !strings.HasSuffix(pattern, "$") || strings.Contains(pattern, `\`)):
			return fmt.Errorf("JSON schema conversion failed: unsupported pattern")
		case length > 2000:
			return fmt.Errorf("Failed to parse grammar: number of repetitions exceeds sane defaults")
		case !constant && node["type"] == nil && node["enum"] == nil && node["anyOf"] == nil && node["oneOf"] == nil:
			return fmt.Errorf("JSON schema conversion failed: Unrecognized schema")
		}
		return nil
	})
}

func topLevel(schema any, refused ...string) error {
	if get(schema, "type") != "object" || slices.ContainsFunc(refused, func(keyword string) bool { return get(schema, keyword) != nil }) {
		return fmt.Errorf("schema must have type 'object' and not have %s at the top level", strings.Join(refused, "/"))
	}
	return nil
}

func keysMatch(node object, legal *regexp.Regexp) error {
	properties, _ := node["properties"].(object)
	for key := range properties {
		if !legal.MatchString(key) {
			return fmt.Errorf("Property keys should match pattern '%s'", legal)
		}
	}
	return nil
}

// walk checks a schema and all within it, first as JSON Schema and then by a provider's rule.
func walk(schema any, check func(object) error) error {
	node, ok := schema.(object)
	if !ok {
		return fmt.Errorf("%v is no schema", schema)
	}
	var inner []any
	for keyword, value := range node {
		switch keyword {
		case "properties":
			var properties object
			properties, ok = value.(object)
			for _, property := range properties {
				inner = append(inner, property)
			}
		case "anyOf", "oneOf", "allOf":
			inner, ok = append(inner, list(value)...), len(list(value)) > 0
		case "items":
			inner = append(inner, value)
		case "type":
			ok = slices.Contains(typeNames, text(value)) || len(list(value)) > 0
		case "enum", "required":
			ok = list(value) != nil
		case "minimum", "exclusiveMinimum", "maxLength", "multipleOf":
			_, ok = value.(float64)
		case "description", "pattern", "format":
			_, ok = value.(string)
		case "$ref":
			ok = false
		}
		if !ok {
			return fmt.Errorf("JSON schema is invalid: %s cannot be %v", keyword, value)
		}
	}
	for _, each := range inner {
		if err := walk(each, check); err != nil {
			return err
		}
	}
	return check(node)
}

func get(value any, path ...string) any {
	for _, key := range path {
		members, _ := value.(object)
		value = members[key]
	}
	return value
}

func list(value any) []any {
	items, _ := value.([]any)
	return items
}

func text(value any) string {
	s, _ := value.(string)
	return s
}
