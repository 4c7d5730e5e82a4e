package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/gate"
	"plingside/host/internal/llm/chat"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

// stage is a counter page, a model that follows a script, and a person.
type stage struct {
	script func(turn int) chat.Message
	// result is how every invoke ends; one that is done counts up.
	result     protocol.Step
	answer     protocol.Answer
	showsError func(count int) bool

	count, invokes, asked int
	requests              []chat.Request
	entries               []protocol.Entry
	stored                json.RawMessage
}

func calling(name, arguments string) chat.Message {
	return chat.Message{Calls: []chat.Call{{ID: "c", Name: name, Arguments: arguments}}}
}

func upTo(calls int) func(int) chat.Message {
	return func(turn int) chat.Message {
		if turn >= calls {
			return chat.Message{Text: "See [r1] and [r9]."}
		}
		return calling("up", `{}`)
	}
}

func done(changes ...protocol.Change) protocol.Step {
	return protocol.Step{Status: protocol.StepDone, Intent: protocol.Intent{Effect: protocol.Write}, Changes: changes}
}

func (s *stage) run(t *testing.T, contextTokens int) error {
	return (&Agent{Pages: s, Model: chat.Opened{Model: s, ContextTokens: contextTokens}, Person: s}).Run(t.Context(), "Count")
}

func (s *stage) Observe(context.Context) ([]view.Page, error) {
	page := view.Page{Page: protocol.Page{Key: "p"}, Records: []protocol.PageRecord{{ID: "r1", Label: "One", Position: 1}}}
	page.Snapshot.Capabilities = []protocol.Capability{{ID: "up"}}
	page.Snapshot.Context = protocol.PageContext{RecordsTotal: 500, State: fmt.Appendf(nil, `{"count":%d}`, s.count)}
	if s.showsError != nil && s.showsError(s.count) {
		page.Snapshot.Context.Feedback = []protocol.Feedback{{Severity: "error", Message: "Too high."}}
	}
	return []view.Page{page}, nil
}

func (s *stage) Invoke(context.Context, gate.Call) (gate.Result, error) {
	if s.invokes++; s.result.Status == protocol.StepDone {
		s.count++
	}
	return gate.Result{Step: s.result}, nil
}

func (s *stage) Read(_ context.Context, _ string, wanted protocol.RecordQuery) (gate.Found, error) {
	return gate.Found{Records: []protocol.PageRecord{{ID: "r9", Label: wanted.Query}}, Total: 1}, nil
}

func (s *stage) Point(context.Context, string, protocol.BoundPoint) (string, error) { return "", nil }

func (s *stage) Reply(_ context.Context, request chat.Request, _ func(string)) (chat.Reply, error) {
	s.requests = append(s.requests, request)
	return chat.Reply{Message: s.script(len(s.requests) - 1)}, nil
}

func (s *stage) Show(entry *protocol.Entry) error { s.entries = append(s.entries, *entry); return nil }
func (s *stage) Recall(memory any) error          { jsontext.Read(s.stored, memory); return nil }
func (s *stage) Remember(memory any) error        { s.stored = jsontext.Of(memory); return nil }
func (s *stage) Spend(int, int)                   {}
func (s *stage) Ask(context.Context, protocol.Question) (protocol.Answer, error) {
	s.asked++
	return s.answer, nil
}

func (s *stage) Fill(context.Context, protocol.Question) (protocol.Object, error) { return nil, nil }

func TestThePersonIsAskedAtEachStepBudget(t *testing.T) {
	s := &stage{script: upTo(60), result: done(), answer: protocol.AnswerYes}
	if err := s.run(t, 0); err != nil || s.invokes != 60 || s.asked != 2 {
		t.Errorf("%v after %d steps and %d questions", err, s.invokes, s.asked)
	}
	s = &stage{script: upTo(60), result: done(), answer: protocol.AnswerNo}
	if err := s.run(t, 0); !problem.Is(err, "step_budget") || s.invokes != stepBudget {
		t.Errorf("%v after %d steps", err, s.invokes)
	}
}

func TestRepeatsAreHeldBackAndEndTheTask(t *testing.T) {
	row := &protocol.RecordRef{ID: "r1"}
	for name, c := range map[string]struct {
		result  protocol.Step
		invokes int
	}{
		"a flipped switch": {done(protocol.Change{Kind: protocol.ChangeUpdated, Record: row, To: []byte("true")}), 1},
		"a new row":        {done(protocol.Change{Kind: protocol.ChangeAdded, Record: row}), 1},
		"a refusal":        {protocol.Step{Status: protocol.StepRefused}, 1},
		"a failure":        {protocol.Step{Status: protocol.StepFailed}, 2},
	} {
		s := &stage{script: upTo(60), result: c.result}
		if err := s.run(t, 0); s.invokes != c.invokes || len(s.requests) > 6 {
			t.Errorf("%s: %v after %d invokes and %d requests", name, err, s.invokes, len(s.requests))
		}
	}
}

func TestEachRequestExtendsTheLastAcrossTasks(t *testing.T) {
	s := &stage{script: upTo(3), result: done()}
	for range 2 {
		if err := s.run(t, 100_000); err != nil {
			t.Fatal(err)
		}
	}
	for i, request := range s.requests[1:] {
		if last := s.requests[i]; !reflect.DeepEqual(request.Messages[:len(last.Messages)], last.Messages) || !reflect.DeepEqual(request.Tools, last.Tools) {
			t.Errorf("request %d does not extend the one before", i+1)
		}
	}
}

func TestCompactionKeepsTheRequestTheCurrentPageAndWholeSteps(t *testing.T) {
	const budget = 1200
	s := &stage{script: upTo(120), result: done(), answer: protocol.AnswerYes}
	if err := s.run(t, budget); err != nil {
		t.Fatal(err)
	}
	rewritten := 0
	for i, request := range s.requests {
		messages := request.Messages
		if estimate(request) > budget || !strings.HasSuffix(messages[0].Text, "Count") || len(messages)%2 != 1 ||
			!strings.Contains(messages[len(messages)-1].Text, fmt.Sprint("count=", i)) {
			t.Fatalf("request %d: %+v", i, messages)
		}
		if i > 0 && len(messages) <= len(s.requests[i-1].Messages) {
			rewritten++
		}
	}
	if rewritten == 0 || rewritten > 40 {
		t.Errorf("the prefix was rewritten %d times", rewritten)
	}
}

func TestRecordsThatWereReadCanBeCited(t *testing.T) {
	s := &stage{script: func(turn int) chat.Message {
		return []chat.Message{calling(view.ReadTool, `{"offset":-1}`), calling(view.ReadTool, `{"query":"Nine"}`), upTo(0)(0)}[turn]
	}}
	if err := s.run(t, 0); err != nil || s.entries[0].Step.Status != protocol.StepFailed {
		t.Fatalf("%v; %+v", err, s.entries)
	}
	want := []protocol.RecordRef{{Page: "p", ID: "r1", Label: "One"}, {Page: "p", ID: "r9", Label: "Nine"}}
	if got := s.entries[2].Citations; !reflect.DeepEqual(got, want) {
		t.Errorf("cited %+v", got)
	}
}

func TestARequestSaysWhatDayItIs(t *testing.T) {
	var m memory
	m.addRequest("Book it for tomorrow", view.View{{Key: "k", Text: "a line"}}, time.Date(2027, 3, 2, 23, 0, 0, 0, time.UTC))
	got := m.messages()[0]
	if got.Text != "Today is Tuesday 2027-03-02.\n<page>\na line\n</page>\nBook it for tomorrow" {
		t.Errorf("%+v", got)
	}
}

func TestAnErrorThatTheLastStepBroughtUpLeavesTheTaskUnfinished(t *testing.T) {
	for errorFrom, want := range map[int]bool{0: false, 1: false, 2: true} {
		s := &stage{script: upTo(2), result: done(), showsError: func(count int) bool { return count >= errorFrom }}
		if err := s.run(t, 0); err != nil || s.entries[len(s.entries)-1].Unfinished != want {
			t.Errorf("shown from step %d: %+v, %v", errorFrom, s.entries, err)
		}
	}
}
