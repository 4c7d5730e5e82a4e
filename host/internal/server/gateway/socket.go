package gateway

import (
	"context"
	"math/rand/v2"
	"net"
	"sync"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

const (
	// A page's response may have 1 MiB.
	mostMessageBytes = 1<<20 + 64<<10
	// A socket that sends more is read more slowly. A message counts as at least leastCost, so about 500 pass in a second.
	bytesASecond = 4 << 20
	leastCost    = 8 << 10
	writeTimeout = 10 * time.Second
	// Under the minute after which common proxies close a silent connection.
	pingEvery = 25 * time.Second
)

// socket is a visitor's WebSocket as a stream of messages. It lasts only as long as their token.
type socket struct {
	conn    *websocket.Conn
	pace    *rate.Limiter
	renew   func(token string) (expires time.Time, err error)
	release func()

	mu           sync.Mutex
	ping, expiry *time.Timer
	isClosed     bool
}

func (s *socket) start(expires time.Time, release func(), renew func(string) (time.Time, error)) {
	s.conn.SetReadLimit(mostMessageBytes)
	s.pace, s.renew, s.release = rate.NewLimiter(bytesASecond, bytesASecond), renew, release
	s.mu.Lock()
	// Visitors who came together, as after a restart, must not all be pinged together.
	s.ping = time.AfterFunc(pingEvery-rand.N(pingEvery-time.Second), s.checkAlive)
	s.mu.Unlock()
	s.admitUntil(expires)
}

func (s *socket) admitUntil(expires time.Time) {
	var admission protocol.Admission
	s.mu.Lock()
	if s.expiry != nil {
		s.expiry.Stop()
	}
	if !expires.IsZero() && !s.isClosed {
		admission.ExpiresInMs = max(time.Until(expires).Milliseconds(), 1)
		s.expiry = time.AfterFunc(time.Until(expires), func() { s.refuse(errExpired) })
	}
	s.mu.Unlock()
	tell(s, protocol.GatewayAdmitted, admission)
}

func (s *socket) checkAlive() {
	ctx, cancel := context.WithTimeout(context.Background(), pingEvery)
	defer cancel()
	if s.conn.Ping(ctx) != nil {
		_ = s.conn.CloseNow()
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.isClosed {
		s.ping.Reset(pingEvery)
	}
}

func tell[P any](s *socket, method protocol.Method[P, protocol.None], params P) {
	_ = s.Write(jsontext.Of(map[string]any{"jsonrpc": "2.0", "method": method, "params": params}))
}

func (s *socket) refuse(why error) {
	tell(s, protocol.GatewayRefused, *problem.From(why))
	_ = s.Close()
}

func (s *socket) Write(message []byte) error {
	ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
	defer cancel()
	return s.conn.Write(ctx, websocket.MessageText, message)
}

func (s *socket) Read() ([]byte, error) {
	for {
		kind, content, err := s.conn.Read(context.Background())
		if err == nil {
			err = s.pace.WaitN(context.Background(), max(len(content), leastCost))
		}
		switch {
		case err != nil:
			return nil, err
		case s.hasClosed():
			return nil, net.ErrClosed
		case kind == websocket.MessageText:
			return content, nil
		}
		expires, err := s.renew(string(content))
		if err != nil {
			s.refuse(err)
			return nil, err
		}
		s.admitUntil(expires)
	}
}

// Close does not wait for the peer's side of the closing, and passes on nothing that the peer sends meanwhile.
func (s *socket) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isClosed {
		return nil
	}
	s.isClosed = true
	for _, timer := range []*time.Timer{s.ping, s.expiry} {
		if timer != nil {
			timer.Stop()
		}
	}
	go func() {
		if _ = s.conn.Close(websocket.StatusNormalClosure, ""); s.release != nil {
			s.release()
		}
	}()
	return nil
}

func (s *socket) hasClosed() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.isClosed
}
