package model

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"plingside/host/internal/problem"
)

func TestAddressesHaveOneSpelling(t *testing.T) {
	for _, c := range [][3]string{
		{"", " HTTPS://LLM.Example.com:443/v1/chat/completions/ ", "https://llm.example.com/v1"},
		{"llama.cpp", "http://127.0.0.1:9", "http://127.0.0.1:9/v1"},
		{"LM Studio", "", "http://127.0.0.1:1234/v1"},
		{"Azure OpenAI", "https://desk.example.com/", "https://desk.example.com/openai/v1"},
		{"azure", "https://desk.example.com/openai/deployments/d/chat/completions?api-version=1", "https://desk.example.com/openai/deployments/d?api-version=1"},
		{"azure", "", ""}, {"openai", secret, ""}, {"openai", "localhost:8080", ""}, {"openai", "file:///v1", ""},
		{"openai", "https://me:" + secret + "@llm.example.com", ""}, {"openai", "https://llm.example.com?key=" + secret, ""},
	} {
		preset, _ := FindPreset(c[0])
		got, err := preset.Address(c[1])
		if got != c[2] || got == "" && (!problem.Is(err, problem.Usage) || strings.Contains(err.Error(), secret)) {
			t.Errorf("%q gave %q, %v", c[1], got, err)
		}
	}
	_, err := FindPreset("olama")
	wantProblem(t, err, problem.Usage)
}

func TestOllamaHostIsReadAsOllamaReadsIt(t *testing.T) {
	for host, want := range map[string]string{
		"": "http://127.0.0.1:11434", "0.0.0.0": "http://127.0.0.1:11434", ":9": "http://127.0.0.1:9", "[::1]:9": "http://[::1]:9",
		"box.example": "http://box.example:11434", "https://box.example/": "https://box.example",
	} {
		if t.Setenv("OLLAMA_HOST", host); OllamaRoot() != want {
			t.Errorf("%q gave %s", host, OllamaRoot())
		}
	}
}

func TestListGivesOnlyModelsThatCanChat(t *testing.T) {
	p := serve(t, Gemini, status(200, `{"data":[{"id":"models/z"},{"id":"models/text-embedding-004"},{"id":"a","supported_parameters":["tools"]},
		{"id":"plain","supported_parameters":["seed"]}]}`), status(404, ""), status(200, "<html>"))
	if names, err := p.List(t.Context()); !slices.Equal(names, []string{"a", "z"}) || p.last().URL.Path != "/v1/models" {
		t.Errorf("got %v, %v", names, err)
	}
	for _, code := range []string{"model_unlisted", "model_bad_reply"} {
		_, err := p.List(t.Context())
		wantProblem(t, err, code)
	}
}

func TestLocalEnginesAreAskedWhatTheirModelCanDo(t *testing.T) {
	const props = `{"default_generation_settings":{"n_ctx":8192},"chat_template_caps":{"supports_tools":`
	for name, c := range map[string]struct {
		provider, mode string
		facts          []http.HandlerFunc
		budget         int
		native         bool
	}{
		"llama.cpp with tools": {LlamaCpp, "", []http.HandlerFunc{status(200, props+"true}}")}, 7424, true},
		"llama.cpp without":    {LlamaCpp, "", []http.HandlerFunc{status(200, props+"false}}"), status(200, `{"data":[{"meta":{"n_params":12000000000}}]}`)}, 7424, false},
		"forced native":        {LlamaCpp, "native", []http.HandlerFunc{status(200, props+"false}}"), status(200, `{"data":[{"meta":{"n_params":12000000000}}]}`)}, 7424, true},
		"forced prompted":      {OpenAI, "prompted", nil, 48_000, false},
		"no answer":            {LlamaCpp, "", []http.HandlerFunc{status(404, "")}, 3328, true},
		"LM Studio":            {LMStudio, "", []http.HandlerFunc{status(200, `{"loaded_context_length":16384}`)}, 15_616, true},
		"Ollama without tools": {Ollama, "", []http.HandlerFunc{status(200, `{"capabilities":["completion"],"parameters":"num_ctx   8192"}`)}, 7424, false},
		"Ollama, loaded": {Ollama, "", []http.HandlerFunc{status(200, `{"capabilities":["tools"]}`),
			status(200, `{"models":[{"name":"small:latest","context_length":32768}]}`)}, 32_000, true},
	} {
		t.Run(name, func(t *testing.T) {
			p := serve(t, c.provider, append(c.facts, hello)...)
			p.ToolCalls = c.mode
			opened := p.Open(t.Context())
			budget := opened.ContextTokens
			if _, err := opened.Reply(t.Context(), ask(), nil); err != nil {
				t.Fatal(err)
			}
			body := p.last().body
			if budget != c.budget || strings.Contains(body, `"tools":`) != c.native || strings.Contains(body, "response_format") == c.native {
				t.Errorf("budget %d, request %s", budget, body)
			}
		})
	}
}
