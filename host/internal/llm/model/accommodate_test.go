package model

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"plingside/host/internal/llm/chat"
)

func refusing(message string) http.HandlerFunc {
	return status(400, `{"error":{"message":`+string(encode(message))+`}}`)
}

// everyAPI gives a server of each kind, which calls toggle.
func everyAPI(t *testing.T, first ...http.HandlerFunc) map[string]*provider {
	toggling := events(say("On it."), calling(`"index":0,"id":"1","type":"function","function":{"name":"toggle","arguments":"{}"}`), finish("tool_calls"), "[DONE]")
	return map[string]*provider{
		"Chat Completions": serve(t, OpenAI, append(first, toggling)...),
		"Gemini":           serve(t, Gemini, append(first, toggling)...),
		"Responses":        azure(t, append(first, responding)...),
		"Messages":         serve(t, Anthropic, append(first, thinking)...),
	}
}

var odd = chat.Tool{Name: "odd", Schema: []byte(`{"type":"object","anyOf":[{"required":["user[name]"]},{"required":["tags"]}],
	"properties":{"user[name]":{"type":"string","pattern":"^\\p{L}+$"},"tags":{"type":"array"},"size":{"description":"Size","anyOf":[{"const":1},{"type":"string"}]}}}`)}

func TestOddToolsAndTooManyAreAcceptedAtOnce(t *testing.T) {
	request := ask()
	request.Tools = append(request.Tools, odd)
	for i := range maxTools {
		request.Tools = append(request.Tools, chat.Tool{Name: fmt.Sprint("bare_", i)})
	}
	for name, p := range everyAPI(t) {
		next := request
		next.Messages = ask(answered(p.mustReply(t, request))...).Messages
		if p.mustReply(t, next); len(p.seen()) != 2 || !strings.Contains(p.last().body, `"odd"`) {
			t.Errorf("%s took %d requests", name, len(p.seen()))
		}
	}
}

func TestARefusedToolCostsThePageNoOther(t *testing.T) {
	request := ask()
	request.Tools = []chat.Tool{{Name: "rare", Schema: []byte(`{"type":"object","properties":{"size":{"type":"integer","minimum":7}}}`)}, toggle}
	for _, c := range []struct {
		refusal, over string
		tries         int
		others        bool
	}{
		{"Invalid schema for function 'rare': no.", "minimum", 2, true},
		{"tools.0.custom.input_schema: no", `"rare"`, 3, true},
		{"GenerateContentRequest.tools[0].function_declarations[0].parameters: no", "minimum", 2, true},
		{"Unable to submit request because `rare` functionDeclaration is bad", `"rare"`, 3, true},
		{"JSON schema conversion failed", "minimum", 2, false},
	} {
		p := serve(t, OpenAI, func(w http.ResponseWriter, r *http.Request) {
			if body, _ := io.ReadAll(r.Body); strings.Contains(string(body), c.over) {
				refusing(c.refusal)(w, r)
			} else {
				hello(w, r)
			}
		})
		p.mustReply(t, request)
		p.mustReply(t, request)
		wantIn(t, p.last().body, `"toggle"`)
		if len(p.seen()) != c.tries+1 || strings.Contains(p.last().body, string(toggle.Schema)) != c.others {
			t.Errorf("%q took %d requests, the last %s", c.refusal, len(p.seen()), p.last().body)
		}
	}
	_, _, err := serve(t, OpenAI, refusing("tools[0] is bad")).reply(t, request)
	wantProblem(t, err, "model_refused")
}

func TestEveryAPIHonoursASchemaAndALimit(t *testing.T) {
	request := chat.Request{Messages: ask().Messages, Schema: toggle.Schema, MaxTokens: 20}
	for _, p := range everyAPI(t) {
		p.mustReply(t, request)
		wantIn(t, p.last().body, `"schema":`+string(toggle.Schema), `tokens":20`)
	}
	for _, p := range everyAPI(t, refusing("This response_format type is unavailable now")) {
		p.mustReply(t, request)
		wantIn(t, p.last().body, "follows this schema")
		wantNotIn(t, p.last().body, "json_schema")
	}
}

func TestAFieldThatAModelRefusesIsLeftOutFromThenOn(t *testing.T) {
	p := serve(t, "gateway", refusing("'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."),
		refusing("'temperature' does not support 0 with this model."), hello)
	for range 2 {
		p.mustReply(t, chat.Request{Messages: ask().Messages, Schema: toggle.Schema, MaxTokens: 20})
	}
	wantIn(t, p.last().body, `"max_completion_tokens":20`)
	if wantNotIn(t, p.last().body, "temperature", "max_tokens"); len(p.seen()) != 4 {
		t.Errorf("took %d requests", len(p.seen()))
	}
}

func TestACallAsTextIsMadeOrAskedAgainInEveryMode(t *testing.T) {
	const call = `{"name":"toggle","arguments":{"record":"7"}}`
	for _, mode := range []string{"native", "prompted"} {
		for _, answers := range [][]http.HandlerFunc{
			{saying("<tool_call>" + call + "</tool_call><tool_response>ok")}, {saying(call)}, {saying("```json\n{\"calls\":[" + call + "]}\n```")},
			{saying(`<tool_response>{"done":true}`), saying(`{"calls":[` + call + `]}`)},
		} {
			p := serve(t, OpenAI, answers...)
			p.ToolCalls = mode
			if reply := p.mustReply(t, ask()); reply.Text != "" || callsOf(reply) != `toggle{"record":"7"}` {
				t.Errorf("%s gave %+v", mode, reply)
			}
		}
	}
}

func TestAPromptedModelNeedNotMakeUpARequiredValue(t *testing.T) {
	p := serve(t, OpenAI, saying(`{"calls":[{"name":"toggle","arguments":{"record":null}}]}`))
	p.ToolCalls = "prompted"
	if got := callsOf(p.mustReply(t, ask())); got != "toggle{}" {
		t.Errorf("got %s", got)
	}
	wantIn(t, p.last().body, `"record":{"anyOf":[{"type":"string"},{"type":"null"}]}`)
}
