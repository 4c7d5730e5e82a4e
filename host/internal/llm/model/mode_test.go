package model

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

var (
	lampCall = events(calling(`"id":"1","function":{"name":"set_lamp","arguments":"{\"on\":true}"}`), finish("tool_calls"))
	rambling = events(say("Well,"), finish("length"))
)

func saying(text string) http.HandlerFunc { return events(say(text), finish("stop")) }

// llamaCpp answers the probe, claiming tools whatever the model does, and then gives the other answers.
func llamaCpp(parameters int64, then ...http.HandlerFunc) []http.HandlerFunc {
	return append([]http.HandlerFunc{
		status(200, `{"default_generation_settings":{"n_ctx":8192},"chat_template_caps":{"supports_tools":true}}`),
		status(200, fmt.Sprintf(`{"data":[{"meta":{"n_params":%d}}]}`, parameters)),
	}, then...)
}

func TestAutoChoosesAModeByTrying(t *testing.T) {
	type answers = []http.HandlerFunc
	for name, c := range map[string]struct {
		provider, setting string
		answers           answers
		want              Mode
		budget            int
		small             bool
	}{
		"a proper call":          {LlamaCpp, "", llamaCpp(8e9, lampCall), Native, 7424, false},
		"of unknown size":        {LlamaCpp, "auto", llamaCpp(0, lampCall), Native, 7424, false},
		"a call as text":         {LlamaCpp, "", llamaCpp(8e9, saying(`<|tool_call|>[{"name":"set_lamp","arguments":{"on":true}}]`)), Prompted, 7424, false},
		"rambling":               {LlamaCpp, "", llamaCpp(8e9, rambling), Prompted, 7424, false},
		"reasoning first":        {LlamaCpp, "", llamaCpp(8e9, events(say("<think>So"), finish("length")), lampCall), Native, 7424, false},
		"tools refused":          {LlamaCpp, "", llamaCpp(8e9, status(500, `{"error":{"message":"tools param requires --jinja flag"}}`)), Prompted, 7424, false},
		"small and held":         {LlamaCpp, "", llamaCpp(2e9, saying(`{ "mark": "q7" }`)), Guided, 7424, true},
		"small and not held":     {LlamaCpp, "", llamaCpp(2e9, saying("Hello!"), lampCall), Native, 7424, true},
		"forced native":          {LlamaCpp, "native", llamaCpp(2e9), Native, 7424, true},
		"forced guided":          {OpenAI, "guided", nil, Guided, 48_000, true},
		"forced prompted":        {OpenAI, "prompted", nil, Prompted, 48_000, false},
		"hosted":                 {OpenAI, "", nil, Native, 48_000, false},
		"Anthropic has one mode": {Anthropic, "guided", nil, Native, 48_000, false},
		"unidentified":           {LlamaCpp, "", answers{status(404, "")}, Native, 3328, false},
		"LM Studio": {LMStudio, "", answers{status(200, `{"loaded_context_length":16384}`),
			status(200, `{"models":[{"key":"small","params_string":"1.7B"}]}`), saying(heldReply)}, Guided, 15_616, true},
		"Ollama without tools": {Ollama, "", answers{status(200, `{"parameters":"num_ctx   8192"}`),
			status(400, `{"error":{"message":"small does not support tools"}}`)}, Prompted, 7424, false},
		"Ollama, loaded": {Ollama, "", answers{status(200, `{}`),
			status(200, `{"models":[{"name":"small:latest","context_length":32768}]}`), lampCall}, Native, 32_000, false},
	} {
		t.Run(name, func(t *testing.T) {
			p := serve(t, c.provider, append(c.answers, hello)...)
			p.ToolCalls = c.setting
			opened := p.Open(t.Context())
			mode := p.lessons().mode.get()
			if mode != c.want || opened.Guided != (mode == Guided) || opened.Small != c.small || opened.ContextTokens != c.budget || len(p.seen()) != len(c.answers) {
				t.Fatalf("got %s and %+v after %d requests", mode, opened, len(p.seen()))
			}
			if mode != Guided && c.provider != Anthropic {
				_, err := opened.Reply(t.Context(), ask(), nil)
				if err != nil || strings.Contains(p.last().body, `"tools":`) != (mode == Native) {
					t.Errorf("%v after %s", err, p.last().body)
				}
			}
		})
	}
}

func TestOnlyAVerdictIsRememberedAndOnlyForItsModel(t *testing.T) {
	var answers []http.HandlerFunc
	for _, opening := range [][]http.HandlerFunc{llamaCpp(8e9, status(401, "")), llamaCpp(8e9, rambling), llamaCpp(8e9), llamaCpp(9e9, lampCall)} {
		answers = append(answers, opening...)
	}
	p := serve(t, LlamaCpp, answers...)
	for i, want := range []Mode{Native, Prompted, Prompted, Native} {
		if p.Open(t.Context()); p.lessons().mode.get() != want {
			t.Fatalf("opening %d gave %s", i, p.lessons().mode.get())
		}
	}
	wantIn(t, p.last().body, `"max_tokens":64`)
}

func TestAServerThatRefusesToolsGetsThemInThePrompt(t *testing.T) {
	for _, refusal := range []string{"small does not support tools", "Function calling is not enabled for this model", "Unsupported parameter: 'tools'"} {
		p := serve(t, "gateway", status(400, `{"error":{"message":"`+refusal+`"}}`), saying(`{"calls":[{"name":"toggle","arguments":{"record":"7"}}]}`))
		for range 2 {
			if got := callsOf(p.mustReply(t, ask())); got != `toggle{"record":"7"}` {
				t.Errorf("got %s", got)
			}
		}
		if len(p.seen()) != 3 {
			t.Errorf("%q took %d requests", refusal, len(p.seen()))
		}
	}
}
