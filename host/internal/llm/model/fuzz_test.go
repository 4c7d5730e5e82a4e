package model

import (
	"encoding/json"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

// A stream gives the same reply however the network splits it, and shows exactly the text that it keeps.
func FuzzStreams(f *testing.F) {
	add := func(data ...string) { f.Add("data: " + strings.Join(data, "\n\ndata: ") + "\n\n") }
	add(anthropicReply...)
	add(say("<think>a</th"), say("ink>Hi"), calling(`"index":0,"id":"1","function":{"name":"a","arguments":"{\"n\""}`),
		calling(`"function":{"arguments":":1}"}`), finish("tool_calls"), "[DONE]")
	add(delta(`"reasoning_details":[{"type":"reasoning.text","text":"a"}],"content":[{"type":"text","text":"b"}]`), overloaded)
	f.Add(`{"choices":[{"message":{"tool_calls":[{"function":{"name":"a","arguments":{}}}]}}]}`)
	f.Fuzz(func(t *testing.T, body string) {
		for _, read := range []func(*testing.T, io.Reader) string{readAsOpenAI, readAsAnthropic} {
			if whole, split := read(t, strings.NewReader(body)), read(t, iotest.OneByteReader(strings.NewReader(body))); whole != split {
				t.Fatalf("%s, but byte by byte %s", whole, split)
			}
		}
	})
}

func readAsOpenAI(t *testing.T, body io.Reader) string {
	var shown strings.Builder
	stream := &openaiStream{answer: answer{onText: func(text string) { shown.WriteString(text) }}}
	if stream.read(body, func() {}) != nil {
		return "a failure"
	}
	return checked(t, stream.whole(), shown.String(), stream.text.String())
}

func readAsAnthropic(t *testing.T, body io.Reader) string {
	var shown strings.Builder
	stream := &anthropicStream{answer: answer{onText: func(text string) { shown.WriteString(text) }}}
	if stream.read(body, func() {}) != nil {
		return "a failure"
	}
	return checked(t, stream.whole(), shown.String(), stream.text.String())
}

func checked(t *testing.T, reply any, shown, kept string) string {
	text, err := json.Marshal(reply)
	if err != nil || shown != kept {
		t.Fatalf("showed %q and kept %q: %v", shown, kept, err)
	}
	return string(text)
}
