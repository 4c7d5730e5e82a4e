package cli

import (
	"strings"
	"testing"

	"plingside/protocol"
)

func TestTheTerminalAsksForEachMissingAndGuessedValue(t *testing.T) {
	question := protocol.Question{Guessed: []string{"to.city"},
		Intent: protocol.Intent{Record: &protocol.RecordRef{ID: "r1"}, Input: []byte(`{"to":{"city":"Rome"}}`)},
		Form: &protocol.Form{Missing: []string{"to.floor"}, Capability: protocol.Capability{
			InputSchema: []byte(`{"properties":{"to":{"properties":{"city":{"type":"string"},"floor":{"type":"integer"}}}}}`)}}}
	for typed, want := range map[string]string{"3|Oslo": `{"to":{"city":"Oslo","floor":3},"record":"r1"}`, "3|": ""} {
		first, second, _ := strings.Cut(typed, "|")
		answers := map[string]string{"to.floor (integer):": first, "to.city:": second}
		if got := fillIn(question, func(label string) string { return answers[label] }); string(got) != want {
			t.Errorf("%s gave %s", typed, got)
		}
	}
}
