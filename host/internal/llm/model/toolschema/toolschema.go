// Package toolschema turns a page's schema into one that a provider accepts, and maps the arguments back.
// The result may allow more than the page does, since the gate checks every call against the page's own.
package toolschema

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"regexp"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

// Dialect is the part of JSON Schema that a provider accepts.
type Dialect int

// The dialects.
const (
	OpenAI Dialect = iota
	Anthropic
	// Gemini is also Vertex's.
	Gemini
	// Grammar is what llama.cpp, and the engines built on it, can compile.
	Grammar
	// Loose is the last resort: plain types at the top level, with all that is deeper written as text.
	Loose
)

// Fitted is a schema as it is offered.
type Fitted struct {
	Schema json.RawMessage
	// aliases gives the offered key for a page's, and keys the page's for an offered one.
	aliases, keys map[string]string
	// asText holds the paths of the objects and lists that the model writes as text.
	asText map[string]bool
}

// wrapper is the one argument of a tool whose arguments, as a whole, are written as text.
const wrapper = "arguments"

type fitting struct {
	schema  string
	dialect Dialect
}

const largestKept = 8 << 10

// recent spares each step, and each visitor of a site, the fitting of the same schemas.
var recent, _ = lru.New[fitting, Fitted](512)

// Fit accepts any text. An ordinary schema comes out as it went in.
func Fit(schema json.RawMessage, dialect Dialect) Fitted {
	asked := fitting{string(schema), dialect}
	if fitted, isKnown := recent.Get(asked); isKnown {
		return fitted
	}
	f := fitter{dialect, Fitted{aliases: map[string]string{}, keys: map[string]string{}, asText: map[string]bool{}}}
	if f.Schema = f.top(schema); len(schema) <= largestKept {
		recent.Add(asked, f.Fitted)
	}
	return f.Fitted
}

// Restore gives a model's arguments as the page knows them.
func (f Fitted) Restore(arguments string) string {
	if inner := jsontext.Get([]byte(arguments), wrapper); f.asText[""] && inner != nil {
		return jsontext.String(inner)
	}
	return f.convert(arguments, true)
}

// Offer gives the arguments of an earlier call as the model wrote them.
func (f Fitted) Offer(arguments string) string {
	if f.asText[""] {
		return string(jsontext.Of(map[string]string{wrapper: arguments}))
	}
	return f.convert(arguments, false)
}

func (f Fitted) convert(arguments string, restoring bool) string {
	if len(f.keys)+len(f.asText) == 0 || !json.Valid([]byte(arguments)) {
		return arguments
	}
	return string(f.walk(json.RawMessage(strings.TrimSpace(arguments)), "", restoring))
}

func (f Fitted) walk(value json.RawMessage, path string, restoring bool) json.RawMessage {
	switch inner := json.RawMessage(strings.TrimSpace(jsontext.String(value))); {
	case f.asText[path] && restoring && value[0] == '"' && json.Valid(inner) && (isObject(inner) || isList(inner)):
		return inner
	case f.asText[path] && !restoring && (isObject(value) || isList(value)):
		return jsontext.Of(string(value))
	case isList(value):
		items := listOf(value)
		for i, item := range items {
			items[i] = f.walk(item, itemPath(path), restoring)
		}
		return jsontext.Of(items)
	case isObject(value):
		var converted jsontext.Builder
		for key, member := range protocol.Object(value).All() {
			own, written := key, key
			if original, ok := f.keys[key]; ok && restoring {
				own, written = original, original
			} else if alias, ok := f.aliases[key]; ok && !restoring {
				written = alias
			}
			converted.Set(written, f.walk(member, keyPath(path, own), restoring))
		}
		return converted.JSON()
	}
	return value
}

func itemPath(path string) string     { return path + "[]" }
func keyPath(path, key string) string { return fmt.Sprintf("%s%q", path, key) }

var (
	anthropicKey = regexp.MustCompile(`^[a-zA-Z0-9_.-]{1,64}$`)
	plainKey     = regexp.MustCompile(`^[a-zA-Z_]\w{0,63}$`)
	notPlain     = regexp.MustCompile(`\W+`)
)

// alias gives a key that the dialect allows. It depends on the key alone, so it is the same at every step.
func (f fitter) alias(key string) string {
	if f.dialect == OpenAI || f.dialect == Grammar || plainKey.MatchString(key) || f.dialect == Anthropic && anthropicKey.MatchString(key) {
		return key
	}
	alias := fmt.Sprintf("%.40s_%08x", strings.Trim(notPlain.ReplaceAllString(key, "_"), "_0123456789"), crc32.ChecksumIEEE([]byte(key)))
	f.aliases[key], f.keys[alias] = alias, key
	return alias
}

func isObject(value json.RawMessage) bool { return len(value) > 0 && value[0] == '{' }
func isList(value json.RawMessage) bool   { return len(value) > 0 && value[0] == '[' }

func listOf(value json.RawMessage) (items []json.RawMessage) {
	jsontext.Read(value, &items)
	return items
}
