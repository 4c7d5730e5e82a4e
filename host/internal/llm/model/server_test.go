package model

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sirupsen/logrus/hooks/test"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/llm/chat"
	"plingside/host/internal/llm/model/strict"
	"plingside/protocol"
)

const secret = "sk-test-0123456789"

func TestMain(m *testing.M) {
	firstBackoff = time.Millisecond
	os.Exit(m.Run())
}

var toggle = chat.Tool{Name: "toggle", Description: "Complete a task",
	Schema: json.RawMessage(`{"type":"object","properties":{"record":{"type":"string"}},"required":["record"],"additionalProperties":false}`)}

func ask(more ...chat.Message) chat.Request {
	return chat.Request{System: "Operate the page.", Tools: []chat.Tool{toggle},
		Messages: append([]chat.Message{{Role: chat.User, Text: "Finish it"}}, more...)}
}

type received struct {
	*http.Request
	body string
	at   time.Time
}

// provider gives its answers in turn, and repeats the last. A request that the real one would refuse fails the test.
type provider struct {
	Endpoint
	mu       sync.Mutex
	requests []received
	answers  []http.HandlerFunc
}

func serve(t *testing.T, id string, answers ...http.HandlerFunc) *provider {
	t.Helper()
	p := &provider{answers: answers}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		p.mu.Lock()
		p.requests = append(p.requests, received{r, string(body), time.Now()})
		answer := answers[min(len(p.requests), len(answers))-1]
		p.mu.Unlock()
		if err := strict.Refusal(id, r.URL.Path, body); err != nil {
			t.Errorf("%s would refuse this request: %v: %.2000s", id, err, body)
			answer = refusing(err.Error())
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		answer(w, r)
	}))
	t.Cleanup(server.Close)
	preset, err := FindPreset(id)
	if err != nil {
		t.Fatal(err)
	}
	log, _ := test.NewNullLogger()
	p.Endpoint = Endpoint{Preset: preset, Address: server.URL + "/v1", Model: "small", Log: log, Memory: &Memory{},
		Key: func(context.Context, bool) (string, error) { return secret, nil }}
	return p
}

func (p *provider) seen() []received {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.requests
}

func (p *provider) last() received { return p.seen()[len(p.seen())-1] }

func (p *provider) reply(t *testing.T, request chat.Request) (reply chat.Reply, streamed string, err error) {
	opened := p.Open(t.Context())
	reply, err = opened.Reply(t.Context(), request, func(delta string) { streamed += delta })
	return reply, streamed, err
}

func (p *provider) mustReply(t *testing.T, request chat.Request) chat.Reply {
	t.Helper()
	reply, streamed, err := p.reply(t, request)
	if err != nil || streamed != reply.Text {
		t.Fatalf("streamed %q of %q, error %v", streamed, reply.Text, err)
	}
	return reply
}

func events(data ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		for _, each := range data {
			_, _ = io.WriteString(w, "data: "+each+"\n\n")
			w.(http.Flusher).Flush()
		}
	}
}

func status(code int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(header); i += 2 {
			w.Header().Set(header[i], header[i+1])
		}
		w.WriteHeader(code)
		_, _ = io.WriteString(w, body)
	}
}

func thenSilence(first http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		first(w, r)
		<-r.Context().Done()
	}
}

func chunk(fields, reason string) string {
	return `{"id":"1","object":"chat.completion.chunk","created":1,"model":"small","choices":[{"index":0,"delta":{` + fields + `},"finish_reason":` + reason + `}]}`
}

func delta(fields string) string  { return chunk(fields, "null") }
func say(text string) string      { return delta(`"content":` + string(encode(text))) }
func calling(call string) string  { return delta(`"tool_calls":[{` + call + `}]`) }
func finish(reason string) string { return chunk("", `"`+reason+`"`) }

var hello = events(say("Hello"), finish("stop"), "[DONE]")

func callsOf(reply chat.Reply) string {
	var calls []string
	for _, call := range reply.Calls {
		calls = append(calls, call.Name+call.Arguments)
	}
	return strings.Join(calls, " ")
}

func wantProblem(t *testing.T, err error, code string) {
	t.Helper()
	if !problem.Is(err, protocol.ProblemCode(code)) || problem.From(err).Hint == "" {
		t.Fatalf("want %s with a remedy, got %#v", code, err)
	}
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s is missing from %s", part, text)
		}
	}
}

func wantNotIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%s is in %s", part, text)
		}
	}
}
