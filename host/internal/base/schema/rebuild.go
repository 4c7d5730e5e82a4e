package schema

import (
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"github.com/qri-io/jsonpointer"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/phrase"
	"plingside/protocol"
)

const (
	mostSchemaBytes = 64 << 10
	mostDepth       = 16
	// References are written out in place, so a short schema can stand for a huge one.
	mostNodes = 2000
	// A recursive reference is written out this often; input nested deeper is refused.
	mostRecursion = 3
)

// The keywords that reach the library and the model. Every other one is dropped, $id above all.
var (
	plainKeywords = []string{
		"type", "title", "description", "default", "enum", "const", "format", "pattern", "required",
		"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength",
		"minItems", "maxItems", "uniqueItems", "minProperties", "maxProperties", "dependentRequired",
	}
	schemaKeywords = []string{"items", "additionalItems", "contains", "additionalProperties", "propertyNames", "not", "if", "then", "else"}
	listKeywords   = []string{"allOf", "anyOf", "oneOf"}
)

// rebuilder copies a schema through the allow-list, keeping the order of its keys.
type rebuilder struct {
	root json.RawMessage
	// guarded adds the deadline keyword to every subschema.
	guarded   bool
	nodes     int
	written   int
	resolving []string
}

func rebuild(raw json.RawMessage, guarded bool) (json.RawMessage, error) {
	if len(raw) == 0 || string(raw) == "null" {
		return json.RawMessage("{}"), nil
	}
	if len(raw) > mostSchemaBytes {
		return nil, phrase.Errorf("it is larger than 64 KiB")
	}
	return (&rebuilder{root: raw, guarded: guarded}).schema(raw, 1)
}

func (r *rebuilder) schema(raw json.RawMessage, depth int) (json.RawMessage, error) {
	r.nodes++
	switch {
	case depth > mostDepth:
		return nil, phrase.Errorf("it is nested more than %d deep", mostDepth)
	case r.nodes > mostNodes || r.written > 2*mostSchemaBytes:
		return nil, phrase.Errorf("with its references written out it is too large (the limit is %d subschemas)", mostNodes)
	case string(raw) == "true" || string(raw) == "false":
		return raw, nil
	case raw[0] != '{':
		return nil, phrase.Errorf("%.40s stands where a schema belongs", raw)
	}
	var out jsontext.Builder
	for key, value := range protocol.Object(raw).All() {
		kept, err := r.keyword(key, value, depth)
		if err != nil {
			return nil, err
		}
		// Without patternProperties, which is left to the page, this would refuse good keys.
		if kept != nil && (key != "additionalProperties" || jsontext.Get(raw, "patternProperties") == nil) {
			out.Set(key, kept)
		}
	}
	if r.guarded {
		out.Set(deadlineKeyword, true)
	}
	if ref := jsontext.Get(raw, "$ref"); ref != nil {
		return r.reference(ref, &out, depth)
	}
	return out.JSON(), nil
}

// keyword gives nil for one that is dropped.
func (r *rebuilder) keyword(key string, value json.RawMessage, depth int) (json.RawMessage, error) {
	switch {
	case key == "uniqueItems" && string(value) == "false":
		return nil, nil // The library would read it as true.
	case key == "enum" && string(value) == "[]":
		return nil, phrase.Errorf("an enum has no values, so no input could match")
	case slices.Contains(plainKeywords, key):
		r.written += len(value)
		return value, nil
	case slices.Contains(listKeywords, key), key == "items" && value[0] == '[':
		var list []json.RawMessage
		err := json.Unmarshal(value, &list)
		for i := 0; i < len(list) && err == nil; i++ {
			list[i], err = r.schema(list[i], depth+1)
		}
		return jsontext.Of(list), err
	case slices.Contains(schemaKeywords, key):
		return r.schema(value, depth+1)
	case key == "properties":
		var out jsontext.Builder
		for name, property := range protocol.Object(value).All() {
			r.written += len(name)
			kept, err := r.schema(property, depth+1)
			if err != nil {
				return nil, err
			}
			out.Set(name, kept)
		}
		return out.JSON(), nil
	}
	return nil, nil
}

// reference writes out a $ref's target, together with the keywords that stood beside it.
func (r *rebuilder) reference(raw json.RawMessage, siblings *jsontext.Builder, depth int) (json.RawMessage, error) {
	ref := jsontext.String(raw)
	target := r.resolve(ref)
	if target == nil {
		return nil, phrase.Errorf("the reference %.80s does not point inside the schema", raw)
	}
	if len(slices.DeleteFunc(slices.Clone(r.resolving), func(open string) bool { return open != ref })) >= mostRecursion {
		return json.RawMessage("false"), nil
	}
	r.resolving = append(r.resolving, ref)
	defer func() { r.resolving = r.resolving[:len(r.resolving)-1] }()
	target, err := r.schema(target, depth)
	if err != nil {
		return nil, err
	}
	if target[0] != '{' {
		return jsontext.Of(map[string]any{"allOf": []json.RawMessage{siblings.JSON(), target}}), nil
	}
	beside := siblings.JSON()
	for key, value := range protocol.Object(target).All() {
		own := jsontext.Get(beside, key)
		switch {
		case own == nil:
			siblings.Set(key, value)
		case key != "title" && key != "description" && string(own) != string(value):
			return jsontext.Of(map[string]any{"allOf": []json.RawMessage{beside, target}}), nil
		}
	}
	return siblings.JSON(), nil
}

// resolve follows a JSON pointer within the schema, and never a URL.
func (r *rebuilder) resolve(ref string) json.RawMessage {
	fragment, local := strings.CutPrefix(ref, "#")
	path, err := url.PathUnescape(fragment)
	if !local || err != nil || path != "" && path[0] != '/' {
		return nil
	}
	pointer, _ := jsonpointer.Parse(path)
	target := r.root
	for _, token := range pointer {
		target = jsontext.Get(target, token)
	}
	return target
}
