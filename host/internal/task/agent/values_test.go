package agent

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/gate"
	"plingside/host/internal/llm/chat"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

// clinic is a page that books visits, behind a gate that asks whenever the agent has a doubt.
type clinic struct {
	stage
	model        chat.Opened
	capabilities []protocol.Capability
	filled       string

	calls []gate.Call
	forms []protocol.Question
}

func newClinic(small bool, replies ...chat.Message) *clinic {
	c := &clinic{model: chat.Opened{Small: small}, stage: stage{answer: protocol.AnswerYes}}
	jsontext.Read([]byte(`[{"id":"book","effect":"write","inputSchema":{"type":"object","required":["who"],"properties":{
		"who":{"type":"string"},"when":{"type":"string"},"fee":{"type":"number"},"paid":{"type":"boolean"},"room":{"enum":["east","west"]},
		"tags":{"type":"array","items":{"type":"string"}}}}},
		{"id":"rename","effect":"write","record":{"param":"record"},"inputSchema":{"properties":{"to":{"type":"string"}}}},
		{"id":"look","effect":"read","inputSchema":{"properties":{"for":{"type":"string"}}}}]`), &c.capabilities)
	c.will(replies...)
	return c
}

func (c *clinic) will(replies ...chat.Message) {
	c.requests = nil
	c.script = func(turn int) chat.Message {
		return append(replies, chat.Message{Text: "Done."})[min(turn, len(replies))]
	}
}

func (c *clinic) agent() *Agent {
	model := c.model
	if model.Model == nil {
		model.Model = c
	}
	return &Agent{Pages: c, Model: model, Person: c}
}

func (c *clinic) ask(t *testing.T, request string) {
	t.Helper()
	if err := c.agent().Run(t.Context(), request); err != nil {
		t.Fatal(err)
	}
}

func (c *clinic) told() string {
	messages := c.requests[len(c.requests)-1].Messages
	return messages[len(messages)-1].Text
}

func (c *clinic) Observe(context.Context) ([]view.Page, error) {
	page := view.Page{Page: protocol.Page{Key: "p"}, Records: []protocol.PageRecord{{ID: "d7", Label: "Dr Okafor", Position: 1}}}
	page.Snapshot = protocol.Snapshot{Capabilities: c.capabilities, Context: protocol.PageContext{RecordsTotal: 1}}
	return []view.Page{page}, nil
}

func (c *clinic) Invoke(_ context.Context, call gate.Call) (gate.Result, error) {
	c.calls = append(c.calls, call)
	result := gate.Result{Step: done()}
	if call.Capability == "look" {
		result.Step.Effect, result.Step.Data = protocol.Read, []byte(`"Free:\nThursday"`)
	}
	if call.Many > 0 || len(call.Guessed) > 0 {
		if c.asked, result.Answer = c.asked+1, c.answer; c.answer != protocol.AnswerYes {
			result.Step.Status, result.Step.Message = protocol.StepRefused, string(call.Input)
		}
	}
	return result, nil
}

func (c *clinic) Fill(_ context.Context, question protocol.Question) (protocol.Object, error) {
	if c.forms = append(c.forms, question); c.filled == "" {
		return nil, nil
	}
	return protocol.Object(c.filled), nil
}

func TestAMissingValueIsAskedForAndThenCountsAsGiven(t *testing.T) {
	for _, arguments := range []string{`{"fee":"5","when":null}`, `{"fee":5,"who":" ","when":""}`} {
		c := newClinic(true, calling("book", arguments))
		c.filled = `{"who":"Ada Byron","fee":5}`
		c.ask(t, "Book a visit")
		if form := c.forms[0]; string(form.Input) != `{"fee":5}` || fmt.Sprint(form.Form.Missing, form.Guessed) != "[who] [fee]" {
			t.Errorf("%s: %+v", arguments, form)
		}
		if string(c.calls[0].Input) != c.filled || !strings.Contains(c.told(), c.filled) {
			t.Errorf("sent %s, and told %s", c.calls[0].Input, c.told())
		}
		c.will(calling("rename", `{"record":"d7","to":"Byron"}`))
		if c.ask(t, "Rename the doctor after her"); c.asked > 0 {
			t.Errorf("the person's own value was doubted: %+v", c.calls)
		}
	}
}

func TestACancelledFormEndsTheTaskAndRunsNothing(t *testing.T) {
	c := newClinic(false, chat.Message{Calls: slices.Concat(calling("rename", `{"to":"x"}`).Calls, calling("book", `{"who":"x"}`).Calls)})
	c.ask(t, "Rename")
	if step := c.entries[0].Step; len(c.calls) > 0 || len(c.requests) != 1 || step.Status != protocol.StepRefused || !strings.Contains(step.Message, "record") {
		t.Errorf("%+v after %+v", step, c.calls)
	}
	if stored := string(c.stored); !strings.Contains(stored, "No value was given") || !strings.Contains(stored, "Not run") {
		t.Errorf("remembered %s", stored)
	}
}

func TestASlipIsLeftForTheModelToMend(t *testing.T) {
	for _, arguments := range []string{`{"name":"Ada"}`, `{broken`, `{"who":""}`} {
		c := newClinic(false, calling("book", arguments))
		if c.ask(t, "Book Ada"); len(c.forms) > 0 || string(c.calls[0].Input) != arguments {
			t.Errorf("%s: %+v", arguments, c.forms)
		}
	}
}

func TestASmallModelsValuesMustComeFromSomebody(t *testing.T) {
	const request = "Book José for $1,200.50 or 3.400,5 € on 5.3.2027 at 10, 给猫买粮"
	for fields, want := range map[string]string{
		`"fee":1200.5`: "", `"fee":3400.5`: "", `"when":"2027-03-05 10:00"`: "", `"when":"Thursday"`: "", `"tags":["Okafor","猫","买粮"]`: "",
		`"room":"west","paid":true`: "",
		`"fee":200`:                 "fee", `"fee":7`: "fee", `"when":"2027-03-07"`: "when", `"tags":["jose","urgent","new"]`: "tags",
		`"when":"Friday","room":"north"`: "when room",
	} {
		c := newClinic(true, calling("look", `{"for":"anything"}`), calling("book", `{"who":"jose",`+fields+`}`))
		if c.ask(t, request); strings.Join(c.calls[1].Guessed, " ") != want || c.calls[0].Guessed != nil {
			t.Errorf("%s: guessed %q", fields, c.calls[1].Guessed)
		}
	}
	large := newClinic(false, calling("book", `{"who":"Nobody"}`))
	if large.ask(t, request); large.asked > 0 {
		t.Error("a large model was doubted")
	}
}

func TestARefusalThatQuotesAGuessDoesNotMakeItGiven(t *testing.T) {
	c := newClinic(true, calling("book", `{"who":"Smith"}`), calling("book", `{"who":"Smith","paid":true}`))
	c.answer = protocol.AnswerNo
	if c.ask(t, "Book a visit"); c.asked != 2 {
		t.Errorf("%+v", c.calls)
	}
}

func TestOneWriteWithEverNewValuesIsPutToThePersonOnce(t *testing.T) {
	for name, want := range map[string]struct {
		tool, input, request string
		answer               protocol.Answer
		calls, asked         int
	}{
		"a no":             {"book", `{"who":"Ada","when":"%d:30"}`, "Book Ada", protocol.AnswerNo, 4, 1},
		"a yes in advance": {"book", `{"who":"Ada","when":"%d:30"}`, "Book Ada", protocol.AnswerAdvance, 4, 1},
		"a yes":            {"book", `{"who":"Ada","when":"%d:30"}`, "Book Ada", protocol.AnswerYes, 8, 1},
		"listed values":    {"book", `{"who":"Ada","fee":%d,"room":"east"}`, "Book Ada at 1, 2, 3, 4, 5, 6, 7 and 8", protocol.AnswerNo, 8, 0},
		"other rows":       {"rename", `{"record":"d%d","to":"Away"}`, "Rename all", protocol.AnswerNo, 8, 0},
		"reads":            {"look", `{"for":"%d"}`, "Look", protocol.AnswerNo, 8, 0},
	} {
		var apart []chat.Message
		var together chat.Message
		for i := range 8 {
			apart = append(apart, calling(want.tool, fmt.Sprintf(want.input, i+1)))
			together.Calls = append(together.Calls, apart[i].Calls...)
		}
		for _, replies := range [][]chat.Message{apart, {together}} {
			c := newClinic(false, replies...)
			c.answer = want.answer
			if c.ask(t, want.request); len(c.calls) != want.calls || c.asked != want.asked {
				t.Errorf("%s in %d replies: %d calls, %d questions", name, len(replies), len(c.calls), c.asked)
			}
		}
	}
}
