package server

import (
	"context"
	"io"
	"net"
	"strings"
	"testing"

	"github.com/sirupsen/logrus"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/server/sharing"
	"plingside/host/internal/settings/policy"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

func TestAForbiddenActionIsNamedToThePersonAndTheModel(t *testing.T) {
	r := newRig(t)
	r.setPolicy(`{"blockedCapabilities":["ship"],"maxEffect":"write"}`)
	e := r.start().open(shop + "/")
	e.ask(in("c", 1), "Ship it", "I may not.")
	if request := r.lastRequest(); !strings.Contains(request, "organisation: ship, refund") || strings.Contains(request, "Ship an order") {
		t.Error(request)
	}
	withheld := call(e, protocol.PageDescribe, protocol.DescribeParams{Page: shop + "/"}).Withheld
	if len(withheld) != 2 || withheld[0].Description != "Ship an order" ||
		!strings.Contains(withheld[0].Refusal.Message, "blockedCapabilities in") || !strings.Contains(withheld[1].Refusal.Message, "maxEffect in") {
		t.Errorf("%+v", withheld)
	}
}

func TestABlockedSiteCannotBeAllowedOrShared(t *testing.T) {
	const wiki = "https://wiki.example"
	for rules, blocked := range map[string]string{
		`{"blockedSites":["https://shop.example"]}`:                                     "site and page",
		`{"blockedSites":["*://*.example/admin/*"]}`:                                    "page",
		`{"allowedSites":["https://wiki.example"]}`:                                     "site and page",
		`{"allowedSites":["https://wiki.example","https://shop.example/orders/*/new"]}`: "page",
	} {
		r := newRig(t)
		r.setPolicy(rules)
		e := r.start().open(shop+"/admin/1", wiki+"/")
		got := call(e, protocol.PolicyBlocked, []protocol.Address{{Origin: shop}, {Origin: shop, URL: shop + "/admin/1"}, {Origin: wiki}})
		if _, wholly := got[shop]; got[shop+"/admin/1"].Code != policy.Refused || got[wiki].Code != "" || wholly != strings.Contains(blocked, "site") {
			t.Errorf("%s: %+v", rules, got)
		}
		call(e, protocol.SharingEnable, protocol.EnableParams{Enabled: true})
		_, allowing := try(e, protocol.PermissionAllow, protocol.AllowParams{Origin: shop})
		_, sharing := try(e, protocol.SharingShare, protocol.SharedTab{Tab: 1, Origins: []string{shop}})
		if sites := call(e, protocol.PermissionList, none).Sites; !problem.Is(allowing, policy.Refused) || !problem.Is(sharing, policy.Refused) || len(sites) > 0 {
			t.Errorf("%s: %v; %v; %+v", rules, allowing, sharing, sites)
		}
	}
}

func TestAClientIsNotToldOfASharedTabThatIsNowBlocked(t *testing.T) {
	r := newRig(t)
	r.setPolicy(`{}`)
	e := r.start().open(shop + "/")
	call(e, protocol.SharingEnable, protocol.EnableParams{Enabled: true})
	call(e, protocol.SharingShare, protocol.SharedTab{Tab: 1, Origins: []string{shop}})
	socket, err := net.Dial("unix", sharing.Sockets(sharing.Folder(r.home))[0])
	r.must(err)
	log := logrus.New()
	log.SetOutput(io.Discard)
	client := &extension{rig: r, conn: rpc.Connect(context.Background(), rpc.Over(socket), rpc.Methods{}, log)}
	call(client, protocol.MCPHello, protocol.ClientHello{Hello: protocol.Hello{Version: protocol.Version}, Name: "Test"})
	before := call(client, protocol.MCPTabs, none)
	r.setPolicy(`{"blockedSites":["https://shop.example"]}`)
	if after := call(client, protocol.MCPTabs, none); len(before) != 1 || len(after) != 0 {
		t.Errorf("%+v, then %+v", before, after)
	}
}

func TestARecipeWithAForbiddenLastStepWritesNothing(t *testing.T) {
	const lifted = `{"maxEffect":"write","siteOverrides":[{"sites":["https://shop.example/refunds/*"],"maxEffect":"destructive"}]}`
	for _, c := range []struct {
		rules, origin string
		movesOn       bool
		ran           string
	}{
		{`{"blockedCapabilities":["ref*"]}`, shop, false, ""},
		{`{"maxEffect":"write"}`, shop, true, ""},
		{`{"blockedSites":["https://bank.example"]}`, "https://bank.example", false, ""},
		{lifted, shop, false, ""},
		// The first step may lead to where the last is allowed.
		{lifted, shop, true, "note"},
	} {
		r := newRig(t)
		r.setPolicy(c.rules)
		e := r.start().open(shop + "/")
		recipe := noteRecipe("Refund")
		if c.movesOn {
			recipe.Steps[0].Expect = []protocol.ChangeKind{protocol.ChangePage}
		}
		recipe.Steps = append(recipe.Steps, protocol.RecipeStep{Origin: c.origin, Capability: "refund", Effect: protocol.Destructive, Record: &protocol.RecipeRow{Match: "o1"}})
		call(e, protocol.RecipeRun, protocol.ReplayParams{TabsParams: in("c", 1), Recipe: recipe, Inputs: map[string]string{"text": "x"}})
		shown := last(call(e, protocol.ConversationGet, in("c").ConversationRef).Entries, protocol.EntryProblem).Problem
		if e.ran() != c.ran || c.ran == "" && (shown.Code != policy.Refused || !strings.Contains(shown.Message, "step 2 of 2 (refund)")) {
			t.Errorf("%+v ran %q: %+v", c, e.ran(), shown)
		}
	}
}

func TestAChangeOfPolicyAppliesBeforeATasksNextAction(t *testing.T) {
	r := newRig(t)
	r.setPolicy(`{}`)
	e := r.start().open(shop + "/")
	var reasons []protocol.Reason
	e.answer = func(question protocol.Question) protocol.Answer {
		reasons = append(reasons, question.Reasons...)
		return protocol.AnswerYes
	}
	changes := make(chan string, 2)
	changes <- `{"confirmWrites":true}`
	changes <- `{ oops`
	e.onInvoke = func(context.Context) { r.setPolicy(<-changes) }
	outcome, entries := e.ask(in("c", 1), "Note a, b and c", `note{"text":"a"}`, `note{"text":"b"}`, "Hello.")
	if shown := last(entries, protocol.EntryProblem).Problem; outcome != protocol.OutcomeFailed || e.ran() != "note note" ||
		len(reasons) != 1 || reasons[0] != protocol.ReasonPolicy || !strings.Contains(shown.Message, "line 1 is not JSON") {
		t.Errorf("%s after %q, asked for %v: %+v", outcome, e.ran(), reasons, shown)
	}
	r.setPolicy(`{}`)
	if outcome, _ := e.ask(in("c", 1), "Hello"); outcome != protocol.OutcomeAnswered {
		t.Error(outcome)
	}
}
