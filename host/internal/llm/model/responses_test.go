package model

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"plingside/host/internal/llm/chat"
)

const (
	thoughtItem = `{"type":"reasoning","id":"rs_1","summary":[],"encrypted_content":"c2VhbGVk"}`
	messageItem = `{"type":"message","id":"msg_1","role":"assistant","status":"completed","phase":"commentary",` +
		`"content":[{"type":"output_text","text":"On it.","annotations":[],"logprobs":[]}]}`
	toggleItem = `{"type":"function_call","id":"fc_1","call_id":"call_1","name":"toggle","arguments":"{\"record\":\"7\"}"}`
	textEvent  = `{"type":"response.output_text.delta","sequence_number":0,"item_id":"msg_1","output_index":1,"content_index":0,"delta":"On it.","logprobs":[]}`

	useResponses = `{"error":{"message":"Function tools with reasoning_effort are not supported for small in /v1/chat/completions. ` +
		`To use function tools, use /v1/responses or set reasoning_effort to 'none'.","type":"invalid_request_error","param":"reasoning_effort"}}`
)

func itemEvent(item string) string {
	return `{"type":"response.output_item.done","sequence_number":1,"output_index":0,"item":` + item + `}`
}

func wholeResponse(state, fault, incomplete string, items ...string) string {
	return fmt.Sprintf(`{"id":"resp_1","object":"response","created_at":1,"model":"small","status":%q,"error":%s,"incomplete_details":%s,"output":[%s],`+
		`"instructions":null,"tools":[],"tool_choice":"auto","parallel_tool_calls":true,"metadata":{},"temperature":1,"top_p":1,`+
		`"usage":{"input_tokens":12,"output_tokens":3,"total_tokens":15,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens_details":{"reasoning_tokens":1}}}`,
		state, fault, incomplete, strings.Join(items, ","))
}

func endEvent(state, fault, incomplete string) string {
	return `{"type":"response.` + state + `","sequence_number":2,"response":` + wholeResponse(state, fault, incomplete) + `}`
}

var (
	responsesReply = []string{itemEvent(thoughtItem), textEvent, itemEvent(messageItem), itemEvent(toggleItem), endEvent("completed", "null", "null")}
	responding     = events(responsesReply...)
)

func azure(t *testing.T, answers ...http.HandlerFunc) *provider {
	p := serve(t, Azure, answers...)
	p.Address = strings.TrimSuffix(p.Address, "/v1") + "/openai/v1"
	return p
}

func (p *provider) paths() string {
	var last []string
	for _, request := range p.seen() {
		last = append(last, request.URL.Path[strings.LastIndex(request.URL.Path, "/")+1:])
	}
	return strings.Join(last, " ")
}

func answered(reply chat.Reply) []chat.Message {
	messages := []chat.Message{reply.Message}
	for _, call := range reply.Calls {
		messages = append(messages, chat.Message{Role: chat.Result, CallID: call.ID, Text: "ok"})
	}
	return messages
}

func TestResponsesCarriesReasoningBetweenSteps(t *testing.T) {
	for _, answer := range []http.HandlerFunc{responding, status(200, wholeResponse("completed", "null", "null", thoughtItem, messageItem, toggleItem))} {
		p := azure(t, answer)
		reply := p.mustReply(t, ask())
		if callsOf(reply) != `toggle{"record":"7"}` || reply.Text != "On it." || reply.InputTokens != 12 || reply.OutputTokens != 3 {
			t.Fatalf("got %+v", reply)
		}
		next := ask(answered(reply)...)
		p.mustReply(t, next)
		wantIn(t, p.last().body, `"store":false`, `"include":["reasoning.encrypted_content"]`, `"strict":false`, `"phase":"commentary"`,
			thoughtItem+`,{"type":"message","id":"msg_1"`, toggleItem+`,{"call_id":"call_1","output":"ok"`)
		p.Model = "another"
		p.mustReply(t, next)
		wantNotIn(t, p.last().body, "rs_1", "fc_1", "msg_1", "temperature", "max_")
		wantIn(t, p.last().body, "On it.")
	}
}

func TestTheAPIIsChosenByTheAddressAndThenByRefusals(t *testing.T) {
	for _, c := range [][3]string{
		{OpenAI, "", "Responses"}, {OpenAI, "https://llm.example.com/v1", "Chat Completions"}, {Azure, "https://desk.example.com", "Responses"},
		{Azure, "https://desk.example.com/openai/deployments/d?api-version=1", "Chat Completions"},
	} {
		preset, _ := FindPreset(c[0])
		address, _ := preset.Address(c[1])
		if api, _ := (Endpoint{Preset: preset, Address: address, Memory: &Memory{}}).Way(); string(api) != c[2] {
			t.Errorf("%s starts with %s", address, api)
		}
	}
	for want, p := range map[string]*provider{
		"completions responses responses":   serve(t, "gateway", status(400, useResponses), responding),
		"responses completions completions": azure(t, status(404, `{"error":{"code":"404","message":"Resource not found"}}`), hello),
		"responses responses responses":     azure(t, status(400, `{"error":{"message":"Encrypted content is not supported with this model.","param":"include"}}`), responding),
	} {
		p.mustReply(t, ask())
		if p.mustReply(t, ask()); p.paths() != want {
			t.Errorf("want %s, got %s", want, p.paths())
		}
	}
	_, _, err := serve(t, "gateway", status(400, useResponses), status(404, "")).reply(t, ask())
	wantProblem(t, err, "model_refused")
	wantIn(t, err.Error(), "/v1/responses")
}

func TestABrokenResponseIsNeverASuccess(t *testing.T) {
	for last, code := range map[string]string{
		itemEvent(toggleItem): "model_cut_short",
		endEvent("incomplete", "null", `{"reason":"max_output_tokens"}`):              "model_cut_short",
		endEvent("incomplete", "null", `{"reason":"content_filter"}`):                 "model_filtered",
		endEvent("failed", `{"code":"server_error","message":"It broke"}`, "null"):    "model_unavailable",
		`{"type":"error","code":"context_length_exceeded","message":"Input too big"}`: "model_context",
	} {
		p := azure(t, events(append(slices.Clone(responsesReply[:4]), last)...))
		reply, _, err := p.reply(t, ask())
		if wantProblem(t, err, code); len(reply.Calls) > 0 || len(p.seen()) != 1 {
			t.Errorf("got %+v after %d tries", reply, len(p.seen()))
		}
	}
}
