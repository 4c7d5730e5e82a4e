package gate

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/settings/policy"
	"plingside/protocol"
)

const (
	redacted = "[redacted]"
	// A shorter value would be found all over ordinary words.
	shortestSought = 4
	mostRemembered = 20_000
	mostWordsInID  = 20
)

var wordInID = regexp.MustCompile(`\p{Lu}*[\p{Ll}\p{Lo}\pN]+|\p{Lu}+`)

// addressKeys hold parts of a page's address.
var addressKeys = []string{"path", "hash"}

// redactor takes the values of a policy's fields out of responses. It remembers them for the length of a task,
// since a label or a message may quote one.
type redactor struct {
	rules  policy.Site
	values map[string]bool
}

type part int

const (
	inProtocol part = iota
	inProse
	inData
)

func (r *redactor) redact(response json.RawMessage, rules policy.Site) json.RawMessage {
	if len(rules.RedactFields) == 0 || response == nil {
		return response
	}
	if r.rules = rules; r.values == nil || len(r.values) > mostRemembered {
		r.values = map[string]bool{}
	}
	response = jsontext.Change(response, []string{"result", "result"}, r.redactControl)
	// The result of another runtime's invoke may be any JSON.
	result := jsontext.Get(response, "result")
	start := inData
	if jsontext.Get(result, "context") != nil || jsontext.Get(result, "error") != nil || jsontext.Get(jsontext.Get(result, "result"), "action") != nil {
		start = inProtocol
	}
	apply := func(replace func(string) string) {
		envelope := r.walk(jsontext.From(response, "result").JSON(), inProtocol, replace)
		if result != nil {
			result = r.walk(result, start, replace)
			envelope = jsontext.From(envelope).Set("result", result).JSON()
		}
		response = envelope
	}
	apply(func(text string) string { return text })
	var pairs []string
	for _, value := range slices.SortedFunc(maps.Keys(r.values), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		pairs = append(pairs, value, redacted)
	}
	apply(evenEncoded(strings.NewReplacer(pairs...).Replace))
	return response
}

func (r *redactor) walk(value json.RawMessage, in part, replace func(string) string) json.RawMessage {
	switch value[0] {
	case '{':
		var object jsontext.Builder
		for key, item := range protocol.Object(value).All() {
			inner := in
			switch {
			case in == inData && r.rules.Redacts(key):
				r.remember(item)
				item = jsontext.Of(redacted)
			case slices.Contains(addressKeys, key) && item[0] == '"':
				item, inner = jsontext.Of(r.redactParameters(jsontext.String(item))), max(in, inProse)
			case in == inData:
			case key == "control":
				item = jsontext.Change(item, []string{"value"}, func(held json.RawMessage) any { return r.walk(held, inData, replace) })
			// In "changed", fields and state are lists of names.
			case slices.Contains(protocol.DataKeys, key) && (item[0] != '[' || key == "data"):
				inner = inData
			case slices.Contains(protocol.ProseKeys, key) && item[0] != '{':
				inner = inProse
			}
			if key == "properties" && in == inProtocol {
				object.Set(key, r.walkSchemas(item, replace))
			} else {
				object.Set(key, r.walk(item, inner, replace))
			}
		}
		return object.JSON()
	case '[':
		var items []json.RawMessage
		jsontext.Read(value, &items)
		for i := range items {
			items[i] = r.walk(items[i], in, replace)
		}
		return jsontext.Of(items)
	case '"':
		text := jsontext.String(value)
		// A WebMCP tool gives its JSON as text.
		if nested := []byte(strings.TrimSpace(text)); in == inData && strings.IndexAny(string(nested), "{[") == 0 && json.Valid(nested) {
			return jsontext.Of(string(r.walk(nested, in, replace)))
		} else if in != inProtocol {
			return jsontext.Of(replace(text))
		}
	}
	return value
}

// redactControl takes out the value that a control was read back with, if its action is named after a redacted field.
func (r *redactor) redactControl(result json.RawMessage) any {
	id := jsontext.String(jsontext.Get(jsontext.Get(result, "action"), "id"))
	return jsontext.Change(result, []string{"control", "value"}, func(held json.RawMessage) any {
		if !r.namesField(id) {
			return held
		}
		r.remember(held)
		return redacted
	})
}

// namesField reports whether a run of an id's words is a redacted field, as in set_card_number@c1.
func (r *redactor) namesField(id string) bool {
	id, _, _ = strings.Cut(id, "@")
	words := wordInID.FindAllStringIndex(id, mostWordsInID)
	for i, first := range words {
		for _, last := range words[i:] {
			run := id[first[0]:last[1]]
			if r.rules.Redacts(run) || r.rules.Redacts(strings.Join(wordInID.FindAllString(run, -1), "")) {
				return true
			}
		}
	}
	return false
}

// walkSchemas keeps a schema's property named "state" or "query" from being taken for data.
func (r *redactor) walkSchemas(properties json.RawMessage, replace func(string) string) json.RawMessage {
	var object jsontext.Builder
	for name, schema := range protocol.Object(properties).All() {
		object.Set(name, r.walk(schema, inProtocol, replace))
	}
	return object.JSON()
}

func (r *redactor) remember(value json.RawMessage) {
	var items []json.RawMessage
	jsontext.Read(value, &items)
	for _, item := range protocol.Object(value).All() {
		items = append(items, item)
	}
	for _, item := range items {
		r.remember(item)
	}
	if text := jsontext.String(value); strings.IndexAny(string(value), `"-0123456789`) == 0 && len(text) >= shortestSought && text != redacted {
		r.values[text] = true
	}
}
