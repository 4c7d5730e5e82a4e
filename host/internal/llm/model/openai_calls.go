package model

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

type callDelta struct {
	Index    *int   `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name string `json:"name"`
		// Arguments is a piece of text, or from some servers the object itself.
		Arguments json.RawMessage `json:"arguments"`
	} `json:"function"`
	ExtraContent json.RawMessage `json:"extra_content"`
}

type partialCall struct {
	index     *int
	id, name  string
	arguments strings.Builder
	extra     json.RawMessage
}

func (c *partialCall) closed() bool { return json.Valid([]byte(c.arguments.String())) }

// callList sorts deltas into calls. Servers omit, repeat and reuse each of index, id and name.
type callList []*partialCall

func (l *callList) add(delta callDelta) {
	var piece string
	if raw := delta.Function.Arguments; present(raw) && json.Unmarshal(raw, &piece) != nil {
		piece = string(raw)
	}
	call := l.continuedBy(delta, piece)
	if call == nil {
		if delta.ID == "" && delta.Function.Name == "" && piece == "" {
			return
		}
		call = &partialCall{index: delta.Index}
		*l = append(*l, call)
	}
	call.id, call.name = cmp.Or(call.id, delta.ID), cmp.Or(call.name, delta.Function.Name)
	call.arguments.WriteString(piece)
	if present(delta.ExtraContent) {
		call.extra = delta.ExtraContent
	}
}

// continuedBy finds the call that a delta adds to, or nil if it starts one.
func (l *callList) continuedBy(delta callDelta, piece string) *partialCall {
	var call *partialCall
	for _, candidate := range slices.Backward(*l) {
		if delta.Index != nil && candidate.index != nil && *delta.Index != *candidate.index {
			continue
		}
		if delta.ID != "" && delta.ID == candidate.id {
			call = candidate
			break
		}
		call = cmp.Or(call, candidate)
	}
	name := delta.Function.Name
	switch {
	case call == nil || name == "" || call.name == "":
		return call
	case name != call.name, delta.ID != "" && call.id != "" && delta.ID != call.id:
		return nil
	case call.closed() && (strings.TrimSpace(piece) != "" || delta.Index == nil && delta.ID == ""):
		return nil
	}
	return call
}

func (l *callList) whole() bool {
	return !slices.ContainsFunc(*l, func(call *partialCall) bool { return !call.closed() })
}
