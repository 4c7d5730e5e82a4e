package server

import (
	"context"
	"net"
	"testing"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/config"
	"plingside/host/internal/settings/pack"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

func (r *rig) openHost() *host {
	paths, err := config.Locate()
	r.must(err)
	h, err := openHost(paths)
	r.must(err)
	r.t.Cleanup(h.close)
	h.policy.Receive(protocol.ManagedPolicy{})
	return h
}

// join gives an owner a session with a browser of its own, in which the shop is open.
func (r *rig) join(h *host, owner string, methodsOf func(*session) rpc.Methods) *extension {
	u := h.userOf(owner, owner)
	s := &session{host: h, user: u, browser: h.newBrowser(u), isBrowsers: true}
	s.packs = &sitePacks{library: pack.Library{Store: u.store}}
	methods := methodsOf(s)
	s.addBrowserMethods(methods)
	return r.dial(func(stream rpc.Stream) {
		<-s.pages.Connect(func() *rpc.Conn {
			return s.connect(context.Background(), stream, func() rpc.Methods { return methods })
		}).Done()
	}).open(shop + "/")
}

func noteRecipe(name string) protocol.Recipe {
	return protocol.Recipe{Format: protocol.RecipeFormat, Name: name, URL: shop + "/", Inputs: []protocol.RecipeInput{{Name: "text", Type: "string"}},
		Steps: []protocol.RecipeStep{{Origin: shop, Capability: "note", Effect: protocol.Write, Input: protocol.Object(`{"text":"{{text}}"}`)}}}
}

func TestAnOwnerSeesAndReachesNothingOfAnothers(t *testing.T) {
	r := newRig(t)
	h := r.openHost()
	first, second := r.join(h, "first", (*session).ownComputerMethods), r.join(h, "second", (*session).ownComputerMethods)
	rows := protocol.ReplayParams{TabsParams: in("rows", 1), Recipe: noteRecipe("Note"), CSV: &protocol.File{Name: "rows.csv", Content: []byte("text\na\n")}}
	call(first, protocol.RecipeRun, rows)
	r.must(h.userOf("first", "").store.AddRecipe(rows.Recipe))
	first.answer = func(protocol.Question) protocol.Answer { return "" }
	r.model.Will(`refund{"record":"o1"}`, "Refunded.")
	ended := make(chan protocol.Summary)
	go func() {
		summary, _ := try(first, protocol.TaskRun, protocol.TaskParams{TabsParams: in("c", 1), Text: "Refund it"})
		ended <- summary
	}()
	asked := first.await(func(entry protocol.Entry) bool {
		return entry.Question != nil && entry.Question.Kind == protocol.AskApproval
	})

	yes := protocol.AnswerParams{ConversationRef: asked.ConversationRef, Seq: asked.Entry.Seq, Answer: protocol.AnswerYes}
	if _, err := try(second, protocol.QuestionAnswer, yes); !problem.Is(err, "not_running") {
		t.Errorf("another's answer: %v", err)
	}
	call(second, protocol.TaskStop, asked.ConversationRef)
	call(second, protocol.ConversationDelete, asked.ConversationRef)
	call(second, protocol.RecipeDelete, protocol.RecipeRef{Name: "Note"})
	for name, count := range map[string]int{
		"entries":       len(call(second, protocol.ConversationGet, asked.ConversationRef).Entries),
		"conversations": len(call(second, protocol.ConversationList, protocol.SearchParams{})),
		"tasks":         len(call(second, protocol.TaskList, none)),
		"sites":         len(call(second, protocol.PermissionList, none).Sites),
		"recipes":       len(call(second, protocol.RecipeList, none)),
		"calls":         len(call(second, protocol.InspectCalls, protocol.TabRef{Tab: 1})),
		"events":        len(second.seen),
	} {
		if count > 0 {
			t.Errorf("%d of another's %s", count, name)
		}
	}

	// The same conversation id and the same row are the second owner's own.
	rows.TabsParams = in("c", 1)
	if replayed := call(second, protocol.RecipeRun, rows); replayed.Rows[0].Status != protocol.RowDone {
		t.Errorf("%+v", replayed)
	}
	if tasks := call(first, protocol.TaskList, none); len(tasks) != 1 || !tasks[0].Waiting || tasks[0].Conversation != "c" {
		t.Errorf("%+v", tasks)
	}
	call(first, protocol.QuestionAnswer, yes)
	if summary := <-ended; summary.Outcome != protocol.OutcomeDone || first.ran() != "note refund" || second.ran() != "note" ||
		len(call(first, protocol.RecipeList, none)) != 1 {
		t.Errorf("%+v, %q and %q", summary, first.ran(), second.ran())
	}
	if event, err := h.audit.Verify(); err != nil || event.Seq != 3 || event.User != "first" {
		t.Errorf("%+v, %v", event, err)
	}
}

func TestASessionCanCallOnlyItsOwnMethods(t *testing.T) {
	r := newRig(t)
	visitor := r.join(r.openHost(), "visitor", (*session).assistantMethods)
	if outcome, _ := visitor.ask(in("c", 1), "Ship it", `ship{"record":"o1"}`, "Shipped."); outcome != protocol.OutcomeDone {
		t.Error(outcome)
	}
	for _, name := range []string{"model/save", "host/status", "permission/setMode", "sharing/enable", "policy/get", "browser/policy", "data/reset", "inspect/run"} {
		if _, err := try(visitor, protocol.Method[protocol.None, any](name), none); !problem.Is(err, "unknown_method") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestASessionThatNeverReadsHoldsUpNoTask(t *testing.T) {
	r := newRig(t)
	h := r.openHost()
	person := r.join(h, "owner", (*session).assistantMethods)
	unread, stream := net.Pipe()
	defer unread.Close()
	stuck := &session{host: h, user: h.userOf("owner", "")}
	stuck.connect(t.Context(), rpc.Over(stream), func() rpc.Methods { return nil })
	if outcome, _ := person.ask(in("c", 1), "Ship it", `ship{"record":"o1"}`, "Shipped."); outcome != protocol.OutcomeDone {
		t.Error(outcome)
	}
	for range 10_000 {
		rpc.Notify(stuck.conn, protocol.LocalProgress, protocol.Progress{})
	}
	<-stuck.conn.Done()
}
