package textcall

import (
	"encoding/json"
	"regexp"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/llm/chat"
)

var (
	// framing is what stands before and between calls: their tags, fences and commas.
	framing = regexp.MustCompile("(?i)^(?:[\\s,;]|```\\w*|[<\\[][|｜]?/?(?:end_)?(?:(?:tool|function)[_▁](?:call|request|use|code)[a-z_▁]*|python_\\w+)[|｜]?[>\\]]|</function>)*")
	// named puts the tool's name before its JSON, as in <function=NAME>{…} and NAME[ARGS]{…}.
	named = regexp.MustCompile(`^(?:<function=([\w-]+)>|([\w-]+)(?:\[ARGS\]|<[|｜]tool[_▁]sep[|｜]>)?)\s*\{`)
	// element gives each argument an element of its own.
	element   = regexp.MustCompile(`(?s)^<(?:function=|invoke name=")([\w-]+)"?>((?:\s*<parameter.*?</parameter>)*)\s*</(?:function|invoke)>`)
	parameter = regexp.MustCompile(`(?s)<parameter(?:=| name=")([^">]+)"?>\n?(.*?)\n?</parameter>`)
)

// parse reads the calls at the start of a text, and gives the first one's own text and what follows the last.
// Where the text starts with other JSON, tail follows that; where with nothing whole, it is the text.
func (r reader) parse(text string) (calls []chat.Call, source, tail string) {
	for tail = text; ; {
		frame := framing.FindString(tail)
		rest := tail[len(frame):]
		more, length := r.next(rest)
		switch {
		case more == nil && calls == nil && length > 0:
			return nil, "", rest[length:]
		case more == nil && calls != nil && length == 0 && r.beginsCall(rest):
			return nil, "", text // Half of a plan must not run as if it were all.
		case more == nil:
			return calls, source, tail
		case calls == nil:
			source = rest[:length]
		}
		calls, tail = append(calls, more...), rest[length:]
	}
}

func (r reader) beginsCall(text string) bool {
	name := namedTool.FindStringSubmatch(text)
	return strings.HasPrefix(text, "<function=") || strings.HasPrefix(text, "{") && name != nil && r.offers(name[1])
}

// next reads one element or JSON value, and gives its length even if it holds no call.
func (r reader) next(text string) (calls []chat.Call, length int) {
	if match := element.FindStringSubmatch(text); match != nil {
		return []chat.Call{{Name: match[1], Arguments: r.argumentsOf(match[1], match[2])}}, len(match[0])
	}
	name := ""
	if match := named.FindStringSubmatch(text); match != nil {
		name, length = match[1]+match[2], len(match[0])-1
	}
	var value json.RawMessage
	decoder := json.NewDecoder(strings.NewReader(text[length:]))
	if decoder.Decode(&value) != nil {
		return nil, 0
	}
	length += int(decoder.InputOffset())
	switch {
	case name == "":
		return callsIn(value), length
	case r.offers(name):
		return []chat.Call{{Name: name, Arguments: string(value)}}, length
	}
	return nil, 0
}

// argumentsOf takes each value as text, unless the tool wants another type and it is JSON.
func (r reader) argumentsOf(name, elements string) string {
	var properties json.RawMessage
	for _, tool := range r.request.Tools {
		if tool.Name == name {
			properties = jsontext.Get(tool.Schema, "properties")
		}
	}
	var arguments jsontext.Builder
	for _, match := range parameter.FindAllStringSubmatch(elements, -1) {
		key, value := match[1], match[2]
		if arguments.Set(key, value); json.Valid([]byte(value)) && jsontext.String(jsontext.Get(jsontext.Get(properties, key), "type")) != "string" {
			arguments.Set(key, json.RawMessage(value))
		}
	}
	return string(arguments.JSON())
}

// callsIn reads a call, a list of calls, or either inside a wrapper. It gives nil for any other value.
func callsIn(value json.RawMessage) (calls []chat.Call) {
	var items []json.RawMessage
	if json.Unmarshal(value, &items) == nil {
		for _, item := range items {
			found := callsIn(item)
			if found == nil {
				return nil
			}
			calls = append(calls, found...)
		}
		return calls
	}
	if inner := first(value, "calls", "tool_calls", "tool_call", "function_call", "function"); inner != nil && inner[0] != '"' {
		return callsIn(inner)
	}
	name := first(value, "name", "tool", "tool_name", "function")
	arguments := jsontext.String(first(value, "arguments", "parameters", "args", "input"))
	if arguments == "null" {
		arguments = "{}"
	}
	// With a description it is a tool's definition.
	if name == nil || !strings.HasPrefix(arguments, "{") || !json.Valid([]byte(arguments)) || first(value, "description") != nil {
		return nil
	}
	return []chat.Call{{Name: jsontext.String(name), Arguments: arguments}}
}

func first(object json.RawMessage, keys ...string) json.RawMessage {
	for _, key := range keys {
		if value := jsontext.Get(object, key); value != nil {
			return value
		}
	}
	return nil
}
