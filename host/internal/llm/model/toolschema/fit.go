package toolschema

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

const (
	// maxDepth is how deep a schema is described. Below it any value is allowed.
	maxDepth = 10
	// maxToldBytes is the longest rule that is worth its place in a description.
	maxToldBytes = 2000
)

type fitter struct {
	dialect Dialect
	Fitted
}

// narrow dialects want one type for each value, list only texts, and have no objects with free keys.
func (f fitter) narrow() bool { return f.dialect == Gemini || f.dialect == Loose }

// top gives an object with properties and no combinator, which is all that any provider takes there.
func (f fitter) top(schema json.RawMessage) json.RawMessage {
	schema = flatten(jsontext.From(schema).JSON(), 0)
	values := valuesOf(schema)
	if len(values) > 0 {
		schema = tell(schema, "One of "+string(jsontext.Of(values))+".")
	}
	schema = jsontext.From(schema, "enum", "const", "items", "prefixItems").Set("type", "object").JSON()
	if hasProperties(schema) {
		return f.node(schema, "", 0)
	}
	free := jsontext.Get(schema, "additionalProperties")
	if f.narrow() && (len(values) > 0 || isObject(free) || string(free) == "true" || jsontext.Get(schema, "patternProperties") != nil) {
		properties := map[string]any{wrapper: f.node(schema, "", 1)}
		return new(jsontext.Builder).Set("type", "object").Set("properties", properties).JSON()
	}
	return f.node(jsontext.From(schema).Set("properties", struct{}{}).JSON(), "", 0)
}

func (f fitter) node(schema json.RawMessage, path string, depth int) json.RawMessage {
	if !isObject(schema) || depth > maxDepth {
		schema = json.RawMessage("{}")
	}
	if f.dialect >= Gemini {
		branches := slices.Concat(listOf(jsontext.Get(schema, "anyOf")), listOf(jsontext.Get(schema, "oneOf")))
		if len(branches) > 0 && typesOf(schema) == nil && valuesOf(schema) == nil && f.dialect != Loose {
			return f.choice(schema, branches, path, depth)
		}
		schema = flatten(schema, depth)
	}
	if f.narrow() {
		schema = f.narrowed(schema, path, depth)
	} else {
		schema = f.typed(schema)
	}
	var out jsontext.Builder
	var rules []string
	for keyword, value := range protocol.Object(schema).All() {
		switch keyword {
		case "type", "const":
			out.Set(keyword, value)
		case "description":
			out.Set(keyword, jsontext.String(value))
		case "enum":
			if len(listOf(value)) > 0 {
				out.Set(keyword, value)
			}
		case "properties":
			out.Set(keyword, f.properties(value, path, depth))
		case "required":
			if names := f.required(schema); len(names) > 0 {
				out.Set(keyword, names)
			}
		case "items":
			out.Set(keyword, f.node(value, itemPath(path), depth+1))
		case "allOf", "anyOf", "oneOf":
			if branches := listOf(value); len(branches) > 0 {
				out.Set(keyword, f.each(branches, path, depth))
			}
		default:
			if keyword == "additionalProperties" && isObject(value) && !f.narrow() {
				out.Set(keyword, f.node(value, keyPath(path, "*"), depth+1))
			} else if fate := f.fateOf(keyword, value); fate == kept {
				out.Set(keyword, value)
			} else if fate == told {
				rules = append(rules, strings.ToUpper(keyword[:1])+keyword[1:]+": "+jsontext.String(value)+".")
			}
		}
	}
	return tell(out.JSON(), strings.Join(rules, " "))
}

func (f fitter) each(branches []json.RawMessage, path string, depth int) (fitted []json.RawMessage) {
	for _, branch := range branches {
		fitted = append(fitted, f.node(branch, path, depth+1))
	}
	return fitted
}

// choice is anyOf alone, since Vertex refuses any keyword beside it. The first branch takes the description.
func (f fitter) choice(schema json.RawMessage, branches []json.RawMessage, path string, depth int) json.RawMessage {
	if f.narrow() && len(branches) > 1 {
		isNull := func(branch json.RawMessage) bool { return slices.Equal(typesOf(branch), []string{"null"}) }
		if others := slices.DeleteFunc(slices.Clone(branches), isNull); len(others) > 0 {
			branches = others
		}
	}
	branches[0] = tell(branches[0], jsontext.String(jsontext.Get(schema, "description")))
	if branches = f.each(branches, path, depth); len(branches) == 1 {
		return branches[0]
	}
	return jsontext.Of(map[string]any{"anyOf": branches})
}

// typed mends a schema's type, and gives a list the items that OpenAI demands.
func (f fitter) typed(schema json.RawMessage) json.RawMessage {
	named := typesOf(schema)
	if named == nil && f.dialect == Grammar && valuesOf(schema) == nil {
		// A grammar reads a schema without a type as an object, or refuses it.
		return jsontext.From(schema).Set("type", types).JSON()
	}
	mended := jsontext.From(schema)
	switch len(named) {
	case 0:
		mended = jsontext.From(schema, "type")
	case 1:
		mended.Set("type", named[0])
	default:
		mended.Set("type", named)
	}
	if slices.Contains(named, "array") {
		mended.Set("items", itemsOf(schema))
	}
	return mended.JSON()
}

// narrowed gives a schema one type, and has the model write as text what the dialect cannot describe.
func (f fitter) narrowed(schema json.RawMessage, path string, depth int) json.RawMessage {
	values := valuesOf(schema)
	kind := oneType(typesOf(schema), values)
	out := jsontext.From(schema, "const", "enum", "items", "properties", "required").Set("type", cmp.Or(kind, "string"))
	nested := f.dialect == Loose && depth > 0
	switch {
	case kind == "":
		f.asText[path] = true
	case kind == "object" && depth > 0 && (nested || !hasProperties(schema)), kind == "array" && nested:
		f.asText[path] = true
		plain := new(jsontext.Builder).Set("type", "string").Set("description", jsontext.String(jsontext.Get(schema, "description"))).JSON()
		if plain = tell(plain, "A JSON "+kind+", written as text."); hasProperties(schema) || kind == "array" {
			plain = tell(plain, "Its schema: "+string(jsontext.From(schema, "description").JSON()))
		}
		return plain
	case kind == "object":
		out.Set("properties", jsontext.Get(schema, "properties")).Set("required", requiredOf(schema))
	case kind == "array":
		out.Set("items", itemsOf(schema))
	}
	isText := func(value json.RawMessage) bool { return value[0] == '"' && len(value) > len(`""`) }
	switch {
	case len(values) == 0:
	case f.dialect == Gemini && kind == "string" && !slices.ContainsFunc(values, func(value json.RawMessage) bool { return !isText(value) }):
		out.Set("enum", values)
	default:
		return tell(out.JSON(), "One of "+string(jsontext.Of(values))+".")
	}
	return out.JSON()
}

func (f fitter) properties(properties json.RawMessage, path string, depth int) json.RawMessage {
	var out jsontext.Builder
	for key, property := range protocol.Object(properties).All() {
		alias := f.alias(key)
		fitted := property
		if alias != key {
			fitted = tell(property, "Its name is "+string(jsontext.Of(key))+".")
		}
		out.Set(alias, f.node(fitted, keyPath(path, key), depth+1))
	}
	return out.JSON()
}

// required lists each name once. Gemini also refuses one that is no property.
func (f fitter) required(schema json.RawMessage) (names []string) {
	properties := jsontext.Get(schema, "properties")
	for _, key := range requiredOf(schema) {
		if alias := f.alias(key); !slices.Contains(names, alias) && (!f.narrow() || jsontext.Get(properties, key) != nil) {
			names = append(names, alias)
		}
	}
	return names
}

// itemsOf gives one schema for all of a list's items, even if the list is a tuple or says nothing of them.
func itemsOf(schema json.RawMessage) json.RawMessage {
	items := jsontext.Get(schema, "items")
	tuple := slices.Concat(listOf(jsontext.Get(schema, "prefixItems")), listOf(items))
	switch {
	case len(tuple) > 0 && isObject(items):
		return jsontext.Of(map[string]any{"anyOf": append(tuple, items)})
	case len(tuple) > 0:
		return jsontext.Of(map[string]any{"anyOf": tuple})
	case isObject(items):
		return items
	}
	return json.RawMessage("{}")
}

func hasProperties(schema json.RawMessage) bool {
	return !jsontext.IsEmpty(jsontext.Get(schema, "properties"))
}

// tell adds a sentence to a schema's description.
func tell(schema json.RawMessage, sentence string) json.RawMessage {
	if sentence == "" || len(sentence) > maxToldBytes {
		return schema
	}
	return jsontext.From(schema).Set("description", strings.TrimSpace(jsontext.String(jsontext.Get(schema, "description"))+" "+sentence)).JSON()
}
