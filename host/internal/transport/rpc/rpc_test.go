package rpc

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"strings"
	"testing"

	"github.com/sirupsen/logrus"

	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

const (
	echo   protocol.Method[json.RawMessage, json.RawMessage] = "echo"
	broken protocol.Method[protocol.None, json.RawMessage]   = "broken"
	panics protocol.Method[protocol.None, protocol.None]     = "panics"
	waits  protocol.Method[protocol.None, protocol.None]     = "waits"
)

// peer is the other end, which speaks in plain text.
type peer struct {
	net.Conn
	lines *bufio.Scanner
	// stopped is closed when the context of a call to waits ends, and ended by onEnd.
	stopped, ended chan struct{}
}

func (p peer) say(text string) { _, _ = io.WriteString(p, text+"\n") }

func (p peer) hear() string {
	p.lines.Scan()
	return p.lines.Text()
}

func connect(ctx context.Context) (*Conn, peer) {
	ours, theirs := net.Pipe()
	p, methods, log := peer{theirs, bufio.NewScanner(theirs), make(chan struct{}), make(chan struct{})}, Methods{}, logrus.New()
	log.SetOutput(io.Discard)
	Handle(methods, echo, func(_ context.Context, params json.RawMessage) (json.RawMessage, error) { return params, nil })
	Handle(methods, broken, func(context.Context, protocol.None) (json.RawMessage, error) { return json.RawMessage("{"), nil })
	Do(methods, panics, func(context.Context, protocol.None) error { panic("oh") })
	Do(methods, waits, func(ctx context.Context, _ protocol.None) error {
		<-ctx.Done()
		close(p.stopped)
		return nil
	})
	return Serve(ctx, Over(ours), func() Methods { return methods }, log, func() { close(p.ended) }), p
}

func TestEveryCallIsAnswered(t *testing.T) {
	_, p := connect(t.Context())
	p.say(`{"id":0,"method":"waits"}`)
	p.say(`{"method":"echo"} {"id":null,"method":"echo"} {"id":99,"result":1}`)
	for _, c := range [][2]string{
		{`{"id":1,"method":"echo","params":{"z":1,"a":12345678901234567890}}`, `{"jsonrpc":"2.0","id":1,"result":{"z":1,"a":12345678901234567890}}`},
		{`{"id":"b","method":"echo"}`, `"id":"b","result":null}`},
		{`{"id":3,"method":"echo","params":["\u00df\ud83d\n"]}`, "\"result\":[\"ß\ufffd\\n\"]"},
		{"{\"id\":4,\"method\":\"echo\",\"params\":\"a\xff\"}", "\"result\":\"a\ufffd\""},
		{`{"id":5,"method":"other"}`, `"code":"unknown_method"`},
		{`{"id":6,"method":"panics","params":[1]}`, `"code":"bad_params"`},
		{`{"id":7,"method":"panics"}`, `"id":7,"error"`},
		{`{"id":8,"method":"broken"}`, `"id":8,"error"`},
	} {
		if p.say(c[0]); !strings.Contains(p.hear(), c[1]) {
			t.Errorf("%s got %s", c[0], p.lines.Text())
		}
	}
}

func TestACallGivesItsReplyOrWhyThereIsNone(t *testing.T) {
	for reply, isRight := range map[string]func(result string, err error) bool{
		`{"id":1,"result":{"z":1,"a":2}}`: func(result string, err error) bool { return result == `{"z":1,"a":2}` && err == nil },
		`{"id":1,"result":null}`:          func(_ string, err error) bool { return err == nil },
		`{"id":1,"error":{"code":-32000,"message":"No.","data":{"code":"no_page"}}}`: func(_ string, err error) bool { return problem.Is(err, "no_page") },
		`{"id":1,"error":{"code":-32601,"message":"Method not found"}}`:              func(_ string, err error) bool { return err.Error() == "Method not found" },
		`{"id":2,"result":1}`: func(_ string, err error) bool { return errors.Is(err, ErrClosed) },
	} {
		conn, p := connect(t.Context())
		go func() {
			p.hear()
			p.say(reply)
			_ = p.Close()
		}()
		if result, err := Call(t.Context(), conn, echo, nil); !isRight(string(result), err) {
			t.Errorf("%s gave %s, %v", reply, result, err)
		}
	}
}

func TestACallThatIsGivenUpLeavesNothingBehind(t *testing.T) {
	conn, _ := connect(t.Context())
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Call(ctx, conn, echo, nil); !errors.Is(err, context.Canceled) || len(conn.waiting) > 0 {
		t.Error(err, conn.waiting)
	}
}

func TestEachEndOfAConnectionStopsItsMethodsAndFailsLaterCalls(t *testing.T) {
	for _, how := range []string{"close", "cancel", "hang up", `{"id":1}`, `{"id":1,"method":"echo","result":1}`, `[{"method":"echo"}]`, `{"method":1}`, "}"} {
		ctx, cancel := context.WithCancel(t.Context())
		conn, p := connect(ctx)
		p.say(`{"id":1,"method":"waits"}`)
		p.say(`{"id":2,"method":"echo"}`)
		switch p.hear(); how {
		case "close":
			conn.Close()
		case "cancel":
			cancel()
		case "hang up":
			_ = p.Close()
		default:
			p.say(how)
		}
		for _, end := range []<-chan struct{}{conn.Done(), p.stopped, p.ended} {
			<-end
		}
		if _, err := Call(t.Context(), conn, echo, nil); !errors.Is(err, ErrClosed) {
			t.Errorf("%s: %v", how, err)
		}
		cancel()
	}
}

func TestWhatWasSentBeforeCloseArrivesInOrder(t *testing.T) {
	conn, p := connect(t.Context())
	Notify(conn, panics, protocol.None{})
	Notify(conn, waits, protocol.None{})
	conn.Close()
	if heard := p.hear() + p.hear() + p.hear(); heard != `{"jsonrpc":"2.0","method":"panics","params":{}}{"jsonrpc":"2.0","method":"waits","params":{}}` {
		t.Error(heard)
	}
}

func TestAPeerThatFallsTooFarBehindIsGoneAtOnce(t *testing.T) {
	unwritten := make(chan struct{})
	defer close(unwritten)
	conn := Connect(t.Context(), stuck(unwritten), nil, logrus.New())
	for range mostQueued + 2 {
		Notify(conn, waits, protocol.None{})
	}
	select {
	case <-conn.Done():
	default:
		t.Error("the connection counts as open")
	}
}

// stuck neither reads nor writes, and closing does not free it.
type stuck chan struct{}

func (s stuck) Read() ([]byte, error) { <-s; return nil, io.EOF }
func (s stuck) Write([]byte) error    { <-s; return io.EOF }
func (stuck) Close() error            { return nil }

func TestASocketTakesNoPieceOfAMessage(t *testing.T) {
	ours, _ := net.Pipe()
	for _, text := range []string{`{"method":`, `{} {}`} {
		if Over(ours).Write([]byte(text)) == nil {
			t.Error(text)
		}
	}
}
