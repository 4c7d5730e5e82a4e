// Package jsontext reads and builds JSON text without disturbing the order of its keys, which is the
// order of a page's fields and of a form's inputs.
package jsontext

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"unicode/utf8"

	syntax "github.com/go-json-experiment/json/jsontext"
	fastjson "github.com/go-json-experiment/json/v1"

	"plingside/protocol"
)

// Of marshals a value that is known to be marshallable.
func Of(value any) json.RawMessage {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return bytes.TrimSpace(text.Bytes())
}

// Read decodes what fits, and skips a field of another type, since pages built on other runtimes differ.
func Read(text []byte, into any) { _ = fastjson.Unmarshal(text, into) }

// Get gives the value of an object's key, or nil. Of two equal keys the last counts, as in a page.
func Get(object []byte, key string) (found json.RawMessage) {
	for name, value := range protocol.Object(object).All() {
		if name == key {
			found = value
		}
	}
	return found
}

// String gives a JSON string's content, and any other value as it is written.
func String(value json.RawMessage) string {
	// Nearly every string has no escapes, and a view reads hundreds at each step.
	if inner := bytes.TrimSuffix(bytes.TrimPrefix(value, []byte(`"`)), []byte(`"`)); len(inner) == len(value)-2 && !bytes.ContainsFunc(inner, needsDecoding) {
		return string(inner)
	}
	var text string
	if !bytes.HasPrefix(bytes.TrimSpace(value), []byte(`"`)) || json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

func needsDecoding(char rune) bool {
	return char < ' ' || char == '"' || char == '\\' || char == utf8.RuneError
}

// Unescaped writes a text's strings with only the escapes that JSON needs, whichever its sender chose, and with
// U+FFFD for what is no character. What is not JSON stays as it is.
func Unescaped(text []byte) json.RawMessage {
	value := syntax.Value(bytes.Clone(text))
	_ = value.Format(syntax.AllowInvalidUTF8(true), syntax.AllowDuplicateNames(true))
	return json.RawMessage(value)
}

// Equal reports whether two texts hold the same value.
func Equal(a, b []byte) bool {
	var left, right any
	return json.Unmarshal(a, &left) == nil && json.Unmarshal(b, &right) == nil && reflect.DeepEqual(left, right)
}

// IsEmpty reports whether an object has no keys.
func IsEmpty(object []byte) bool {
	for range protocol.Object(object).All() {
		return false
	}
	return true
}

// Depth gives how deep a text's objects and lists are nested, as far as it is JSON.
func Depth(text []byte) (deepest int) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	for depth := 0; ; deepest = max(deepest, depth) {
		switch token, err := decoder.Token(); {
		case err != nil:
			return deepest
		case token == json.Delim('{') || token == json.Delim('['):
			depth++
		case token == json.Delim('}') || token == json.Delim(']'):
			depth--
		}
	}
}

// Change replaces the value at a path of keys, if there is one.
func Change(object []byte, path []string, change func(json.RawMessage) any) json.RawMessage {
	value := Get(object, path[0])
	switch {
	case value == nil:
		return object
	case len(path) == 1:
		return From(object).Set(path[0], change(value)).JSON()
	}
	return From(object).Set(path[0], Change(value, path[1:], change)).JSON()
}

// Builder builds an object. Its zero value is an empty one.
type Builder struct {
	keys   []string
	values map[string]json.RawMessage
}

// From starts with an object's keys, but for those left out.
func From(object []byte, without ...string) *Builder {
	builder := &Builder{}
	for key, value := range protocol.Object(object).All() {
		if !slices.Contains(without, key) {
			builder.Set(key, value)
		}
	}
	return builder
}

// Set adds a key, or replaces its value in place.
func (b *Builder) Set(key string, value any) *Builder {
	if b.values == nil {
		b.values = map[string]json.RawMessage{}
	}
	if _, known := b.values[key]; !known {
		b.keys = append(b.keys, key)
	}
	b.values[key] = Of(value)
	return b
}

// JSON gives the object's text.
func (b *Builder) JSON() json.RawMessage {
	members := make([][]byte, len(b.keys))
	for i, key := range b.keys {
		members[i] = slices.Concat(Of(key), []byte(":"), b.values[key])
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}"))
}

// Object gives the object's text as the protocol's type.
func (b *Builder) Object() protocol.Object { return protocol.Object(b.JSON()) }
