package strict

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

const maxTools = 128

var toolName = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)

// Refusal gives the reason why the provider, named as in the settings, would answer 400 to a request, or nil.
func Refusal(provider, path string, body []byte) error {
	var request object
	_ = json.Unmarshal(body, &request) // A GET has none.
	switch {
	case strings.HasSuffix(path, "/chat/completions"):
		return chatCompletions(provider, request)
	case strings.HasSuffix(path, "/responses"):
		return responses(request)
	case strings.HasSuffix(path, "/messages"):
		return messages(request)
	}
	return nil
}

func chatCompletions(provider string, request object) error {
	check := OpenAISchema
	switch provider {
	case "gemini":
		check = GeminiSchema
	case "llamacpp":
		check = GrammarSchema
	}
	if err := tools(request, check, "function", "parameters"); err != nil {
		return err
	}
	var open calls
	for _, message := range list(request["messages"]) {
		var err error
		if get(message, "role") == "tool" {
			err = open.answer(get(message, "tool_call_id"))
		} else {
			err = open.settled()
		}
		if err != nil {
			return err
		}
		for i, call := range list(get(message, "tool_calls")) {
			if provider == "gemini" && i == 0 && get(call, "extra_content", "google", "thought_signature") == nil {
				return fmt.Errorf("Function call is missing a thought_signature")
			}
			if !json.Valid([]byte(text(get(call, "function", "arguments")))) {
				return fmt.Errorf("the arguments of a call must be JSON")
			}
			open = append(open, get(call, "id"))
		}
	}
	return open.settled()
}

func responses(request object) error {
	if limit, ok := request["max_output_tokens"].(float64); ok && limit < 16 {
		return fmt.Errorf("Invalid 'max_output_tokens': integer below minimum value")
	}
	var open calls
	input := list(request["input"])
	for i, item := range input {
		switch get(item, "type") {
		case "reasoning":
			if request["store"] == false && get(item, "encrypted_content") == nil {
				return fmt.Errorf("Item with id '%s' not found. Items are not persisted when `store` is set to false", get(item, "id"))
			}
			if i+1 == len(input) || get(input[i+1], "id") == nil {
				return fmt.Errorf("Item '%s' of type 'reasoning' was provided without its required following item", get(item, "id"))
			}
		case "function_call":
			open = append(open, get(item, "call_id"))
		case "function_call_output":
			if err := open.answer(get(item, "call_id")); err != nil {
				return err
			}
		}
	}
	if err := open.settled(); err != nil {
		return err
	}
	return tools(request, OpenAISchema, "parameters")
}

func messages(request object) error {
	var open calls
	for i, message := range list(request["messages"]) {
		var made calls
		for _, block := range list(get(message, "content")) {
			var err error
			switch kind := get(block, "type"); {
			case kind == "text" && strings.TrimSpace(text(get(block, "text"))) == "":
				err = fmt.Errorf("text content blocks must be non-empty")
			case kind == "thinking" && get(block, "signature") != signature(request, i):
				err = fmt.Errorf("Invalid `signature` in `thinking` block. The block is bound to a different conversation")
			case kind == "tool_use" && !toolName.MatchString(text(get(block, "id"))):
				err = fmt.Errorf("tool_use.id: String should match pattern")
			case kind == "tool_use":
				made = append(made, get(block, "id"))
			case kind == "tool_result":
				err = open.answer(get(block, "tool_use_id"))
			}
			if err != nil {
				return fmt.Errorf("messages.%d: %w", i, err)
			}
		}
		if err := open.settled(); err != nil {
			return err
		}
		open = made
	}
	if err := open.settled(); err != nil {
		return err
	}
	return tools(request, AnthropicSchema, "input_schema")
}

// Signature is what binds the thinking of the reply to a Messages request to all that came before it.
func Signature(body []byte) string {
	var request object
	_ = json.Unmarshal(body, &request)
	return signature(request, len(list(request["messages"])))
}

func signature(request object, turns int) string {
	prefix := []any{request["system"], request["tools"]}
	for _, message := range list(request["messages"])[:turns] {
		for _, block := range list(get(message, "content")) {
			content := maps.Clone(block.(object))
			delete(content, "cache_control")
			prefix = append(prefix, content)
		}
	}
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, prefix)))
}

// tools checks each tool's name, and the schema at a path within it.
func tools(request object, check func(any) error, path ...string) error {
	offered, given := request["tools"].([]any)
	if given && len(offered) == 0 || len(offered) > maxTools {
		return fmt.Errorf("Invalid 'tools': expected an array with a length from 1 to %d", maxTools)
	}
	var names []string
	for i, tool := range offered {
		name := text(get(get(tool, path[:len(path)-1]...), "name"))
		if !toolName.MatchString(name) || slices.Contains(names, name) {
			return fmt.Errorf("Invalid 'tools[%d].name': it must be unique and match '%s'", i, toolName)
		}
		names = append(names, name)
		if schema := get(tool, path...); schema != nil {
			if err := check(schema); err != nil {
				return fmt.Errorf("Invalid schema for function '%s': %w", name, err)
			}
		}
	}
	return nil
}

// calls are the ids that still await their results.
type calls []any

func (c *calls) answer(id any) error {
	at := slices.Index(*c, id)
	if at < 0 {
		return fmt.Errorf("the result %v answers no call before it", id)
	}
	*c = slices.Delete(*c, at, at+1)
	return nil
}

func (c *calls) settled() error {
	if len(*c) > 0 {
		return fmt.Errorf("the calls %v have no results after them", *c)
	}
	return nil
}
