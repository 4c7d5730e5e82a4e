package server

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sirupsen/logrus"

	"plingside/host/internal/llm/model/modeltest"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

const shop = "https://shop.example"

// The page's actions, which all return a result, and its one row.
const orderDesk = `{"capabilities":[
	{"id":"note","description":"Leave a note","effect":"write","inputSchema":{"type":"object","properties":{"text":{"type":"string"}}}},
	{"id":"ship","description":"Ship an order","effect":"write","record":{"param":"record","total":1}},
	{"id":"refund","description":"Refund an order","effect":"destructive","record":{"param":"record","total":1}}],
	"context":{"recordIds":["o1"],"records":[{"id":"o1","label":%q,"fields":{"status":"paid"}}]}}`

// rig is a data folder, a policy and a scripted model for the hosts of one test.
type rig struct {
	t     *testing.T
	home  string
	model *modeltest.Server
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, home: t.TempDir(), model: modeltest.Start()}
	t.Cleanup(r.model.Close)
	t.Setenv("PLINGSIDE_HOME", r.home)
	for name, value := range r.model.Settings() {
		t.Setenv(name, value)
	}
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// setPolicy gives the next host a policy or, once one has it, changes it.
func (r *rig) setPolicy(text string) {
	path := filepath.Join(r.home, "test-policy.json")
	r.must(os.WriteFile(path, []byte(text), 0o600))
	r.t.Setenv(ExtraPolicyVariable, path)
}

func (r *rig) lastRequest() string {
	requests := r.model.Requests()
	return requests[len(requests)-1]
}

// extension is the far end of a host's pipe: a browser with pages, and a person.
type extension struct {
	*rig
	conn *rpc.Conn
	// quit ends the connection, and waits for the host's end of it.
	quit func()
	// answer is the person's, or "" to leave a question open.
	answer func(protocol.Question) protocol.Answer
	// onInvoke runs in the page before it answers.
	onInvoke func(ctx context.Context)
	// list, if it is set, answers in place of the page with one order. untick goes with each answer.
	list   func(context.Context, protocol.SurfaceRequest) json.RawMessage
	untick []string
	seen   chan protocol.EntryEvent

	mu        sync.Mutex
	invoked   []string
	described int
}

// start runs a host as a browser does, with no pages yet.
func (r *rig) start() *extension {
	e := r.dial(func(stream rpc.Stream) { Serve(context.Background(), stream) })
	rpc.Notify(e.conn, protocol.BrowserPolicy, protocol.ManagedPolicy{})
	return e
}

// dial connects an extension to serve, which returns when the stream has closed.
func (r *rig) dial(serve func(rpc.Stream)) *extension {
	ours, theirs := net.Pipe()
	var served sync.WaitGroup
	served.Go(func() { serve(rpc.Over(theirs)) })
	e := &extension{rig: r, seen: make(chan protocol.EntryEvent, 1000), onInvoke: func(context.Context) {},
		answer: func(protocol.Question) protocol.Answer { return protocol.AnswerYes }}
	methods := rpc.Methods{}
	rpc.Handle(methods, protocol.BrowserRequest, e.page)
	rpc.Do(methods, protocol.ConversationEntry, e.see)
	log := logrus.New()
	log.SetOutput(io.Discard)
	e.conn = rpc.Connect(context.Background(), rpc.Over(ours), methods, log)
	e.quit = func() {
		e.conn.Close()
		served.Wait()
	}
	r.t.Cleanup(e.quit)
	return e
}

// open gives each address a tab, counted from 1. A page's key is its address.
func (e *extension) open(addresses ...string) *extension {
	var pages []protocol.Page
	for i, address := range addresses {
		origin := strings.Join(strings.SplitN(address, "/", 4)[:3], "/")
		pages = append(pages, protocol.Page{Key: address, Tab: i + 1, Top: true, Origin: origin, URL: address,
			Announcement: protocol.Announcement{Protocol: protocol.Surface, Confirms: "client"}})
	}
	rpc.Notify(e.conn, protocol.BrowserPages, pages)
	return e
}

func (e *extension) page(ctx context.Context, routed protocol.Routed[protocol.BoundRequest]) (json.RawMessage, error) {
	request := routed.Detail.Request
	if e.list != nil {
		return e.list(ctx, request), nil
	}
	if request.Method == protocol.Describe {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.described++
		return fmt.Appendf(nil, `{"ok":true,"result":`+orderDesk+`}`, "Order at "+routed.Page), nil
	}
	e.mu.Lock()
	e.invoked = append(e.invoked, request.Capability)
	e.mu.Unlock()
	e.onInvoke(ctx)
	return fmt.Appendf(nil, `{"ok":true,"result":{"result":{"ok":true,"action":{"id":%q},"returned":true}}}`, request.Capability), nil
}

func (e *extension) ran() string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return strings.Join(e.invoked, " ")
}

func (e *extension) see(ctx context.Context, event protocol.EntryEvent) error {
	e.seen <- event
	if question := event.Entry.Question; question != nil && question.Answer == "" {
		if answer := e.answer(*question); answer != "" {
			go func() {
				_, _ = rpc.Call(ctx, e.conn, protocol.QuestionAnswer, protocol.AnswerParams{ConversationRef: event.ConversationRef, Seq: event.Entry.Seq, Answer: answer, Without: e.untick})
			}()
		}
	}
	return nil
}

// await gives the next entry that is wanted.
func (e *extension) await(wanted func(protocol.Entry) bool) protocol.EntryEvent {
	for {
		if event := <-e.seen; wanted(event.Entry) {
			return event
		}
	}
}

func try[P, R any](e *extension, method protocol.Method[P, R], params P) (R, error) {
	return rpc.Call(e.t.Context(), e.conn, method, params)
}

func call[P, R any](e *extension, method protocol.Method[P, R], params P) R {
	e.t.Helper()
	result, err := try(e, method, params)
	e.must(err)
	return result
}

func in(conversation string, tabs ...int) protocol.TabsParams {
	return protocol.TabsParams{ConversationRef: protocol.ConversationRef{Conversation: conversation}, Tabs: tabs}
}

// ask runs a task with scripted replies, and gives its outcome and its conversation's entries.
func (e *extension) ask(where protocol.TabsParams, text string, replies ...string) (protocol.Outcome, []protocol.Entry) {
	e.t.Helper()
	e.model.Will(replies...)
	summary := call(e, protocol.TaskRun, protocol.TaskParams{TabsParams: where, Text: text})
	return summary.Outcome, call(e, protocol.ConversationGet, where.ConversationRef).Entries
}

func last(entries []protocol.Entry, kind protocol.EntryKind) protocol.Entry {
	for _, entry := range slices.Backward(entries) {
		if entry.Kind == kind {
			return entry
		}
	}
	return protocol.Entry{}
}

var none protocol.None
