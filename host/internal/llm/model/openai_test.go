package model

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"plingside/host/internal/llm/chat"
)

func TestCallsAreAssembledFromEveryKindOfDelta(t *testing.T) {
	const two = `a{"n":1} b{"n":2}`
	long := strings.Repeat("x", 200_000)
	for name, c := range map[string]struct {
		deltas []string
		want   string
	}{
		"interleaved": {[]string{
			`"index":0,"id":"1","type":"function","function":{"name":"a","arguments":"{\"n\""}`,
			`"index":1,"id":"2","type":"function","function":{"name":"b","arguments":"{\"n\""}`,
			`"index":0,"function":{"arguments":":1}"}`, `"index":1,"function":{"arguments":":2}"}`}, two},
		"no index": {[]string{
			`"id":"1","function":{"name":"a","arguments":"{\"n\""}`, `"function":{"arguments":":1}"}`,
			`"id":"2","function":{"name":"b","arguments":"{\"n\":2}"}`}, two},
		"one index for all, and no id": {[]string{
			`"index":0,"id":"","function":{"name":"a","arguments":"{\"n\":1}"}`,
			`"index":0,"id":"","function":{"name":"a","arguments":"{\"n\":2}"}`}, `a{"n":1} a{"n":2}`},
		"one id for all": {[]string{
			`"index":0,"id":"x","function":{"name":"a","arguments":"{\"n\":1}"}`,
			`"index":1,"id":"x","function":{"name":"b","arguments":"{\"n\":2}"}`}, two},
		"type, id and name repeated": {[]string{
			`"index":0,"id":"1","type":"function","function":{"name":"a","arguments":"{\"n\""}`,
			`"index":0,"id":"1","type":"function","function":{"name":"a","arguments":":1}"}`,
			`"index":0,"id":"1","type":"function","function":{"name":"a","arguments":""}`}, `a{"n":1}`},
		"a new id in each delta": {[]string{
			`"index":0,"id":"1","function":{"name":"a","arguments":"{\"n\""}`, `"index":0,"id":"2","function":{"arguments":":1}"}`}, `a{"n":1}`},
		"no arguments":           {[]string{`"index":0,"id":"1","function":{"name":"a","arguments":""}`}, `a{}`},
		"arguments as an object": {[]string{`"index":0,"id":"1","function":{"name":"a","arguments":{"n":1}}`}, `a{"n":1}`},
		"garbled arguments":      {[]string{`"index":0,"id":"1","function":{"name":"a","arguments":"{n:"}`}, `a{n:`},
		"a very long line":       {[]string{`"index":0,"id":"1","function":{"name":"a","arguments":"\"` + long + `\""}`}, `a"` + long + `"`},
	} {
		t.Run(name, func(t *testing.T) {
			stream := []string{say("On it.")}
			for _, each := range c.deltas {
				stream = append(stream, calling(each))
			}
			reply := serve(t, OpenAI, events(append(stream, finish("tool_calls"), "[DONE]")...)).mustReply(t, ask())
			if got := callsOf(reply); got != c.want || reply.Text != "On it." {
				t.Errorf("got %.200s after %q", got, reply.Text)
			}
			if first := reply.Calls[0].ID; first == "" || len(reply.Calls) > 1 && reply.Calls[1].ID == first {
				t.Errorf("ids are not distinct: %v", reply.Calls)
			}
		})
	}
}

func TestABrokenReplyIsNeverASuccess(t *testing.T) {
	whole := calling(`"index":0,"id":"1","function":{"name":"toggle","arguments":"{}"}`)
	half := calling(`"index":0,"id":"1","function":{"name":"toggle","arguments":"{\"rec"}`)
	for name, c := range map[string]struct {
		answer http.HandlerFunc
		code   string
	}{
		"ends early":             {events(whole), "model_cut_short"},
		"ends inside an event":   {status(200, "data: "+whole+"\n\ndata: {\"cho"), "model_cut_short"},
		"done with half a call":  {events(half, "[DONE]"), "model_cut_short"},
		"a damaged event":        {events(half, "{oops", finish("tool_calls"), "[DONE]"), "model_cut_short"},
		"out of tokens":          {events(whole, finish("length"), "[DONE]"), "model_cut_short"},
		"empty":                  {status(200, ""), "model_cut_short"},
		"filtered":               {events(whole, finish("content_filter"), "[DONE]"), "model_filtered"},
		"an error in the stream": {events(whole, `{"error":{"message":"upstream died","code":502}}`, "[DONE]"), "model_unavailable"},
		"an error with 200":      {status(200, `{"error":"no such route"}`), "model_refused"},
		"a sign-in page":         {status(200, "<!doctype html>\n<title>Sign in</title>"), "model_bad_reply"},
		"other JSON":             {status(200, `{"status":"ok"}`), "model_bad_reply"},
	} {
		t.Run(name, func(t *testing.T) {
			reply, _, err := serve(t, OpenAI, c.answer).reply(t, ask())
			wantProblem(t, err, c.code)
			if len(reply.Calls) > 0 {
				t.Errorf("a call got through: %v", reply.Calls)
			}
		})
	}
}

func TestEveryFramingGivesTheSameReply(t *testing.T) {
	usage := `"usage":{"prompt_tokens":12,"completion_tokens":3}`
	for name, answer := range map[string]http.HandlerFunc{
		"usage last":     events(`{"choices":[]}`, say("Hel"), say("lo"), finish("stop"), `{"choices":[],`+usage+`}`, "[DONE]"),
		"no done":        events(say("Hello"), finish("stop"), `{`+usage+`}`),
		"left open":      thenSilence(events(say("Hello"), `{`+usage+`,"error":null}`, "[DONE]")),
		"CRLF, comments": status(200, ": PROCESSING\r\n\r\ndata:"+say("Hello")+"\r\n\r\ndata: {\r\ndata: "+usage+"}\r\n\r\ndata: [DONE]\r\n\r\n"),
		"not streamed":   status(200, "{\n"+`"choices":[{"message":{"content":"Hello"}}],`+"\n"+usage+"}"),
		"parts":          events(delta(`"content":[{"type":"thinking"},{"type":"text","text":"Hello"}]`), `{`+usage+`}`, "[DONE]"),
	} {
		t.Run(name, func(t *testing.T) {
			if reply := serve(t, OpenAI, answer).mustReply(t, ask()); reply.Text != "Hello" || reply.InputTokens != 12 || reply.OutputTokens != 3 {
				t.Errorf("got %+v", reply)
			}
		})
	}
}

func TestTextArrivesBeforeTheEndAndStopIsAnError(t *testing.T) {
	opened := serve(t, OpenAI, thenSilence(events(say("Hel")))).Open(t.Context())
	for range 20 {
		ctx, stop := context.WithCancel(t.Context())
		if _, err := opened.Reply(ctx, ask(), func(string) { stop() }); !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v", err)
		}
		stop()
	}
}

func TestReasoningInTagsIsDroppedHoweverItIsSplit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		thought := rapid.SampledFrom([]string{"", "<think>a < b </thin</think>\n\n", "\n<thinking></thinking>"}).Draw(t, "thought")
		want := rapid.SampledFrom([]string{"Done.", "<b>Done</b>", "<th", "Use <think> tags", ""}).Draw(t, "answer")
		got := ""
		filter := answer{onText: func(text string) { got += text }}
		for rest := thought + want; rest != ""; {
			cut := rapid.IntRange(1, len(rest)).Draw(t, "cut")
			filter.write(rest[:cut])
			rest = rest[cut:]
		}
		if filter.flush(); got != want {
			t.Fatalf("got %q", got)
		}
	})
}

func TestNothingIsSentUnasked(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "other-key")
	t.Setenv("OPENAI_ORGANIZATION", "other-organization")
	p := serve(t, OpenAI, hello)
	p.Key = nil
	p.mustReply(t, ask())
	wantNotIn(t, p.last().body, "temperature", "max_")
	wantIn(t, p.last().body, `"stream":true`, `"include_usage":true`, string(toggle.Schema))
	if header := p.last().Header; header.Get("Authorization") != "" || header.Get("Openai-Organization") != "" || header.Get("Origin") != "" {
		t.Errorf("got %v", header)
	}
	p.MaxOutputTokens, p.Temperature = 99, new(0.5)
	p.mustReply(t, ask())
	wantIn(t, p.last().body, `"max_tokens":99`, `"temperature":0.5`)
}

func TestAGatewayThatRefusesStreamOptionsStillWorks(t *testing.T) {
	p := serve(t, "gateway", status(400, `{"error":{"message":"Unrecognized request argument supplied: stream_options"}}`), hello)
	p.mustReply(t, ask())
	wantNotIn(t, p.last().body, "stream_options")
}

func TestAGarbledCallDoesNotPoisonTheHistory(t *testing.T) {
	p := serve(t, OpenAI, events(calling(`"id":"1","function":{"name":"toggle","arguments":"{}"}`), finish("tool_calls")))
	reply := p.mustReply(t, ask(
		chat.Message{Role: chat.Assistant, Calls: []chat.Call{{ID: "1", Name: "toggle", Arguments: "{oops"}}},
		chat.Message{Role: chat.Result, CallID: "1", Text: "Not JSON"}))
	wantIn(t, p.last().body, `"arguments":"{}"`, `"tool_call_id":"1"`)
	if reply.Calls[0].ID == "1" {
		t.Error("an id was used twice in one conversation")
	}
}

func TestReasoningReturnsOnlyToItsOwnModel(t *testing.T) {
	const call = `"index":0,"id":"1","function":{"name":"toggle","arguments":"{}"}`
	const signed = `"extra_content":{"google":{"thought_signature":"c2ln"}}`
	for id, c := range map[string]struct {
		stream []string
		back   string
	}{
		Gemini:     {[]string{calling(call + "," + signed)}, signed},
		"deepseek": {[]string{delta(`"reasoning_content":"Last "`), delta(`"reasoning_content":"row"`), calling(call)}, `"reasoning_content":"Last row"`},
		"openrouter": {[]string{
			delta(`"reasoning_details":[{"type":"reasoning.text","text":"Last "}]`),
			delta(`"reasoning_details":[{"type":"reasoning.text","text":"row","signature":"c2ln"}]`), calling(call)},
			`"reasoning_details":[{"signature":"c2ln","text":"Last row","type":"reasoning.text"}]`},
	} {
		t.Run(id, func(t *testing.T) {
			p := serve(t, id, events(append(c.stream, finish("tool_calls"), "[DONE]")...), hello)
			first := p.mustReply(t, ask())
			next := ask(first.Message, chat.Message{Role: chat.Result, CallID: "1", Text: "ok"})
			p.mustReply(t, next)
			wantIn(t, p.last().body, c.back)
			p.Model = "another"
			p.mustReply(t, next)
			wantNotIn(t, p.last().body, c.back)
			if first.Text != "" || strings.Contains(p.last().body, "skip_thought_signature_validator") != (id == Gemini) {
				t.Errorf("text %q, request %s", first.Text, p.last().body)
			}
		})
	}
}

func TestGeminiGetsOnlySchemasThatItAccepts(t *testing.T) {
	p := serve(t, Gemini, events(calling(`"function":{"name":"save","arguments":"{\"id\":9007199254740993,\"meta\":\"{\\\"a\\\":1}\"}"}`), finish("stop")))
	request := ask()
	request.Tools = append(request.Tools, chat.Tool{Name: "clear", Schema: []byte(`{"type":"object","properties":{}}`)},
		chat.Tool{Name: "save", Schema: []byte(`{"type":"object","required":["id","gone"],"properties":{"id":{"type":["integer","null"],"minimum":1},
			"meta":{"type":"object"},"size":{"enum":[1,2]},"kind":{"const":"a"},"tags":{"type":"array"},"day":{"type":"string","format":"date"}}}`)})
	reply := p.mustReply(t, request)
	wantNotIn(t, p.last().body, "additionalProperties", `"properties":{}`, "const", "gone", `"format"`)
	wantIn(t, p.last().body, `{"description":"","name":"clear"}`, `{"type":"integer","minimum":1}`, `"enum":["a"]`, `One of [1,2].`, `"items":{"type":"string"}`)
	if got := callsOf(reply); got != `save{"id":9007199254740993,"meta":{"a":1}}` {
		t.Errorf("got %s", got)
	}
}
