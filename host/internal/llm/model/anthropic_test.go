package model

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/llm/chat"
	"plingside/host/internal/llm/model/strict"
)

var anthropicReply = []string{
	`{"type":"message_start","message":{"usage":{"input_tokens":10,"cache_read_input_tokens":900,"output_tokens":1}}}`,
	`{"type":"content_block_start","index":0,"content_block":{"type":"thinking","thinking":""}}`,
	`{"type":"content_block_delta","index":0,"delta":{"type":"thinking_delta","thinking":"Last row"}}`,
	`{"type":"content_block_delta","index":0,"delta":{"type":"signature_delta","signature":"c2ln"}}`,
	`{"type":"ping"}`,
	`{"type":"content_block_start","index":1,"content_block":{"type":"text","text":""}}`,
	`{"type":"content_block_delta","index":1,"delta":{"type":"text_delta","text":"On it."}}`,
	`{"type":"content_block_start","index":2,"content_block":{"type":"tool_use","id":"toolu_1","name":"toggle","input":{}}}`,
	`{"type":"content_block_delta","index":2,"delta":{"type":"input_json_delta","partial_json":"{\"record\":"}}`,
	`{"type":"content_block_delta","index":2,"delta":{"type":"input_json_delta","partial_json":"9007199254740993}"}}`,
	`{"type":"content_block_start","index":3,"content_block":{"type":"tool_use","id":"toolu_2","name":"clear","input":{}}}`,
	`{"type":"content_block_delta","index":3,"delta":{"type":"input_json_delta","partial_json":""}}`,
	`{"type":"a_later_event"}`,
	`{"type":"message_delta","delta":{"stop_reason":"tool_use"},"usage":{"output_tokens":42}}`,
	`{"type":"message_stop"}`,
}

// thinking gives anthropicReply with its thinking bound to the request.
func thinking(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	signed := strings.Replace(strings.Join(anthropicReply, "\n"), "c2ln", strict.Signature(body), 1)
	events(strings.Split(signed, "\n")...)(w, r)
}

const overloaded = `{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}`

func TestAnthropicRoundTrip(t *testing.T) {
	p := serve(t, Anthropic, events(anthropicReply[0], overloaded), thinking)
	reply := p.mustReply(t, ask())
	if callsOf(reply) != `toggle{"record":9007199254740993} clear{}` || reply.Text != "On it." || reply.InputTokens != 910 || reply.OutputTokens != 42 {
		t.Fatalf("got %+v", reply)
	}
	p.mustReply(t, ask(reply.Message,
		chat.Message{Role: chat.Result, CallID: "toolu_1", Text: "ok"}, chat.Message{Role: chat.Result, CallID: "toolu_2", Text: "ok"}))
	sent := p.last()
	wantIn(t, sent.body, `"system":"Operate the page."`, `"max_tokens":8192`, `"input_schema":`+string(toggle.Schema),
		`"content":[{"signature":"`+strict.Signature([]byte(p.seen()[0].body))+`","thinking":"Last row","type":"thinking"},{"text":"On it.","type":"text"},{"id":"toolu_1"`,
		`"input":{},"name":"clear"`,
		`"tool_use_id":"toolu_1","type":"tool_result"},{"cache_control":{"type":"ephemeral"},"content":"ok","tool_use_id":"toolu_2"`)
	wantNotIn(t, sent.body, "temperature")
	if sent.URL.Path != "/v1/messages" || sent.Header.Get("X-Api-Key") != secret || sent.Header.Get("Anthropic-Version") == "" {
		t.Errorf("got %s %v", sent.URL, sent.Header)
	}
}

func TestThinkingReturnsOnlyBehindTheSamePrefix(t *testing.T) {
	for name, change := range map[string]func(*chat.Request){
		"other tools":           func(r *chat.Request) { r.Tools = append(r.Tools, odd) },
		"another system prompt": func(r *chat.Request) { r.System += " Be brief." },
		"compacted":             func(r *chat.Request) { r.Messages[0].Text = "Finish" },
		"stored with no prefix": func(r *chat.Request) {
			for i, message := range r.Messages {
				r.Messages[i].Opaque = jsontext.From(message.Opaque, "prefix").JSON()
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			p, request := serve(t, Anthropic, thinking), ask()
			for step, want := range []int{0, 1, 2, 0, 1, 2} {
				if step == 3 {
					change(&request)
				}
				request.Messages = append(request.Messages, answered(p.mustReply(t, request))...)
				if got := strings.Count(p.last().body, `"type":"thinking"`); got != want {
					t.Errorf("step %d sent %d blocks of thinking", step, got)
				}
			}
		})
	}
}

func TestReasoningThatIsRefusedAllTheSameIsLeftOut(t *testing.T) {
	p := serve(t, Anthropic, thinking, refusing("messages.1.content.0: Invalid `signature` in `thinking` block."), thinking)
	p.mustReply(t, ask(answered(p.mustReply(t, ask()))...))
	wantNotIn(t, p.last().body, "signature")
}

func TestAnthropicTakesAnotherProvidersHistory(t *testing.T) {
	p := serve(t, Anthropic, status(200, `{"type":"message","content":[],"stop_reason":"end_turn"}`))
	p.mustReply(t, ask(
		chat.Message{Role: chat.Assistant, Calls: []chat.Call{{ID: "functions.toggle:0", Name: "toggle", Arguments: "null"}}},
		chat.Message{Role: chat.Result, CallID: "functions.toggle:0", Text: "ok"},
		chat.Message{Role: chat.Assistant}, chat.Message{Role: chat.User, Text: "Thanks"}))
	wantIn(t, p.last().body, `"id":"functions_toggle_0","input":{}`, `"tool_use_id":"functions_toggle_0"`)
	wantNotIn(t, p.last().body, `"text":""`)
}

func TestABrokenAnthropicReplyIsNeverASuccess(t *testing.T) {
	stopped := func(reason string) http.HandlerFunc {
		return events(append(slices.Clone(anthropicReply[:12]), `{"type":"message_delta","delta":{"stop_reason":"`+reason+`"}}`, `{"type":"message_stop"}`)...)
	}
	for name, c := range map[string]struct {
		answer http.HandlerFunc
		code   string
	}{
		"ends early":          {events(anthropicReply[:10]...), "model_cut_short"},
		"out of tokens":       {stopped("max_tokens"), "model_cut_short"},
		"refusal":             {stopped("refusal"), "model_filtered"},
		"an error after text": {events(append(slices.Clone(anthropicReply[:7]), overloaded)...), "model_unavailable"},
		"a web page":          {status(200, "<html>"), "model_bad_reply"},
	} {
		t.Run(name, func(t *testing.T) {
			p := serve(t, Anthropic, c.answer)
			_, _, err := p.reply(t, ask())
			if wantProblem(t, err, c.code); len(p.seen()) != 1 {
				t.Errorf("sent %d times, so shown text could be doubled", len(p.seen()))
			}
		})
	}
}
