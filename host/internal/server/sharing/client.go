package sharing

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"slices"
	"strings"

	"plingside/host/internal/base/bundle"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

// client is one connection. The hub's lock guards Name, Waiting and running.
type client struct {
	protocol.Client
	hub     *Hub
	socket  net.Conn
	conn    *rpc.Conn
	poked   chan struct{}
	running *running
}

type running struct {
	tab  int
	stop func()
}

func (h *Hub) serve(socket net.Conn) *client {
	c := &client{hub: h, socket: socket, poked: make(chan struct{}, 1)}
	c.Conversation = cmp.Or(h.Conversation, rand.Text())
	methods := rpc.Methods{}
	rpc.Handle(methods, protocol.MCPHello, c.hello)
	rpc.Handle(methods, protocol.MCPTabs, c.tabs)
	rpc.Handle(methods, protocol.MCPRead, c.read)
	rpc.Handle(methods, protocol.MCPRecords, c.records)
	rpc.Handle(methods, protocol.MCPInvoke, c.invoke)
	rpc.Handle(methods, protocol.MCPAct, c.act)
	rpc.Do(methods, protocol.MCPCancel, c.cancel)
	c.conn = rpc.Connect(h.ctx, rpc.Over(socket), methods, h.Log)
	go c.follow()
	return c
}

// follow tells the client of changes, several at once if they come fast, and forgets it when it has gone.
func (c *client) follow() {
	for {
		select {
		case <-c.poked:
			rpc.Notify(c.conn, protocol.MCPChanged, protocol.None{})
		case <-c.conn.Done():
			c.hub.change(func() {
				c.hub.clients = slices.DeleteFunc(c.hub.clients, func(other *client) bool { return other == c })
			})
			return
		}
	}
}

func (c *client) poke() {
	select {
	case c.poked <- struct{}{}:
	default:
	}
}

func (c *client) dismiss() {
	rpc.Notify(c.conn, protocol.MCPDismissed, protocol.None{})
	c.conn.Close()
}

func (c *client) hello(_ context.Context, hello protocol.ClientHello) (protocol.ConversationRef, error) {
	if hello.Version != protocol.Version {
		return protocol.ConversationRef{}, problem.New(protocol.CodeHostVersion, "Run `plingside install` with the newer program, and restart the browser and the client.",
			"The browser's host (%s) and this program (%.20s) do not work together.", bundle.Release, hello.Release)
	}
	name := fmt.Sprintf("%.60s", strings.Join(strings.Fields(hello.Name), " "))
	c.hub.change(func() {
		if c.Name = cmp.Or(c.Name, name, c.hub.name, "Unnamed client"); c.hub.Conversation != "" {
			c.hub.name = c.Name
		}
	})
	return c.ConversationRef, nil
}

// name fails until the client has said who it is, so that no client works unseen.
func (c *client) name() (string, error) {
	c.hub.mu.Lock()
	defer c.hub.mu.Unlock()
	if c.Name == "" {
		return "", problem.New("bad_params", "Call mcp/hello first.", "This client has not given its name.")
	}
	return c.Name, nil
}

func (c *client) setRunning(now *running) {
	c.hub.mu.Lock()
	defer c.hub.mu.Unlock()
	c.running = now
}

func (c *client) cancel(context.Context, protocol.None) error {
	c.hub.mu.Lock()
	defer c.hub.mu.Unlock()
	if c.running != nil {
		c.running.stop()
	}
	return nil
}
