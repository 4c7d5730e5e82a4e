package gateway

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

func TestEveryMethodWithAnotherVisitorsIds(t *testing.T) {
	p := newRig(t).start()
	owner := p.visit("owner")
	owner.begin("c", "Private words: please refund!")
	question := owner.await(protocol.EntryQuestion)
	call(owner, protocol.GatewayShare, none)

	// "local" is what the extension's own rows go by.
	for _, name := range []string{"stranger", "local"} {
		other := p.visit(name)
		if ready := <-other.ready; ready.Resumed {
			t.Error("another visitor's tab was resumed")
		}
		params := fmt.Sprintf(`{"conversation":"c","seq":%d,"answer":"yes","tabs":[1],"tab":1,"page":"page","capability":"note","text":"Hello","format":"csv","origin":%q,"detail":{}}`, question.Seq, shop)
		var known []string
		for _, method := range slices.Sorted(maps.Keys(protocol.Signatures())) {
			_, err := try(other, protocol.Method[json.RawMessage, json.RawMessage](method), json.RawMessage(params))
			if !problem.Is(err, "unknown_method") {
				known = append(known, method)
			}
		}
		want := "action/run browser/pages conversation/delete conversation/get conversation/list gateway/share gateway/unshare host/hello job/report job/resume " +
			"page/describe page/highlight page/list page/point question/answer table/export task/list task/run task/setTabs task/stop"
		if strings.Join(known, " ") != want {
			t.Errorf("a visitor can call %v", known)
		}
		if heard := other.heard.String(); strings.Contains(heard, "Private") || strings.Contains(heard, p.home) {
			t.Errorf("%s heard %s", name, heard)
		}
	}

	if len(owner.invoked) > 0 || strings.Contains(owner.heard.String(), "Hello") {
		t.Errorf("the owner's page was reached: %s", owner.heard.String())
	}
	owner.approve("c", question)
	if summary := owner.await(protocol.EntrySummary).Summary; summary.Outcome != protocol.OutcomeDone || <-owner.invoked != "refund" {
		t.Errorf("%+v", summary)
	}
}

func TestAFailingModelIsToldOfWithNoKeyOrAddress(t *testing.T) {
	p := newRig(t).start()
	v := p.visit("a")
	summary, _ := v.ask("c", "please fail!")
	call(v, protocol.ConversationGet, ref("c"))
	heard, logged := v.heard.String(), p.log.String()
	if summary.Outcome != protocol.OutcomeFailed || !strings.Contains(heard, "model is not answering") || !strings.Contains(logged, "refused the key") {
		t.Error(heard, logged)
	}
	if strings.Contains(heard+logged, modelKey) || strings.Contains(heard, "127.0.0.1") || strings.Contains(logged, "please") {
		t.Error(heard, logged)
	}
}

func TestThePolicyAndTheAuditLogGoByTheHandshake(t *testing.T) {
	r := newRig(t)
	path := filepath.Join(r.home, "rules.json")
	r.must(os.WriteFile(path, []byte(`{"blockedCapabilities":["refund"],"allowMcp":false}`), 0o600))
	t.Setenv("PLINGSIDE_THROWAWAY_POLICY", path)
	v := r.start().visit("user-7")
	for _, text := range []string{"please note!", "please refund!"} {
		_, err := v.ask("c", text)
		r.must(err)
	}
	if got := r.audited(); !slices.Equal(got, []string{"user-7 " + shop + " note completed", "user-7 " + shop + " refund denied"}) {
		t.Error(got)
	}
	if _, err := try(v, protocol.GatewayShare, none); !problem.Is(err, "policy_refused") || (<-v.ready).MayShare {
		t.Error(err)
	}
	r.must(os.WriteFile(path, []byte(`{`), 0o600))
	if _, err := v.ask("c", "please note!"); err == nil || len(v.invoked) != 1 || strings.Contains(v.heard.String(), "rules.json") {
		t.Error(err, v.heard.String())
	}
}

func TestAVisitorIsNeverOfferedAlways(t *testing.T) {
	v := newRig(t).start().visit("a")
	v.begin("c", "please mail!")
	if v.await(protocol.EntryQuestion).Question.OfferAlways {
		t.Error("it was offered")
	}
}

func limitOf(t *testing.T, err error, words string, hasEnd bool) {
	t.Helper()
	if !problem.Is(err, protocol.CodeLimit) {
		t.Fatalf("%v, and not %q", err, words)
	}
	if told := problem.From(err); !strings.Contains(told.Message, words) || told.Hint == "" || hasEnd != (told.Until > time.Now().UnixMilli()-1000) {
		t.Errorf("%+v", told)
	}
}

func TestEachLimitSaysWhatAndUntilWhen(t *testing.T) {
	t.Run("message", func(t *testing.T) {
		v := newRig(t).start().visit("a")
		_, err := v.ask("c", strings.Repeat("长", 4001))
		limitOf(t, err, "4000 characters", false)
		_, _ = v.ask("c", strings.Repeat("a", 2<<20))
		<-v.conn.Done()
	})
	t.Run("requests", func(t *testing.T) {
		p := newRig(t).start(func(o *Options) { o.SignedIn.RequestsAMinute = 2 })
		var err error
		// A new minute may begin meanwhile.
		for i := 0; i < 5 && err == nil; i++ {
			_, err = p.visit("a").ask("c", "Hello")
		}
		limitOf(t, err, "in one minute", true)
		_, err = p.visit("b").ask("c", "Hello")
		p.must(err)
	})
	t.Run("calls", func(t *testing.T) {
		v := newRig(t).start().visit("a")
		var err error
		for i := 0; i < 1000 && err == nil; i++ {
			_, err = try(v, protocol.TaskList, none)
		}
		limitOf(t, err, "too often", false)
	})
	t.Run("tasks", func(t *testing.T) {
		v := newRig(t).start(func(o *Options) { o.SignedIn.Tasks = 1 }).visit("a")
		v.begin("first", "please refund!")
		v.await(protocol.EntryQuestion)
		_, err := v.ask("second", "Hello")
		limitOf(t, err, "at one time", false)
		call(v, protocol.TaskStop, ref("first"))
		v.await(protocol.EntrySummary)
		_, err = v.ask("second", "Hello")
		v.must(err)
	})
	t.Run("tokens", func(t *testing.T) {
		p := newRig(t).start(func(o *Options) { o.SignedIn.DailyTokens, o.TotalTokens = 100, 200 })
		v := p.visit("a")
		v.begin("c", "please note!")
		limitOf(t, v.await(protocol.EntryProblem).Problem, "your 100 tokens", true)
		_, err := p.visit("b").ask("c", "Hello")
		p.must(err)
		_, err = p.visit("c").ask("c", "Hello")
		limitOf(t, err, "site's assistant has used", true)
		// An action that the visitor chooses needs no model.
		call(v, protocol.ActionRun, protocol.ActionParams{ConversationRef: ref("other"), Page: "page", Capability: "note"})

		metrics := httptest.NewRecorder()
		p.Metrics().ServeHTTP(metrics, httptest.NewRequest(http.MethodGet, "/metrics", nil))
		for _, line := range []string{`plingside_refusals_total{reason="total_tokens"} 1`, `plingside_tokens_total{direction="input"} 180`, "plingside_sockets 3"} {
			if !strings.Contains(metrics.Body.String(), line) {
				t.Error("no " + line)
			}
		}
	})
}

func TestAnonymousVisitorsAreApartAndShareTheirAddressLimits(t *testing.T) {
	p := newRig(t).start(func(o *Options) { o.AllowsAnonymous, o.Proxies, o.Anonymous.DailyTokens = true, 1, 100 })
	from := func(name, forwarded string) *visitor {
		return p.connect(&visitor{}, http.Header{"X-Forwarded-For": {forwarded}}, "tab.1", "anonymous."+strings.Repeat(name, 32))
	}
	_, err := from("a", "2001:db8::1").ask("c", "Hello")
	p.must(err)
	neighbour := from("b", "192.0.2.9, 2001:db8::2")
	_, err = neighbour.ask("c", "Hello")
	limitOf(t, err, "100 tokens", true)
	if own, others := call(from("a", "192.0.2.1"), protocol.ConversationList, protocol.SearchParams{}), call(neighbour, protocol.ConversationList, protocol.SearchParams{}); len(own) != 1 || len(others) != 0 {
		t.Errorf("%s %s", jsontext.Of(own), jsontext.Of(others))
	}
	_, err = from("c", "192.0.2.2").ask("c", "Hello")
	p.must(err)
}

func TestOldConversationsExpire(t *testing.T) {
	v := newRig(t).start(func(o *Options) { o.Retention = 300 * time.Millisecond }).visit("a")
	_, err := v.ask("c", "Hello")
	v.must(err)
	v.eventually("it is gone", func() bool { return len(call(v, protocol.ConversationList, protocol.SearchParams{})) == 0 })
}

func TestThereIsNoOtherRoute(t *testing.T) {
	p := newRig(t).start()
	for path, want := range map[string]int{"/healthz": 200, "/readyz": 200, "/": 404, "/metrics": 404, "/v1/chat/completions": 404, "/mcp": 401} {
		if got := p.status(path); got != want {
			t.Errorf("%s: %d", path, got)
		}
	}
}
