package gate

import (
	"testing"

	"plingside/protocol"
)

func TestOnlyThePersonsOwnYesCoversADoubtedWrite(t *testing.T) {
	for _, call := range []Call{{Guessed: []string{"who"}}, {Many: 3}, {Rows: 2}, {Unsure: true}} {
		for answer, invokes := range map[protocol.Answer]int{protocol.AnswerYes: 1, protocol.AnswerAdvance: 0, protocol.AnswerNo: 0} {
			f := newFixture(t, `{"id":"book","approval":"ask"}`)
			f.must(f.gate.Permissions.AllowAlways(origin, "book"))
			f.answer = func() protocol.Answer { return answer }
			call.Page, call.Capability = "p", "book"
			result, err := f.guard().Invoke(t.Context(), call)
			if err != nil || len(f.invokes()) != invokes || result.Answer != answer || len(f.questions) != 1 || f.questions[0].OfferAlways {
				t.Errorf("%+v, %s: %+v after %+v, %v", call, answer, result.Step, f.questions, err)
			}
		}
	}
}

func TestAModelsSlipsAreMendedBeforeThePersonIsAsked(t *testing.T) {
	call := Call{Page: "p", Capability: "set", Input: []byte(`{"record":"t1","count":"3","note":null}`)}
	for caller, mended := range map[protocol.Caller]bool{protocol.CallerMCP: true, protocol.CallerAgent: true, protocol.CallerAction: false} {
		f := newFixture(t, `{"id":"set","approval":"always","record":{},"inputSchema":{"properties":{"count":{"type":"integer"},"note":{"type":"string"}}}}`)
		result, err := f.gate.Open(caller, f).Invoke(t.Context(), call)
		f.must(err)
		if !mended && result.Step.Code != codeInvalidArgs ||
			mended && (string(f.questions[0].Input) != `{"count":3}` || string(f.invokes()[0].Request.Input) != `{"count":3,"record":"t1"}`) {
			t.Errorf("%s: %+v", caller, result.Step)
		}
	}
}
