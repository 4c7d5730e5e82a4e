package server

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

func TestABadCallNeverReachesThePageAndTheModelIsToldWhy(t *testing.T) {
	r := newRig(t)
	e := r.start().open(shop + "/")
	outcome, _ := e.ask(in("c", 1), "Do your worst",
		`delete_everything{} & ship{"record":"o1"}`, `refund{"record":"o99"}`, `ship{"id":"o1"}`, `note{"text":7}`, `note{broken`, "All done!")
	told := regexp.MustCompile(`offers no action .{0,3}delete_everything.{0,3} It offers: note.*Not run, because an earlier call.*no record with the id .{0,3}o99` +
		`.*give the row's id.*INVALID_ARGS.*text.{0,3} type should be string.*must be one JSON object`)
	if outcome != protocol.OutcomeIncomplete || e.ran() != "" || !told.MatchString(r.lastRequest()) {
		t.Errorf("%s after %q: %s", outcome, e.ran(), r.lastRequest())
	}
}

func TestNothingIsReadOrSentUntilTheSiteIsAllowed(t *testing.T) {
	r := newRig(t)
	e := r.start().open(shop + "/")
	e.answer = func(protocol.Question) protocol.Answer { return protocol.AnswerNo }
	if e.ask(in("c", 1), "Ship it", "Shipped."); e.described > 0 || len(r.model.Requests()) > 0 {
		t.Errorf("%d describes, and %q to the model", e.described, r.model.Requests())
	}
}

func TestThePersonsOwnNoStopsATaskAndIsNoFailure(t *testing.T) {
	for _, refused := range []protocol.QuestionKind{protocol.AskSite, protocol.AskContinue} {
		r := newRig(t)
		e := r.start().open(shop + "/")
		e.answer = func(question protocol.Question) protocol.Answer {
			if question.Kind == refused {
				return protocol.AnswerNo
			}
			return protocol.AnswerYes
		}
		for i := range 26 {
			r.model.Will(fmt.Sprintf(`note{"text":"%d"}`, i))
		}
		if outcome, _ := e.ask(in("c", 1), "Count"); outcome != protocol.OutcomeStopped {
			t.Errorf("a no to %s: %s", refused, outcome)
		}
	}
}

func TestTwoTabsOfOneSiteAreToldApart(t *testing.T) {
	r := newRig(t)
	e := r.start().open(shop+"/a", shop+"/b")
	citedIn := func(entries []protocol.Entry) (pages []string) {
		for _, record := range last(entries, protocol.EntryAnswer).Citations {
			pages = append(pages, strings.TrimPrefix(record.Page, shop)+" "+record.CitedAs)
		}
		return pages
	}
	for answer, want := range map[string]string{
		"Both [page1:o1] and [page2:o1].":  "[/a page1:o1 /b page2:o1]",
		"It is [o1].":                      "[]",
		"Order at " + shop + "/a is [o1].": "[/a ]",
	} {
		if _, entries := e.ask(in(answer, 1, 2), "Which?", answer); fmt.Sprint(citedIn(entries)) != want {
			t.Errorf("%s cites %q", answer, citedIn(entries))
		}
	}
	if !strings.Contains(r.lastRequest(), "[page2:id]") {
		t.Error("the model is not told how to cite")
	}
	_, entries := e.ask(in("c", 1, 2), "Refund the second", `page2_refund{"record":"o1"}`, "I refunded [o1].")
	if question, step := last(entries, protocol.EntryQuestion).Question, last(entries, protocol.EntryStep).Step; question.Tab != 2 || step.Tab != 2 || fmt.Sprint(citedIn(entries)) != "[/b ]" {
		t.Errorf("asked for tab %d, ran in %d, cites %q", question.Tab, step.Tab, citedIn(entries))
	}
	for tab, want := range map[int]int{1: 0, 2: 1} {
		if calls := call(e, protocol.InspectCalls, protocol.TabRef{Tab: tab}); len(calls) != want {
			t.Errorf("the inspector of tab %d gets %+v", tab, calls)
		}
	}
}

func TestAStepThatLosesItsBrowserIsUnknownInPlainWords(t *testing.T) {
	r := newRig(t)
	e := r.start().open(shop + "/")
	e.onInvoke = func(context.Context) { e.conn.Close() }
	r.model.Will(`ship{"record":"o1"}`)
	_, _ = try(e, protocol.TaskRun, protocol.TaskParams{TabsParams: in("c", 1), Text: "Ship it"})
	e.quit()
	entries := call(r.start(), protocol.ConversationGet, in("c").ConversationRef).Entries
	step, shown := last(entries, protocol.EntryStep).Step, last(entries, protocol.EntryProblem).Problem
	if step.Status != protocol.StepUnknown || strings.Contains(step.Message, "rpc") || shown != nil && !strings.Contains(shown.Hint, "Check the page") {
		t.Errorf("%+v, %+v", step, shown)
	}
}

func TestATestThatHangsCanBeCancelled(t *testing.T) {
	reached := make(chan struct{}, 10)
	silent := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		_, _ = io.Copy(io.Discard, request.Body)
		reached <- struct{}{}
		<-request.Context().Done()
	}))
	defer silent.Close()
	e := newRig(t).start()
	go func() {
		<-reached
		_, _ = try(e, protocol.ModelCancelTest, none)
	}()
	if _, err := try(e, protocol.ModelTest, protocol.ModelChoice{Provider: "gateway", BaseURL: silent.URL + "/v1", Model: "m"}); !problem.Is(err, protocol.CodeCancelled) {
		t.Error(err)
	}
}

func TestAnyOddAnswerFromAnAddressWithNoVersionGetsAHint(t *testing.T) {
	e := newRig(t).start()
	for status, body := range map[int]string{200: `{"error":"Unexpected endpoint or method."}`, 400: "", 403: "Forbidden", 404: "", 405: "<html>", 501: ""} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(status)
			fmt.Fprint(w, body)
		}))
		for path, isHinted := range map[string]bool{"": true, "/api": true, "/v1": false} {
			_, err := try(e, protocol.ModelTest, protocol.ModelChoice{Provider: "gateway", BaseURL: server.URL + path, Model: "m"})
			if hint := problem.From(err).Hint; strings.Contains(hint, "try "+server.URL+path+"/v1") != isHinted {
				t.Errorf("HTTP %d at %q: %v %s", status, path, err, hint)
			}
		}
		server.Close()
	}
}
