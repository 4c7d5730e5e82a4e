package model

import (
	"context"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// gatherer reads one API's stream into a reply.
type gatherer interface {
	read(body io.Reader, alive func()) error
	// spoke reports that text has been shown, after which nothing is sent again.
	spoke() bool
}

// spareFields are those that a request can do without. Which of them a model or a gateway refuses is learnt by asking.
var spareFields = []string{"stream_options", "include", "temperature", "reasoning_effort", "chat_template_kwargs"}

// post sends a request for a reply, and gives the stream that read it. Each try gets a fresh one.
func post[S gatherer](ctx context.Context, e Endpoint, address *url.URL, body object, fresh func() S) (S, error) {
	known := e.lessons()
	unwanted := slices.Clone(known.unwanted.get())
	for {
		for _, field := range unwanted {
			leaveOut(body, field)
		}
		stream := fresh()
		err := e.send(ctx, exchange{
			url:  address,
			body: body.text(),
			once: func() bool { return stream.spoke() },
			read: func(events io.Reader, alive func()) error {
				stream = fresh()
				return stream.read(events, alive)
			},
		})
		if err == nil {
			known.unwanted.set(unwanted)
		}
		field := e.refusedField(body, refusalIn(err))
		if field == "" || stream.spoke() {
			return stream, err
		}
		unwanted = append(unwanted, field)
	}
}

func (e Endpoint) refusedField(body object, refusal string) string {
	if refusal == "" {
		return ""
	}
	if body["max_tokens"] != nil && strings.Contains(refusal, "max_completion_tokens") {
		return "max_tokens"
	}
	for _, field := range spareFields {
		chosen := field == "temperature" && e.Temperature != nil // The person should hear that their setting is refused.
		if body[field] != nil && !chosen && regexp.MustCompile(`\b`+field+`\b`).MatchString(refusal) {
			return field
		}
	}
	return ""
}

func leaveOut(body object, field string) {
	if field == "max_tokens" && body[field] != nil {
		body["max_completion_tokens"] = body[field]
	}
	delete(body, field)
}
