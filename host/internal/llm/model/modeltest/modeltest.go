// Package modeltest is a scripted model on loopback, for tests of the whole host.
package modeltest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"

	"plingside/host/internal/base/jsontext"
)

// Server speaks Chat Completions. It is safe for concurrent use.
type Server struct {
	*httptest.Server

	mu       sync.Mutex
	script   []string
	requests []string
}

// Start gives a server with no replies yet, which the caller closes.
func Start() *Server {
	s := &Server{}
	s.Server = httptest.NewServer(http.HandlerFunc(s.reply))
	return s
}

// Settings are the variables that make a host use this model, and no key of the machine's.
func (s *Server) Settings() map[string]string {
	return map[string]string{"PLINGSIDE_KEYCHAIN": "off", "PLINGSIDE_PROVIDER": "openai", "PLINGSIDE_BASE_URL": s.URL + "/v1",
		"PLINGSIDE_MODEL": "scripted", "PLINGSIDE_API_KEY": ""}
}

// Will queues replies: words, or calls written as name{arguments} with " & " between them.
func (s *Server) Will(replies ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.script = append(s.script, replies...)
}

// Requests gives the body of each request that was answered.
func (s *Server) Requests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *Server) reply(w http.ResponseWriter, request *http.Request) {
	body, _ := io.ReadAll(request.Body)
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.script) == 0 || request.Method != http.MethodPost {
		http.Error(w, `{"error":{"message":"The script has run out."}}`, http.StatusBadRequest)
		return
	}
	reply := s.script[0]
	s.script, s.requests = s.script[1:], append(s.requests, string(body))
	choice := fmt.Sprintf(`{"delta":{"content":%s},"finish_reason":"stop"}`, jsontext.Of(reply))
	if strings.Contains(reply, "{") {
		var calls []string
		for i, one := range strings.Split(reply, " & ") {
			name, arguments, _ := strings.Cut(one, "{")
			calls = append(calls, fmt.Sprintf(`{"index":%d,"id":"c%d_%[1]d","type":"function","function":{"name":%[3]q,"arguments":%q}}`, i, len(s.requests), name, "{"+arguments))
		}
		choice = `{"delta":{"tool_calls":[` + strings.Join(calls, ",") + `]},"finish_reason":"tool_calls"}`
	}
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(w, "data: {\"choices\":[%s]}\n\ndata: [DONE]\n\n", choice)
}
