package model

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/sirupsen/logrus"
	"github.com/sirupsen/logrus/hooks/test"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/llm/chat"
)

func TestRefusalsNameTheirCause(t *testing.T) {
	for _, c := range []struct {
		answer http.HandlerFunc
		code   string
		tries  int
	}{
		{status(401, `{"error":{"message":"Incorrect API key provided: `+secret+`"}}`), "model_auth", 1},
		{status(400, `[{"error":{"code":400,"message":"API key not valid. Please pass a valid API key."}}]`), "model_auth", 1},
		{status(429, `{"error":{"message":"Check your plan","code":"insufficient_quota"}}`), "model_quota", 1},
		{status(402, `{"error":{"message":"Insufficient Balance"}}`), "model_quota", 1},
		{status(429, `{"error":{"message":"Slow down"}}`), "model_rate_limited", 4},
		{status(429, "", "Retry-After", "3600"), "model_rate_limited", 1},
		{status(429, "", "Retry-After", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)), "model_rate_limited", 1},
		{status(404, `{"error":"model 'small' not found"}`), "model_not_found", 1},
		{status(400, `{"error":{"message":"the request exceeds the available context size"}}`), "model_context", 1},
		{status(400, `{"error":{"message":"small does not support tools"}}`), "model_no_tools", 1},
		{status(502, "<html>Bad gateway</html>"), "model_unavailable", 4},
		{status(422, `{"detail":"bad\u001b[2J\nfield"}`), "model_refused", 1},
	} {
		t.Run(c.code, func(t *testing.T) {
			p := serve(t, OpenAI, c.answer)
			log, logged := test.NewNullLogger()
			log.SetLevel(logrus.TraceLevel)
			p.Log, p.ToolCalls = log, "native"
			_, _, err := p.reply(t, ask())
			if wantProblem(t, err, c.code); len(p.seen()) != c.tries {
				t.Errorf("tried %d times", len(p.seen()))
			}
			wantNotIn(t, err.Error(), secret, "\x1b", "\n", "<html>")
			line, _ := logged.LastEntry().String()
			wantNotIn(t, line, secret, "Finish it")
		})
	}
}

func TestRetryAfterIsHonoured(t *testing.T) {
	p := serve(t, OpenAI, status(429, "", "Retry-After", "1"), status(503, "", "Retry-After-Ms", "200"), hello)
	p.mustReply(t, ask())
	seen := p.seen()
	if seen[1].at.Sub(seen[0].at) < time.Second || seen[2].at.Sub(seen[1].at) < 200*time.Millisecond || seen[2].body != seen[0].body {
		t.Errorf("asked at %v, %v and %v", seen[0].at, seen[1].at, seen[2].at)
	}
}

func TestADelayInTheBodyIsHonoured(t *testing.T) {
	for body, want := range map[string]time.Duration{
		`[{"error":{"code":429,"details":[{"@type":"type.googleapis.com/google.rpc.RetryInfo","retryDelay":"37s"}]}}]`: 37 * time.Second,
		`{"error":{"message":"Rate limit reached. Please try again in 1m30.5s. Visit the site."}}`:                     90500 * time.Millisecond,
		`{"error":{"message":"Please try again in 20ms."}}`:                                                            20 * time.Millisecond,
		`{"error":{"message":"Please retry after 6 seconds."}}`:                                                        6 * time.Second,
		`{"error":{"message":"Try again in 2 minutes"}}`:                                                               2 * time.Minute,
		`{"retry_after":3}`:      3 * time.Second,
		`{"retry_after_ms":300}`: 300 * time.Millisecond,
		`{"error":{"message":"Try again in a while. You sent 50."}}`: 0,
	} {
		if got := delayIn(body); got != want {
			t.Errorf("%s gave %s", body, got)
		}
	}
	p := serve(t, Gemini, status(429, `[{"error":{"code":429,"details":[{"retryDelay":"0.2s"}]}}]`), hello)
	p.mustReply(t, ask())
	if waited := p.last().at.Sub(p.seen()[0].at); waited < 200*time.Millisecond {
		t.Errorf("waited %s", waited)
	}
}

func TestEveryOverflowIsOneProblemWithItsWindow(t *testing.T) {
	said := func(code int, message string) http.HandlerFunc {
		return status(code, `{"error":{"message":"`+message+`"}}`)
	}
	for name, c := range map[string]struct {
		answer http.HandlerFunc
		window int
	}{
		"llama.cpp":       {status(400, `{"error":{"message":"too big","type":"exceed_context_size_error","n_prompt_tokens":5000,"n_ctx":4096}}`), 4096},
		"llama.cpp, late": {events(`{"error":{"code":500,"message":"Context size has been exceeded."}}`), 0},
		"Ollama":          {status(400, `{"error":"prompt too long; exceeded max context length by 1200 tokens"}`), 0},
		"LM Studio":       {status(400, `{"error":"Trying to keep the first 5000 tokens. The model is loaded with context length of only 4096 tokens"}`), 4096},
		"vLLM":            {status(400, `{"message":"The prompt (length 9000) is longer than the maximum model length of 8192."}`), 8192},
		"OpenAI":          {said(400, "This model's maximum context length is 128000 tokens. However, your messages resulted in 130000 tokens."), 128_000},
		"Responses":       {said(400, "Your input exceeds the context window of this model."), 0},
		"Anthropic":       {said(400, `prompt is too long: 210000 tokens \u003e 200000 maximum`), 200_000},
		"Gemini":          {said(400, "The input token count (1200000) exceeds the maximum number of tokens allowed (1048576)."), 1_048_576},
		"a proxy":         {status(413, "<html>"), 0},
	} {
		t.Run(name, func(t *testing.T) {
			p := serve(t, OpenAI, c.answer)
			_, _, err := p.reply(t, ask())
			wantProblem(t, err, "model_context")
			if overflow, ok := errors.AsType[*chat.Overflow](err); !ok || overflow.Window != c.window || len(p.seen()) != 1 {
				t.Errorf("got %+v after %d tries", overflow, len(p.seen()))
			}
		})
	}
}

func TestAConnectionServesTheNextStep(t *testing.T) {
	p := serve(t, OpenAI, func(w http.ResponseWriter, r *http.Request) {
		hello(w, r)
		time.Sleep(2 * time.Millisecond) // As most servers do, it ends the body apart from the last event.
	})
	connections := map[string]bool{}
	const steps = 10
	for range steps {
		p.mustReply(t, ask())
		connections[p.last().RemoteAddr] = true
	}
	if len(connections) > steps/2 {
		t.Errorf("%d steps took %d connections", steps, len(connections))
	}
}

func TestStopEndsTheWaitBetweenTries(t *testing.T) {
	ctx, stop := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer stop()
	opened := serve(t, OpenAI, status(429, "", "Retry-After", "60")).Open(ctx)
	if _, err := opened.Reply(ctx, ask(), nil); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestAStallTimesOut(t *testing.T) {
	for name, answer := range map[string]http.HandlerFunc{
		"before the headers": thenSilence(events()),
		"inside the stream":  thenSilence(events(say("Hel"))),
		"with only keep-alives": func(w http.ResponseWriter, r *http.Request) {
			for ; r.Context().Err() == nil; time.Sleep(50 * time.Millisecond) {
				fmt.Fprint(w, ": keep-alive\n\n")
				w.(http.Flusher).Flush()
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := serve(t, OpenAI, answer)
			p.StallSeconds = 1
			_, _, err := p.reply(t, ask())
			wantProblem(t, err, "model_stalled")
		})
	}
}

func TestAServerThatIsDownNamesItsRemedy(t *testing.T) {
	gone := httptest.NewServer(nil)
	p := serve(t, Ollama, hello)
	gone.Close()
	p.Address = gone.URL + "/v1"
	_, _, err := p.reply(t, ask())
	wantProblem(t, err, "model_unreachable")
	wantIn(t, err.Error()+problem.From(err).Hint, gone.URL, "ollama serve")
}

func TestARedirectIsNotFollowed(t *testing.T) {
	elsewhere := serve(t, OpenAI, hello)
	_, _, err := serve(t, OpenAI, status(307, "", "Location", elsewhere.Address+"/chat/completions")).reply(t, ask())
	wantProblem(t, err, "model_redirected")
	if wantIn(t, err.Error(), elsewhere.Address); len(elsewhere.seen()) > 0 {
		t.Error("the request went to another address")
	}
}

func TestAnExpiredTokenIsRenewedOnce(t *testing.T) {
	p := serve(t, Azure, status(401, ""), hello, status(401, ""))
	p.KeyCommand = "token"
	p.Key = func(_ context.Context, renew bool) (string, error) { return fmt.Sprint("renewed-", renew), nil }
	p.mustReply(t, ask())
	wantIn(t, p.last().Header.Get("Authorization"), "Bearer renewed-true")
	_, _, err := p.reply(t, ask())
	if wantProblem(t, err, "model_auth"); len(p.seen()) != 4 {
		t.Errorf("tried %d times", len(p.seen()))
	}
}

func TestAzureAndGatewaysGetTheirOwnHeaders(t *testing.T) {
	azure := serve(t, Azure, hello)
	azure.Address, azure.MaxOutputTokens = azure.Address+"?api-version=preview", 99
	azure.mustReply(t, ask())
	wantIn(t, azure.last().RequestURI+azure.last().Header.Get("Api-Key")+azure.last().body,
		"/v1/chat/completions?api-version=preview"+secret, `"max_completion_tokens":99`)

	gateway := serve(t, "gateway", hello)
	gateway.KeyHeader, gateway.Headers = "X-Token", map[string]string{"X-Team": "support"}
	gateway.mustReply(t, ask())
	if header := gateway.last().Header; header.Get("X-Token") != secret || header.Get("X-Team") != "support" || header.Get("Authorization") != "" {
		t.Errorf("got %v", header)
	}
}
