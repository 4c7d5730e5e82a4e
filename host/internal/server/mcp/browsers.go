package mcp

import (
	"context"
	"errors"
	"net"
	"time"

	"plingside/host/internal/base/bundle"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/server/sharing"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

const (
	helloTimeout = 3 * time.Second
	cancelEvery  = 100 * time.Millisecond
)

// browser is the connection to one browser's host.
type browser struct {
	conn *rpc.Conn
	// turn is held for a call, since a host runs one task of a client at a time.
	turn chan struct{}
}

func (b *browser) isClosed() bool {
	select {
	case <-b.conn.Done():
		return true
	default:
		return false
	}
}

// connectToNew reaches every host that has opened a socket since the last look. A socket is tried once: its
// name is new each time that sharing is turned on, so a client that was dismissed stays away.
func (s *server) connectToNew(ctx context.Context) (connected bool) {
	if socket := s.dialled; socket != nil {
		s.dialled = nil
		return s.greet(ctx, socket)
	}
	for _, path := range sharing.Sockets(s.folder) {
		if s.tried[path] {
			continue
		}
		if socket, err := net.Dial("unix", path); err == nil {
			s.tried[path] = true
			connected = s.greet(ctx, socket) || connected
		}
	}
	return connected
}

func (s *server) greet(ctx context.Context, socket net.Conn) (connected bool) {
	methods := rpc.Methods{}
	rpc.Do(methods, protocol.MCPChanged, func(context.Context, protocol.None) error {
		s.poke()
		return nil
	})
	rpc.Do(methods, protocol.MCPDismissed, func(context.Context, protocol.None) error {
		s.why.Store(problem.From(problem.New("dismissed", "Do not try to reconnect.", "The user disconnected this client.")))
		return nil
	})
	conn := rpc.Connect(s.life, rpc.Over(socket), methods, s.log)
	ctx, cancel := context.WithTimeout(ctx, helloTimeout)
	defer cancel()
	hello := protocol.ClientHello{Hello: protocol.Hello{Version: protocol.Version, Release: bundle.Release}, Name: s.client}
	if _, err := rpc.Call(ctx, conn, protocol.MCPHello, hello); err != nil {
		s.why.Store(problem.From(err))
		conn.Close()
		return false
	}
	s.why.Store(nil)
	s.browsers = append(s.browsers, &browser{conn, make(chan struct{}, 1)})
	go func() {
		<-conn.Done()
		s.poke()
	}()
	return true
}

// call makes one call in its turn. If the client cancels, the task is stopped as by the panel's Stop.
func call[P any](ctx context.Context, b *browser, method protocol.Method[P, protocol.ToolResult], params P) (protocol.ToolResult, error) {
	select {
	case b.turn <- struct{}{}:
		defer func() { <-b.turn }()
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		return protocol.ToolResult{}, ctx.Err()
	}
	var result protocol.ToolResult
	ended := make(chan error, 1)
	go func() {
		var err error
		result, err = rpc.Call(context.WithoutCancel(ctx), b.conn, method, params)
		ended <- err
	}()
	for cancelled, again := ctx.Done(), (<-chan time.Time)(nil); ; {
		select {
		case err := <-ended:
			if errors.Is(err, rpc.ErrClosed) {
				err = problem.New(protocol.CodeHostExited, "Do not repeat it; ask the user to check.", "The browser disconnected before it answered, so this may or may not have run.")
			}
			return result, err
		case <-cancelled:
		case <-again:
		}
		// Repeated, because the first may overtake the call itself.
		rpc.Notify(b.conn, protocol.MCPCancel, protocol.None{})
		cancelled, again = nil, time.After(cancelEvery)
	}
}
