package model

import (
	"slices"
	"strings"
	"testing"

	"plingside/host/internal/base/problem"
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
