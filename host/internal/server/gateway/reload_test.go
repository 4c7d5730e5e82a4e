package gateway

import (
	"slices"
	"strings"
	"testing"

	"plingside/protocol"
)

const orders = `{"ok":true,"result":{"capabilities":[
	{"id":"remove","description":"Delete an order","effect":"destructive","record":{}},
	{"id":"refund","description":"Refund the order","effect":"destructive"}],
	"context":{"state":{"amount":5},"recordIds":["o1"],"records":[{"id":"o1","label":"Order 1","fields":{"total":10}}]}}}`

// reloaded is the next document of the orders, with pairs of texts replaced.
func reloaded(changes ...string) *visitor {
	return &visitor{keys: []string{"next"}, snapshot: strings.NewReplacer(changes...).Replace(orders)}
}

func TestAnApprovalAfterAReloadCoversOnlyWhatWasShown(t *testing.T) {
	p := newRig(t).start()
	typed := func(v *visitor) {
		go func() {
			_, _ = try(v, protocol.ActionRun, protocol.ActionParams{ConversationRef: ref("c"), Page: "page", Capability: "remove", Input: []byte(`{"record":"o1"}`)})
		}()
	}
	byModel := func(v *visitor) { v.begin("c", "please refund!") }
	for name, c := range map[string]struct {
		begin       func(*visitor)
		keys        []string
		next        *visitor
		asks, sends int
	}{
		"a typed action":  {begin: typed, next: reloaded(), sends: 1},
		"a model's call":  {begin: byModel, next: reloaded(), sends: 1},
		"other fields":    {begin: typed, next: reloaded(`"total":10`, `"total":99`), asks: 1, sends: 1},
		"another state":   {begin: byModel, next: reloaded(`"amount":5`, `"amount":0`), asks: 1, sends: 1},
		"another label":   {begin: typed, next: reloaded("Order 1", "Rent")},
		"another effect":  {begin: typed, next: reloaded("destructive", "write")},
		"no such row":     {begin: typed, next: reloaded("o1", "o2")},
		"another address": {begin: typed, next: &visitor{keys: []string{"next"}, snapshot: orders, url: shop + "/?customer=2"}},
		"two runtimes":    {begin: typed, keys: []string{"page", "twin"}, next: reloaded()},
	} {
		first := p.visitAs(&visitor{keys: c.keys, snapshot: orders}, name)
		c.begin(first)
		question := first.await(protocol.EntryQuestion)
		_ = first.Close()

		v := p.visitAs(c.next, name)
		v.approve("c", question)
		for range c.asks {
			for question.Question.Answer = protocol.AnswerYes; question.Question.Answer != ""; {
				question = v.await(protocol.EntryQuestion)
			}
			if len(v.invoked) > 0 {
				t.Errorf("%s: it was sent before the second yes", name)
			}
			v.approve("c", question)
		}
		summary := v.await(protocol.EntrySummary).Summary
		if len(first.invoked) > 0 || len(v.invoked) != c.sends || (summary.Outcome == protocol.OutcomeDone) != (c.sends > 0) {
			t.Errorf("%s: sent %d times, %+v", name, len(v.invoked), summary)
		}
	}
	if !slices.Contains(p.audited(), "a typed action "+shop+" remove completed") {
		t.Error(p.audited())
	}
}
