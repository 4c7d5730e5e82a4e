package model

import (
	"crypto/rand"
	"encoding/json"
	"regexp"
	"strings"

	"plingside/host/internal/llm/chat"
)

// reasoning is a message's Opaque: what its provider wants to see again.
type reasoning struct {
	Version int    `json:"version"`
	For     string `json:"for"`
	// Fields and Calls are those of Chat Completions, on the message and on each call.
	Fields object            `json:"fields,omitempty"`
	Calls  []json.RawMessage `json:"calls,omitempty"`
	// Blocks are Anthropic's, in their order, and Prefix is the digest of the prompt that they are bound to.
	Blocks []block `json:"blocks,omitempty"`
	Prefix string  `json:"prefix,omitempty"`
	// Items are those of Responses, in their order.
	Items []item `json:"items,omitempty"`
}

const reasoningVersion = 1

func (e Endpoint) reasoningOf(message chat.Message) reasoning {
	var kept reasoning
	if json.Unmarshal(message.Opaque, &kept) != nil || kept.Version != reasoningVersion || kept.For != e.identity() {
		return reasoning{}
	}
	return kept
}

// identify gives every call an id that no other in the conversation has. Some servers give none, or always the same.
func identify(calls []chat.Call, earlier []chat.Message) {
	taken := map[string]bool{"": true}
	for _, message := range earlier {
		taken[message.CallID] = true
	}
	for i := range calls {
		if taken[calls[i].ID] {
			calls[i].ID = rand.Text()[:9] // Mistral accepts no other length.
		}
		taken[calls[i].ID] = true
	}
}

const maxIDBytes = 64

var illegalInID = regexp.MustCompile(`[^A-Za-z0-9_-]`)

// legalID mends the id of a call that another provider's model made.
func legalID(id string) string {
	if len(id) > maxIDBytes {
		return digest(id)
	}
	return illegalInID.ReplaceAllString(id, "_")
}

// objectOrEmpty keeps a garbled call in the history from failing every later request.
func objectOrEmpty(arguments string) string {
	if !strings.HasPrefix(strings.TrimSpace(arguments), "{") || !json.Valid([]byte(arguments)) {
		return "{}"
	}
	return arguments
}
