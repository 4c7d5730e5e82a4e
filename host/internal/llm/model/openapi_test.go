package model

import (
	"flag"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	"plingside/host/internal/llm/chat"
)

var recordTo = flag.String("record", "", "a file for the exchanges that `make check-openapi` checks")

// Both of OpenAI's APIs get every kind of request that we make.
func TestAWholeConversationWithOpenAI(t *testing.T) {
	type recorded struct{ Path, Request, Reply string }
	var exchanges []recorded
	servers := everyAPI(t)
	for _, p := range []*provider{servers["Chat Completions"], servers["Responses"]} {
		request := ask()
		request.Tools = append(request.Tools, odd, chat.Tool{Name: "bare"})
		request.Messages = append(request.Messages, answered(p.mustReply(t, request))...)
		p.mustReply(t, request)
		p.Model, p.Temperature, p.MaxOutputTokens = "another", new(0.5), 99
		p.mustReply(t, request)
		p.mustReply(t, chat.Request{Messages: ask().Messages, Schema: toggle.Schema, MaxTokens: 1})
		reply := httptest.NewRecorder()
		p.answers[0](reply, &http.Request{})
		for _, sent := range p.seen() {
			exchanges = append(exchanges, recorded{sent.URL.Path, sent.body, reply.Body.String()})
		}
	}
	if len(exchanges) != 8 {
		t.Errorf("8 replies took %d requests", len(exchanges))
	}
	if *recordTo != "" {
		if err := os.WriteFile(*recordTo, encode(exchanges), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}
