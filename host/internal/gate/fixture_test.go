package gate

import (
	"context"
	"encoding/json"
	"io"
	"slices"
	"testing"

	"github.com/sirupsen/logrus"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/gate/audit"
	"plingside/host/internal/gate/permission"
	"plingside/host/internal/settings/policy"
	"plingside/protocol"
)

const origin = "https://tasks.example"

// fixture is a page, a journal and a person, which note what reaches them in one list of events.
type fixture struct {
	t        *testing.T
	gate     *Gate
	page     protocol.Page
	snapshot protocol.Snapshot
	// respond answers an invoke, and answer a question.
	respond    func(context.Context) (string, error)
	answer     func() protocol.Answer
	journalErr error
	policy     policy.Policy

	events    []string
	audited   []audit.Event
	questions []protocol.Question
	sent      []protocol.BoundRequest
	origins   []string
	earlier   protocol.StepStatus
	cancelled chan string
}

func newFixture(t *testing.T, capability string) *fixture {
	data := permission.Of(protocol.Permissions{Mode: protocol.ModeStandard})
	log := logrus.New()
	log.SetOutput(io.Discard)
	f := &fixture{t: t, cancelled: make(chan string, 1)}
	f.page = protocol.Page{Key: "p", Origin: origin, Announcement: protocol.Announcement{Confirms: "client", Features: []string{"cancel", "query"}}}
	f.respond = func(context.Context) (string, error) { return `{"ok":true,"result":{}}`, nil }
	f.answer = func() protocol.Answer { return protocol.AnswerYes }
	f.gate = &Gate{Browser: f, Permissions: permission.Book{Storage: data}, Journal: f, Log: log}
	f.gate.Policy = func(context.Context) policy.Policy { return f.policy }
	f.must(json.Unmarshal([]byte(`{"capabilities":[`+capability+`],"context":{"recordIds":["t1"],"records":[{"id":"t1","fields":{"done":false,"text":"Milk"}}]}}`), &f.snapshot))
	f.must(f.gate.Permissions.Allow(origin))
	return f
}

func (f *fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) guard() *Guard { return f.gate.Open(protocol.CallerAgent, f) }

func (f *fixture) invoke(capability, input string) Result {
	f.t.Helper()
	result, err := f.guard().Invoke(f.t.Context(), Call{Page: "p", Capability: capability, Input: []byte(input)})
	f.must(err)
	return result
}

func (f *fixture) invokes() []protocol.BoundRequest {
	return slices.DeleteFunc(slices.Clone(f.sent), func(r protocol.BoundRequest) bool { return r.Request.Method != protocol.Invoke })
}

func (f *fixture) Get(string) (protocol.Page, error)            { return f.page, nil }
func (f *fixture) Cancel(_ string, cancel protocol.BoundCancel) { f.cancelled <- cancel.ID }
func (f *fixture) Highlight(string, protocol.BoundHighlight)    {}
func (f *fixture) Show(*protocol.Entry) error                   { return nil }
func (f *fixture) Origins() []string                            { return slices.Clone(f.origins) }
func (f *fixture) Hold(string) error                            { return nil }

func (f *fixture) All() []protocol.Page { return []protocol.Page{f.page} }

func (f *fixture) Await(_ context.Context, ready func() bool) bool { return ready() }

func (f *fixture) Earlier(protocol.Intent) protocol.StepStatus { return f.earlier }

func (f *fixture) Probe(context.Context, protocol.Probe) (protocol.Probed, error) {
	f.events = append(f.events, "probe")
	return protocol.Probed{}, nil
}

func (f *fixture) Request(ctx context.Context, _ string, request protocol.BoundRequest) (json.RawMessage, error) {
	f.sent = append(f.sent, request)
	if request.Request.Method == protocol.Describe {
		return jsontext.Of(map[string]any{"ok": true, "result": f.snapshot}), nil
	}
	f.events = append(f.events, "invoke")
	response, err := f.respond(ctx)
	return json.RawMessage(response), err
}

func (f *fixture) Ask(_ context.Context, question protocol.Question) (protocol.Answer, error) {
	f.events, f.questions = append(f.events, "ask"), append(f.questions, question)
	return f.answer(), nil
}

func (f *fixture) Intend(event audit.Event) (func(), error) {
	f.events = append(f.events, "intent "+event.Approval)
	return func() {}, f.journalErr
}

func (f *fixture) Record(event audit.Event) error {
	f.events, f.audited = append(f.events, "outcome "+string(event.Outcome)), append(f.audited, event)
	return nil
}

func answering(response string) func(context.Context) (string, error) {
	return func(context.Context) (string, error) { return response, nil }
}

func (f *fixture) Open(context.Context, protocol.Opening) (int, error) { return 1, nil }

func (f *fixture) Choose(ctx context.Context, question protocol.Question) (protocol.AnswerParams, error) {
	answer, err := f.Ask(ctx, question)
	return protocol.AnswerParams{Answer: answer}, err
}

func (f *fixture) Point(context.Context, string, protocol.BoundPoint) (protocol.Pointed, error) {
	return protocol.Pointed{}, nil
}

func (f *fixture) AddressOf(context.Context, int) (protocol.Address, error) {
	return protocol.Address{Origin: f.page.Origin, URL: f.page.URL}, nil
}

func (f *fixture) Teach(context.Context, protocol.Teaching) (protocol.Taught, error) {
	return protocol.Taught{}, nil
}
