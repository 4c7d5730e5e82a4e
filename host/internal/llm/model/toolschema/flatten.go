package toolschema

import (
	"encoding/json"
	"slices"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

var combinators = []string{"allOf", "anyOf", "oneOf"}

// flatten folds a schema's combinators into one that allows all that they do. An object gets every branch's
// properties, and requires what all of its alternatives require. The description keeps the rest.
func flatten(schema json.RawMessage, depth int) json.RawMessage {
	if depth > maxDepth || !slices.ContainsFunc(combinators, func(keyword string) bool { return jsontext.Get(schema, keyword) != nil }) {
		return schema
	}
	flat := jsontext.From(schema, combinators...)
	whole := flat.JSON()
	var properties propertySet
	properties.add(schema)
	required := requiredOf(schema)
	for _, keyword := range combinators {
		var alternatives []json.RawMessage
		var common []string
		for i, branch := range listOf(jsontext.Get(schema, keyword)) {
			branch = flatten(branch, depth+1)
			properties.add(branch)
			if keyword == "allOf" {
				required = append(required, requiredOf(branch)...)
				whole = withDefaults(whole, branch)
				continue
			}
			if alternatives = append(alternatives, outline(branch)); i == 0 {
				common = requiredOf(branch)
			}
			common = slices.DeleteFunc(common, func(name string) bool { return !slices.Contains(requiredOf(branch), name) })
		}
		if required = append(required, common...); len(alternatives) > 0 {
			whole = tell(whole, "It fits one of "+string(jsontext.Of(alternatives))+".")
		}
	}
	if flat = jsontext.From(whole); len(properties.names) > 0 {
		flat.Set("properties", properties.json()).Set("required", required)
	}
	return flat.JSON()
}

// withDefaults adds the keywords of other that schema lacks.
func withDefaults(schema, other json.RawMessage) json.RawMessage {
	joined := jsontext.From(schema)
	for keyword, value := range protocol.Object(other).All() {
		if jsontext.Get(schema, keyword) == nil {
			joined.Set(keyword, value)
		}
	}
	return joined.JSON()
}

// outline is a branch in brief: what it requires, and the values that tell it from the others.
func outline(branch json.RawMessage) json.RawMessage {
	brief := jsontext.From(branch, "properties", "additionalProperties")
	for name, property := range protocol.Object(jsontext.Get(branch, "properties")).All() {
		if values := valuesOf(property); len(values) == 1 {
			brief.Set(name, values[0])
		}
	}
	return brief.JSON()
}

// propertySet gathers properties in their order, each with the different schemas that branches give it.
type propertySet struct {
	names   []string
	schemas map[string][]json.RawMessage
}

func (s *propertySet) add(schema json.RawMessage) {
	if s.schemas == nil {
		s.schemas = map[string][]json.RawMessage{}
	}
	for name, property := range protocol.Object(jsontext.Get(schema, "properties")).All() {
		if s.schemas[name] == nil {
			s.names = append(s.names, name)
		}
		if !slices.ContainsFunc(s.schemas[name], func(other json.RawMessage) bool { return string(other) == string(property) }) {
			s.schemas[name] = append(s.schemas[name], property)
		}
	}
}

func (s *propertySet) json() json.RawMessage {
	var properties jsontext.Builder
	for _, name := range s.names {
		if properties.Set(name, s.schemas[name][0]); len(s.schemas[name]) > 1 {
			properties.Set(name, map[string]any{"anyOf": s.schemas[name]})
		}
	}
	return properties.JSON()
}

func requiredOf(schema json.RawMessage) (names []string) {
	for _, name := range listOf(jsontext.Get(schema, "required")) {
		if name[0] == '"' {
			names = append(names, jsontext.String(name))
		}
	}
	return names
}
