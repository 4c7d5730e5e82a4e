package model

import (
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/llm/chat"
)

// item is a part of a reply: reasoning, a message or a call.
type item struct {
	Type      string          `json:"type"`
	ID        string          `json:"id,omitempty"`
	Summary   json.RawMessage `json:"summary,omitempty"`
	Encrypted string          `json:"encrypted_content,omitempty"`
	Role      string          `json:"role,omitempty"`
	Status    string          `json:"status,omitempty"`
	Phase     string          `json:"phase,omitempty"`
	Content   json.RawMessage `json:"content,omitempty"`
	CallID    string          `json:"call_id,omitempty"`
	Name      string          `json:"name,omitempty"`
	Arguments string          `json:"arguments,omitempty"`
}

type response struct {
	Status     string          `json:"status"`
	Output     []item          `json:"output"`
	Error      json.RawMessage `json:"error"`
	Incomplete struct {
		Reason string `json:"reason"`
	} `json:"incomplete_details"`
	Usage struct {
		Input  int `json:"input_tokens"`
		Output int `json:"output_tokens"`
	} `json:"usage"`
}

// responsesStream gathers a reply from its events. Only text is read in pieces, since each item comes again whole.
type responsesStream struct {
	answer
	items []item
	end   *response
	// began means that an event was this API's, and streamed that some text came in pieces.
	began, streamed bool
}

func (s *responsesStream) read(body io.Reader, alive func()) error {
	err := readEvents(body, func(data []byte) error {
		alive()
		return s.add(data)
	})
	switch {
	case err != nil:
		return err
	case !s.began:
		return errNotAPI
	case s.end == nil:
		return errCutShort
	case present(s.end.Error):
		return cmp.Or(errorIn(encode(object{"error": s.end.Error})), &failure{badAnswer: errCutShort})
	case s.end.Incomplete.Reason == "max_output_tokens":
		return errTooLong
	case s.end.Incomplete.Reason == "content_filter":
		return errFiltered
	case s.end.Status != "completed":
		return errCutShort
	}
	if len(s.items) == 0 {
		s.items = s.end.Output
	}
	for _, whole := range s.items {
		if whole.Type == "message" && !s.streamed {
			var parts []struct{ Text, Refusal string }
			jsontext.Read(whole.Content, &parts)
			for _, part := range parts {
				s.write(part.Text + part.Refusal)
			}
		}
	}
	s.flush()
	return nil
}

func (s *responsesStream) add(data []byte) error {
	var event struct {
		Type, Object, Delta string
		Item                item
		Response            response
	}
	jsontext.Read(data, &event)
	if event.Object == "response" { // The server does not stream.
		event.Type = "response.completed"
		jsontext.Read(data, &event.Response)
	}
	s.began = s.began || strings.HasPrefix(event.Type, "response.")
	switch event.Type {
	case "response.output_text.delta", "response.refusal.delta":
		s.streamed = true
		s.write(event.Delta)
	case "response.output_item.done":
		s.items = append(s.items, event.Item)
	case "response.completed":
		event.Response.Status = cmp.Or(event.Response.Status, "completed")
		fallthrough
	case "response.incomplete", "response.failed":
		s.end = &event.Response
		return errDone
	}
	return nil
}

// reply keeps reasoning whole, and of the other items only their places.
func (s *responsesStream) reply(identity string) chat.Reply {
	reply := chat.Reply{Message: chat.Message{Role: chat.Assistant, Text: s.text.String()}, InputTokens: s.end.Usage.Input, OutputTokens: s.end.Usage.Output}
	kept := reasoning{Version: reasoningVersion, For: identity}
	for _, whole := range s.items {
		switch {
		case whole.Type == "reasoning" && whole.Encrypted != "":
			summary := json.RawMessage(cmp.Or(string(whole.Summary), "[]"))
			kept.Items = append(kept.Items, item{Type: whole.Type, ID: whole.ID, Summary: summary, Encrypted: whole.Encrypted})
		case whole.Type == "function_call":
			reply.Calls = append(reply.Calls, chat.Call{ID: whole.CallID, Name: whole.Name, Arguments: cmp.Or(strings.TrimSpace(whole.Arguments), "{}")})
			fallthrough
		case whole.Type == "message":
			kept.Items = append(kept.Items, item{Type: whole.Type, ID: whole.ID, Phase: whole.Phase})
		}
	}
	if slices.ContainsFunc(kept.Items, func(each item) bool { return each.Encrypted != "" }) {
		reply.Opaque = encode(kept)
	}
	return reply
}
