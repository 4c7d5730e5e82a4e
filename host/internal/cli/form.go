package cli

import (
	"encoding/json"
	"os"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/schema"
	"plingside/protocol"
)

// fill asks on the terminal for the values that an action lacks, and gives its whole input, or nil.
func (p *person) fill(question protocol.Question) protocol.Object {
	needs := intentText(question.Intent) + " needs " + strings.Join(question.Form.Missing, ", ") + "."
	if !p.canAsk() {
		say(os.Stderr, "%s There is no terminal to ask on. Put the values in the request.", needs)
		return nil
	}
	say(os.Stderr, "%s%s An empty line cancels.", doubtText(question), needs)
	return fillIn(question, prompt)
}

// fillIn asks for the guessed values too, since all that it gives counts as the person's.
func fillIn(question protocol.Question, ask func(string) string) protocol.Object {
	input, declared := jsontext.From(question.Input), question.Form.Capability.InputSchema
	if question.Record != nil {
		input.Set("record", question.Record.ID)
	}
	filled := input.JSON()
	for _, path := range slices.Concat(question.Form.Missing, question.Guessed) {
		keys, part := keysOf(declared, path)
		label := path
		for _, keyword := range []string{"description", "type", "format", "enum"} {
			if about := jsontext.Get(part, keyword); about != nil && jsontext.String(about) != "string" {
				label += " (" + jsontext.String(about) + ")"
			}
		}
		line := ask(label + ":")
		if line == "" {
			return nil
		}
		filled = setAt(filled, keys, line)
	}
	return protocol.Object(schema.Coerce(declared, filled))
}

// keysOf follows a path as far as it goes through objects. A key may hold a dot itself.
func keysOf(declared json.RawMessage, path string) ([]string, json.RawMessage) {
	key, rest, _ := strings.Cut(path, ".")
	if own := schema.Part(declared, path); own != nil || rest == "" {
		return []string{path}, own
	}
	part := schema.Part(declared, key)
	if schema.Part(part, "") != nil {
		return []string{key}, part
	}
	keys, part := keysOf(part, rest)
	return append([]string{key}, keys...), part
}

func setAt(object json.RawMessage, keys []string, value string) json.RawMessage {
	if len(keys) == 1 {
		return jsontext.From(object).Set(keys[0], value).JSON()
	}
	return jsontext.From(object).Set(keys[0], setAt(jsontext.Get(object, keys[0]), keys[1:], value)).JSON()
}
