package agent

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"plingside/host/internal/gate"
	"plingside/host/internal/llm/chat"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

// tabs is a stage whose pages a test changes, and which notes where each call went.
type tabs struct {
	*stage
	open    []protocol.Page
	reached []string
	failure error
}

func inTab(tab int, key string) protocol.Page {
	return protocol.Page{Key: key, Tab: tab, Top: true, Origin: "https://shop.example"}
}

func (s *tabs) Observe(context.Context) (pages []view.Page, _ error) {
	for _, page := range s.open {
		pages = append(pages, view.Page{Page: page, Snapshot: protocol.Snapshot{Capabilities: []protocol.Capability{{ID: "pay"}}}})
	}
	return pages, nil
}

func (s *tabs) Invoke(_ context.Context, call gate.Call) (gate.Result, error) {
	s.reached = append(s.reached, call.Page+" "+call.Capability)
	return gate.Result{Step: s.result, MayHaveRun: true}, s.failure
}

// task makes each call in a reply of its own, with the pages that are open after the first.
func (s *tabs) task(t *testing.T, then []protocol.Page, names ...string) error {
	start := len(s.requests)
	s.script = func(turn int) chat.Message {
		if s.open = then; turn-start < len(names) {
			return calling(names[turn-start], `{"turn":"`+strings.Repeat("i", turn)+`"}`)
		}
		return chat.Message{Text: "Ended."}
	}
	return (&Agent{Pages: s, Model: chat.Opened{Model: s}, Person: s}).Run(t.Context(), "Pay")
}

func TestANameNeverPassesToAnotherTab(t *testing.T) {
	a, b, elsewhere := inTab(1, "a"), inTab(2, "b"), inTab(1, "c")
	elsewhere.Origin = "https://other.example"
	frame := func(key string) protocol.Page { return protocol.Page{Key: key, Tab: 1, Origin: a.Origin} }
	type pages = []protocol.Page
	for name, c := range map[string]struct {
		first, then pages
		calls       string
		want        []string
	}{
		"a tab closes":           {pages{a, b}, pages{b}, "pay pay page2_pay", []string{"a pay", "b pay"}},
		"names never offered":    {pages{a, b}, pages{b}, "refund refund void page2_void", []string{"a refund", "b void"}},
		"a row's spelling":       {pages{a}, pages{b}, "pay pay@t1", []string{"a pay"}},
		"a name that once ran":   {pages{a}, pages{b}, "refund refund", []string{"a refund"}},
		"the tabs change places": {pages{a, b}, pages{b, a}, "pay pay page2_pay", []string{"a pay", "a pay", "b pay"}},
		"the tab navigates":      {pages{a, b}, pages{inTab(1, "a2"), b}, "pay pay", []string{"a pay", "a2 pay"}},
		"to another site":        {pages{a}, pages{elsewhere}, "pay pay page2_pay", []string{"a pay", "c pay"}},
		"a frame goes":           {pages{frame("f"), frame("g")}, pages{frame("g")}, "pay pay", []string{"f pay"}},
		"twin frames reload":     {pages{frame("f"), frame("g")}, pages{frame("g2"), frame("f2")}, "pay pay", []string{"f pay"}},
	} {
		s := &tabs{stage: &stage{result: done()}, open: c.first}
		if err := s.task(t, c.then, strings.Fields(c.calls)...); err != nil || !slices.Equal(s.reached, c.want) {
			t.Errorf("%s: reached %q, %v", name, s.reached, err)
		}
	}
}

func TestANameKeepsItsTabInLaterTasks(t *testing.T) {
	s := &tabs{stage: &stage{result: done()}}
	for _, page := range []protocol.Page{inTab(1, "a"), inTab(2, "b"), inTab(1, "a2")} {
		s.open = []protocol.Page{page}
		if err := s.task(t, s.open, "pay", "page2_pay"); err != nil {
			t.Fatal(err)
		}
	}
	if !slices.Equal(s.reached, []string{"a pay", "b pay", "a2 pay"}) || !strings.Contains(string(s.stored), "its tab was closed") {
		t.Errorf("reached %q", s.reached)
	}
}

func TestAStepThatCouldNotBeRecordedIsRememberedAsItEnded(t *testing.T) {
	s := &tabs{stage: &stage{result: done()}, open: []protocol.Page{inTab(1, "a")}, failure: errors.New("damaged")}
	if err := s.task(t, s.open, "pay"); !errors.Is(err, s.failure) || !strings.Contains(string(s.stored), "Done.") {
		t.Errorf("%v; %s", err, s.stored)
	}
}

func TestAReplyGoesOnAfterAStepThatOpenedADialog(t *testing.T) {
	s := &stage{result: protocol.Step{Status: protocol.StepOpened}, script: func(turn int) chat.Message {
		return []chat.Message{{Calls: []chat.Call{{Name: "up", Arguments: `{}`}, {Name: "confirm", Arguments: `{}`}}}, {Text: "Ended."}}[turn]
	}}
	if err := s.run(t, 0); err != nil || s.invokes != 2 {
		t.Errorf("%v after %d invokes", err, s.invokes)
	}
}
