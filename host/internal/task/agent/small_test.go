package agent

import (
	"strings"
	"testing"

	"plingside/host/internal/llm/chat"
)

func TestASmallModelsOwnWordsAreNeverShown(t *testing.T) {
	invented := chat.Message{Text: "No, an MRI is not covered."}
	for want, replies := range map[string][]chat.Message{
		"Free: Thursday": {calling("look", `{"for":"MRI"}`), invented},
		// The planner's first question gets no JSON from this server.
		"I cannot tell": {invented, invented},
	} {
		c := newClinic(true, replies...)
		c.ask(t, "Is an MRI covered?")
		if len(c.entries) != 1 || !strings.Contains(c.entries[0].Text, want) || strings.Contains(string(c.stored), "not covered") {
			t.Errorf("showed %+v, and remembered %s", c.entries, c.stored)
		}
	}
}

func TestTheLastExchangeKnowsItsRows(t *testing.T) {
	var m memory
	for _, message := range []chat.Message{
		{Role: chat.User, Text: "First"}, {Role: chat.Assistant, Text: "See [a]."},
		{Role: chat.User, Text: "Second"}, {Role: chat.Assistant, Calls: calling("x", `{"record":"b"}`).Calls}, {Role: chat.Assistant, Text: "And [c]."},
	} {
		m.add(message)
	}
	if last := m.lastExchange(); last.Request != "Second" || last.Answer != "And [c]." || strings.Join(last.Rows, "") != "bc" {
		t.Errorf("%+v", last)
	}
}
