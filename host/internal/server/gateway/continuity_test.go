package gateway

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/store/postgrestest"
	"plingside/protocol"
)

// goesOn cuts a tab's socket at a question and then in the middle of a write, and has it come back to each replica in turn.
func goesOn(t *testing.T, first, second *replica) {
	v := first.visit("reloads")
	v.begin("c", "please refund!")
	question := v.await(protocol.EntryQuestion)
	_ = v.Close()

	v = second.visitAs(&visitor{hold: true}, "reloads")
	if !(<-v.ready).Resumed || !call(v, protocol.ConversationGet, ref("c")).Running {
		t.Fatal("the task did not outlast its socket")
	}
	v.approve("c", question)
	<-v.invoked
	_ = v.Close()

	v = first.visit("reloads")
	if summary := v.await(protocol.EntrySummary).Summary; summary.Outcome != protocol.OutcomeDone || len(v.invoked) > 0 {
		t.Errorf("%+v, and sent %d times more", summary, len(v.invoked))
	}
	if !slices.Contains(first.audited(), "reloads "+shop+" refund completed") {
		t.Error(first.audited())
	}
}

type bearer string

func (b bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r.Header.Set("Authorization", "Bearer "+string(b))
	return http.DefaultTransport.RoundTrip(r)
}

func (p *replica) agent(token string) (*sdk.ClientSession, error) {
	transport := &sdk.StreamableClientTransport{Endpoint: p.url + "/mcp", HTTPClient: &http.Client{Transport: bearer(token)}, MaxRetries: -1}
	return sdk.NewClient(&sdk.Implementation{Name: "Outside"}, nil).Connect(p.t.Context(), transport, nil)
}

// shares has an agent at one replica operate a tab at the other.
func shares(t *testing.T, tabs, agents *replica) {
	v := tabs.visit("shares")
	sibling := tabs.connect(&visitor{}, http.Header{}, "tab.2", "token."+signed(claimsOf("shares", time.Hour)))
	earlier := call(v, protocol.GatewayShare, none)
	agent, err := agents.agent(call(v, protocol.GatewayShare, none).Token)
	v.must(err)
	defer agent.Close()
	tools, err := agent.ListTools(t.Context(), nil)
	if v.must(err); !slices.ContainsFunc(tools.Tools, func(tool *sdk.Tool) bool { return tool.Name == "refund" }) {
		t.Fatalf("%s", jsontext.Of(tools))
	}
	ended := make(chan string)
	go func() {
		result, err := agent.CallTool(t.Context(), &sdk.CallToolParams{Name: "refund"})
		ended <- string(jsontext.Of([]any{result, err}))
	}()
	for state := range v.sharing {
		if at := slices.IndexFunc(state.Clients, func(c protocol.Client) bool { return c.Waiting != nil }); at >= 0 {
			if client := state.Clients[at]; client.Name != "Outside" || len(v.invoked) > 0 || state.Program != "" {
				t.Errorf("%+v", state)
			}
			v.approve(state.Clients[at].Conversation, *state.Clients[at].Waiting)
			break
		}
	}
	if told := <-ended; !strings.Contains(told, "Done.") || len(v.invoked) != 1 || len(sibling.invoked)+len(sibling.sharing) > 0 {
		t.Error(told)
	}
	_, stale := agents.agent(earlier.Token)
	call(v, protocol.GatewayUnshare, none)
	if _, revoked := agent.CallTool(t.Context(), &sdk.CallToolParams{Name: "note"}); stale == nil || revoked == nil || len(v.invoked) != 1 {
		t.Error(stale, revoked)
	}
}

func TestOneReplica(t *testing.T) {
	p := newRig(t).start()
	goesOn(t, p, p)
	shares(t, p, p)
}

func TestAShareRunsOut(t *testing.T) {
	p := newRig(t).start(func(o *Options) { o.ShareFor = 200 * time.Millisecond })
	token := call(p.visit("a"), protocol.GatewayShare, none).Token
	p.eventually("the token is refused", func() bool { conn, err := p.visitors.ReachShare(token); return conn == nil && err == nil })
}

func TestAnAgentIsToldThatTheSharedTabHasClosed(t *testing.T) {
	p := newRig(t).start()
	v := p.visit("a")
	agent, err := p.agent(call(v, protocol.GatewayShare, none).Token)
	p.must(err)
	defer agent.Close()
	_ = v.Close()
	result, err := agent.CallTool(t.Context(), &sdk.CallToolParams{Name: "note"})
	if told := string(jsontext.Of(result)); err != nil || !strings.Contains(told, "did not run") || !strings.Contains(told, "share the tab again") {
		t.Error(told, err)
	}
}

func TestADrainLetsTasksFinishAndTakesNoMore(t *testing.T) {
	p := newRig(t).start()
	idle, busy := p.visit("idle"), p.visit("busy")
	busy.begin("c", "please refund!")
	question := busy.await(protocol.EntryQuestion)
	drained := make(chan struct{})
	go func() {
		p.drain(time.Minute)
		close(drained)
	}()
	<-idle.conn.Done()
	_, status := p.dial(http.Header{"Origin": {shop}}, "tab.1", "token."+signed(claimsOf("late", time.Hour)))
	if _, err := busy.ask("other", "Hello"); !problem.Is(err, protocol.CodeGatewayBusy) || status != 503 || p.status("/readyz") != 503 || p.status("/healthz") != 200 {
		t.Error(err, status)
	}
	busy = p.visit("busy")
	busy.approve("c", question)
	if summary := busy.await(protocol.EntrySummary).Summary; summary.Outcome != protocol.OutcomeDone {
		t.Errorf("%+v", summary)
	}
	<-drained
}

func TestATaskThatOutlastsADrainIsToldWhy(t *testing.T) {
	p := newRig(t).start()
	v := p.visit("a")
	v.begin("c", "please refund!")
	v.await(protocol.EntryQuestion)
	p.drain(0)
	if told := v.await(protocol.EntryProblem).Problem; !strings.Contains(told.Message, "restarted") || len(v.invoked) > 0 {
		t.Error(told)
	}
}

func TestReplicasOnPostgreSQL(t *testing.T) {
	database, r := postgrestest.Start(t), newRig(t)
	t.Setenv("PLINGSIDE_DATABASE_URL", database.URL)
	oneTask := func(o *Options) { o.SignedIn.Tasks = 1 }
	first, second := r.start(oneTask), r.start(oneTask)
	goesOn(t, first, second)
	shares(t, first, second)

	v := first.visit("a")
	v.begin("c", "please refund!")
	v.await(protocol.EntryQuestion)
	otherTab := second.connect(&visitor{}, http.Header{}, "tab.2", "token."+signed(claimsOf("a", time.Hour)))
	_, err := otherTab.ask("other", "Hello")
	limitOf(t, err, "at one time", false)

	writing := first.visitAs(&visitor{hold: true}, "writes")
	writing.begin("c", "please note!")
	<-writing.invoked
	database.Crash()
	_, err = try(otherTab, protocol.ActionRun, protocol.ActionParams{ConversationRef: ref("other"), Page: "page", Capability: "note"})
	if err := errors.Join(err, new(<-v.refused), new(<-first.visit("new").refused)); strings.Count(err.Error(), "database is not answering") != 3 {
		t.Error(err)
	}
	if len(otherTab.invoked)+len(v.invoked) > 0 || first.status("/readyz") != 503 || strings.Contains(otherTab.heard.String(), "127.0.0.1") {
		t.Error(otherTab.heard.String())
	}
	<-writing.conn.Done()

	database.Resume()
	r.eventually("it is ready", func() bool { _, err := second.visitors.ReachShare("any"); return err == nil })
	told := string(jsontext.Of(call(second.visit("writes"), protocol.ConversationGet, ref("c"))))
	if !strings.Contains(told, `"status":"unknown"`) || !slices.Contains(r.audited(), "writes "+shop+" note unknown") {
		t.Error(told, r.audited())
	}
}
