package gateway

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/golang-jwt/jwt/v5"
	"github.com/sirupsen/logrus"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/gate/audit"
	"plingside/host/internal/store"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

const (
	shop     = "https://shop.example"
	secret   = "a secret of the tests, which is long enough"
	modelKey = "sk-the-key-of-the-model"
	snapshot = `{"ok":true,"result":{"capabilities":[
		{"id":"note","description":"Leave a note","effect":"write"},
		{"id":"mail","description":"Send a mail","effect":"write","approval":"ask"},
		{"id":"refund","description":"Refund the order","effect":"destructive"}],"context":{}}}`
	ran = `{"ok":true,"result":{"result":{"ok":true,"action":{"id":"a"},"returned":true}}}`
)

var none protocol.None

// syncBuffer is written by many goroutines.
type syncBuffer struct {
	mu sync.Mutex
	bytes.Buffer
}

func (b *syncBuffer) Write(text []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.Buffer.Write(text)
}

func (b *syncBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.Buffer.String()
}

// rig is a data folder and a model, which calls the tool that a request names after "please", and then says so.
type rig struct {
	t    *testing.T
	home string
	log  syncBuffer
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, home: t.TempDir()}
	model := httptest.NewServer(http.HandlerFunc(reply))
	t.Cleanup(model.Close)
	for name, value := range map[string]string{"HOME": r.home, "KEYCHAIN": "off", "PROVIDER": "openai", "BASE_URL": model.URL + "/v1",
		"MODEL": "scripted", "API_KEY": modelKey, "DATABASE_URL": "", "THROWAWAY_POLICY": ""} {
		t.Setenv("PLINGSIDE_"+name, value)
	}
	return r
}

func reply(w http.ResponseWriter, request *http.Request) {
	var body struct{ Messages []json.RawMessage }
	if json.NewDecoder(request.Body).Decode(&body) != nil {
		http.NotFound(w, request)
		return
	}
	choice := `{"delta":{"content":"So it went."},"finish_reason":"stop"}`
	_, wanted, isAsked := strings.Cut(string(body.Messages[len(body.Messages)-1]), "please ")
	if name, _, _ := strings.Cut(wanted, "!"); name == "fail" {
		http.Error(w, `{"error":{"message":"Wrong key: `+request.Header.Get("Authorization")+`"}}`, http.StatusUnauthorized)
		return
	} else if isAsked {
		choice = fmt.Sprintf(`{"delta":{"tool_calls":[{"index":0,"id":"c%d","type":"function","function":{"name":%q,"arguments":"{}"}}]},"finish_reason":"tool_calls"}`, len(body.Messages), name)
	}
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(w, "data: {\"choices\":[%s]}\n\ndata: {\"choices\":[],\"usage\":{\"prompt_tokens\":90,\"completion_tokens\":10}}\n\ndata: [DONE]\n\n", choice)
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) eventually(what string, holds func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatal("never: " + what)
		}
	}
}

// audited gives each event's user, origin, capability and outcome.
func (r *rig) audited() (events []string) {
	data, err := store.OpenShared(r.home)
	r.must(err)
	defer data.Close()
	log := audit.Open(data, "")
	r.must(log.Recover())
	_, err = log.Verify()
	r.must(err)
	for line := range log.Lines() {
		var event audit.Event
		jsontext.Read(line, &event)
		events = append(events, fmt.Sprint(event.User, " ", event.Origin, " ", event.Capability, " ", event.Outcome))
	}
	return events
}

type replica struct {
	*rig
	*Gateway
	url string
	// drain closes it, and gives its tasks that long.
	drain func(time.Duration)
}

func (r *rig) start(changes ...func(*Options)) *replica {
	options, log := Usual(), logrus.New()
	log.SetOutput(&r.log)
	options.Origins, options.Tokens.Secret, options.Log = []string{shop}, secret, log
	for _, change := range changes {
		change(&options)
	}
	g, err := Open(options)
	r.must(err)
	site := httptest.NewServer(g)
	var once sync.Once
	drain := func(longest time.Duration) {
		ctx, cancel := context.WithTimeout(context.Background(), longest)
		defer cancel()
		once.Do(func() { g.Close(ctx) })
	}
	r.t.Cleanup(func() {
		drain(0)
		site.Close()
	})
	return &replica{r, g, site.URL, drain}
}

func (p *replica) status(path string) int {
	response, err := http.Get(p.url + path)
	p.must(err)
	_ = response.Body.Close()
	return response.StatusCode
}

func signed(claims jwt.MapClaims) string {
	token, _ := jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte(secret))
	return token
}

func claimsOf(subject string, life time.Duration) jwt.MapClaims {
	return jwt.MapClaims{"sub": subject, "aud": "plingside", "exp": time.Now().Add(life).Unix()}
}

func (p *replica) dial(header http.Header, offers ...string) (*websocket.Conn, int) {
	conn, response, _ := websocket.Dial(p.t.Context(), p.url+"/socket", //nolint:bodyclose // The library closes it.
		&websocket.DialOptions{HTTPHeader: header, Subprotocols: append(offers, protocol.SocketProtocol)})
	return conn, response.StatusCode
}

// visitor is one document of a visitor's tab.
type visitor struct {
	*rig
	socket *websocket.Conn
	conn   *rpc.Conn
	// heard is all that the gateway sent.
	heard   syncBuffer
	ready   chan protocol.Ready
	refused chan protocol.Problem
	entries chan protocol.EntryEvent
	sharing chan protocol.Sharing
	invoked chan string
	// hold, if it is set, keeps an invoke from being answered.
	hold bool
	// keys, url and snapshot stand in for those of the usual page, where they are set.
	keys          []string
	url, snapshot string
}

func (v *visitor) Write(message []byte) error {
	return v.socket.Write(context.Background(), websocket.MessageText, message)
}

func (v *visitor) Read() ([]byte, error) {
	_, text, err := v.socket.Read(context.Background())
	_, _ = v.heard.Write(text)
	return text, err
}

func (v *visitor) Close() error { return v.socket.CloseNow() }

func into[P any](methods rpc.Methods, method protocol.Method[P, protocol.None]) chan P {
	got := make(chan P, 1000)
	rpc.Do(methods, method, func(_ context.Context, params P) error {
		got <- params
		return nil
	})
	return got
}

func (p *replica) connect(v *visitor, header http.Header, offers ...string) *visitor {
	p.t.Helper()
	header.Set("Origin", shop)
	var status int
	if v.socket, status = p.dial(header, offers...); v.socket == nil {
		p.t.Fatal("the handshake's status was ", status)
	}
	methods, log := rpc.Methods{}, logrus.New()
	log.SetOutput(io.Discard)
	if v.keys == nil {
		v.keys = []string{"page"}
	}
	v.rig, v.invoked = p.rig, make(chan string, 100)
	v.ready, v.refused = into(methods, protocol.GatewayReady), into(methods, protocol.GatewayRefused)
	v.entries, v.sharing = into(methods, protocol.ConversationEntry), into(methods, protocol.SharingChanged)
	rpc.Handle(methods, protocol.BrowserRequest, func(ctx context.Context, routed protocol.Routed[protocol.BoundRequest]) (json.RawMessage, error) {
		if !slices.Contains(v.keys, routed.Page) {
			return nil, problem.New(protocol.CodeNoPage, "", "That page is no longer open.")
		} else if routed.Detail.Request.Method == protocol.Describe {
			return json.RawMessage(cmp.Or(v.snapshot, snapshot)), nil
		}
		if v.invoked <- routed.Detail.Request.Capability; v.hold {
			<-ctx.Done()
		}
		return json.RawMessage(ran), nil
	})
	rpc.Handle(methods, protocol.BrowserRecall, func(context.Context, protocol.Routed[protocol.BoundCancel]) (json.RawMessage, error) {
		return json.RawMessage(ran), nil
	})
	v.conn = rpc.Connect(context.Background(), v, methods, log)
	p.t.Cleanup(func() { v.conn.Close() })
	var pages []protocol.Page
	for _, key := range v.keys {
		// It claims another site, which the gateway must not believe.
		pages = append(pages, protocol.Page{Key: key, Tab: 7, Origin: "https://bank.example", URL: cmp.Or(v.url, "https://bank.example/"),
			Announcement: protocol.Announcement{Protocol: protocol.Surface, Confirms: "client"}})
	}
	rpc.Notify(v.conn, protocol.BrowserPages, pages)
	return v
}

// visit opens a visitor's first tab, which every visitor gives the same id.
func (p *replica) visit(subject string) *visitor { return p.visitAs(&visitor{}, subject) }

func (p *replica) visitAs(v *visitor, subject string) *visitor {
	return p.connect(v, http.Header{}, "tab.1", "token."+signed(claimsOf(subject, time.Hour)))
}

func try[P, R any](v *visitor, method protocol.Method[P, R], params P) (R, error) {
	return rpc.Call(v.t.Context(), v.conn, method, params)
}

func call[P, R any](v *visitor, method protocol.Method[P, R], params P) R {
	v.t.Helper()
	result, err := try(v, method, params)
	v.must(err)
	return result
}

func ref(conversation string) protocol.ConversationRef {
	return protocol.ConversationRef{Conversation: conversation}
}

func (v *visitor) ask(conversation, text string) (protocol.Summary, error) {
	return try(v, protocol.TaskRun, protocol.TaskParams{TabsParams: protocol.TabsParams{ConversationRef: ref(conversation), Tabs: []int{1}}, Text: text})
}

func (v *visitor) begin(conversation, text string) {
	go func() { _, _ = v.ask(conversation, text) }()
}

// await gives the next entry of a kind.
func (v *visitor) await(kind protocol.EntryKind) protocol.Entry {
	v.t.Helper()
	for {
		select {
		case event := <-v.entries:
			if event.Entry.Kind == kind {
				return event.Entry
			}
		case <-time.After(20 * time.Second):
			v.t.Fatalf("no %s came: %s", kind, v.heard.String())
		}
	}
}

func (v *visitor) approve(conversation string, question protocol.Entry) {
	call(v, protocol.QuestionAnswer, protocol.AnswerParams{ConversationRef: ref(conversation), Seq: question.Seq, Answer: protocol.AnswerYes})
}
