package words

import (
	"slices"
	"strings"
	"testing"
)

func TestWordsAreFoundInAnyScript(t *testing.T) {
	for text, want := range map[string]string{
		"addItem add_item": "add item add item",
		"José, STRASSE":    "jose strasse",
		"order#12b":        "order 12 b",
		"订单1004退款了":        "订单 1004 退款 款了",
		"…":                "",
	} {
		if got := strings.Join(Of(text), " "); got != want {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

func TestAWordIsWithinATextInAnotherForm(t *testing.T) {
	const text = "Renewed tickets 12345 给猫买粮"
	for part, want := range map[string]bool{"ticket renew": true, "猫": true, "1234": false, "tick 12345 lost": false, "new": false} {
		if Within(part, text) != want {
			t.Errorf("%q: want %v", part, want)
		}
	}
}

func TestARareWordScoresMore(t *testing.T) {
	scores := Scores("print the label", []string{"the list", "the label", "the map", "help"})
	if slices.Max(scores) != scores[1] || scores[0] == 0 || scores[3] != 0 {
		t.Error(scores)
	}
}
