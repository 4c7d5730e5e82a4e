package model

import (
	"cmp"
	"encoding/json"
	"io"
	"strings"
)

// block is a part of a reply, or a piece of one.
type block struct {
	Type        string          `json:"type"`
	Text        string          `json:"text,omitempty"`
	ID          string          `json:"id,omitempty"`
	Name        string          `json:"name,omitempty"`
	Input       json.RawMessage `json:"input,omitempty"`
	PartialJSON string          `json:"partial_json,omitempty"`
	Thinking    string          `json:"thinking,omitempty"`
	Signature   string          `json:"signature,omitempty"`
	Data        string          `json:"data,omitempty"`
	StopReason  string          `json:"stop_reason,omitempty"`
}

type anthropicUsage struct {
	Input      int `json:"input_tokens"`
	Output     int `json:"output_tokens"`
	CacheWrite int `json:"cache_creation_input_tokens"`
	CacheRead  int `json:"cache_read_input_tokens"`
}

type anthropicEvent struct {
	Type    string `json:"type"`
	Index   int    `json:"index"`
	Block   block  `json:"content_block"`
	Delta   block  `json:"delta"`
	Message struct {
		Usage *anthropicUsage `json:"usage"`
	} `json:"message"`
	Usage *anthropicUsage `json:"usage"`
	// Content and StopReason come from a server that does not stream.
	Content    []block `json:"content"`
	StopReason string  `json:"stop_reason"`
}

// anthropicStream gathers a reply from its events.
type anthropicStream struct {
	answer
	blocks      []block
	usage       anthropicUsage
	stop        string
	began, done bool
}

func (s *anthropicStream) read(body io.Reader, alive func()) error {
	err := readEvents(body, func(data []byte) error {
		// Each event overwrites only the counts that it gives.
		event := anthropicEvent{Usage: &s.usage}
		event.Message.Usage = &s.usage
		if json.Unmarshal(data, &event) != nil {
			return errNotAPI
		}
		if event.Type != "ping" {
			alive()
		}
		return s.add(event)
	})
	switch {
	case err != nil:
		return err
	case !s.began:
		return errNotAPI
	case s.stop == "model_context_window_exceeded":
		return errNoRoom
	case s.stop == "max_tokens":
		return errTooLong
	case s.stop == "refusal":
		return errFiltered
	case !s.done:
		return errCutShort
	}
	s.flush()
	return nil
}

func (s *anthropicStream) add(event anthropicEvent) error {
	switch event.Type {
	case "message":
		for _, whole := range event.Content {
			s.write(whole.Text)
		}
		s.blocks, s.stop, s.began, s.done = event.Content, event.StopReason, true, true
	case "message_start":
		s.began = true
	case "content_block_start":
		s.blocks = append(s.blocks, event.Block)
		s.write(event.Block.Text)
	case "content_block_delta":
		if event.Index < 0 || event.Index >= len(s.blocks) {
			return errCutShort
		}
		growing := &s.blocks[event.Index]
		growing.PartialJSON += event.Delta.PartialJSON
		growing.Thinking += event.Delta.Thinking
		growing.Signature += event.Delta.Signature
		s.write(event.Delta.Text)
	case "message_delta":
		s.stop = cmp.Or(event.Delta.StopReason, s.stop)
	case "message_stop":
		s.done = true
		return errDone
	}
	return nil
}

// arguments gives each call's input as the model wrote it.
func (s *anthropicStream) arguments() []string {
	var all []string
	for _, b := range s.blocks {
		if b.Type == "tool_use" {
			all = append(all, cmp.Or(strings.TrimSpace(b.PartialJSON), string(b.Input), "{}"))
		}
	}
	return all
}

// whole is the reply as the server would have given it without streaming, in the blocks that the client knows.
func (s *anthropicStream) whole() any {
	content := []block{{Type: "text", Text: s.text.String()}}
	for _, b := range s.blocks {
		if b.Type == "tool_use" {
			content = append(content, block{Type: b.Type, ID: b.ID, Name: b.Name})
		}
	}
	return map[string]any{"content": content, "stop_reason": s.stop}
}

// opaque keeps thinking whole, and of the other blocks only their places.
func (s *anthropicStream) opaque(identity, prefix string) json.RawMessage {
	kept, thought := reasoning{Version: reasoningVersion, For: identity, Prefix: prefix}, false
	for _, b := range s.blocks {
		if b.Type == "thinking" || b.Type == "redacted_thinking" {
			kept.Blocks, thought = append(kept.Blocks, b), true
		} else {
			kept.Blocks = append(kept.Blocks, block{Type: b.Type})
		}
	}
	if !thought {
		return nil
	}
	return encode(kept)
}
