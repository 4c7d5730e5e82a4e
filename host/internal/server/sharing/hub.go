// Package sharing offers the tabs that the person shared to MCP clients, on a local socket that only the same
// user can open. A client's calls are tasks like any other, and pass the same gate.
package sharing

import (
	"context"
	"net"
	"os"
	"slices"
	"sync"

	"github.com/sirupsen/logrus"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/gate"
	"plingside/host/internal/task/conversation"
	"plingside/host/internal/transport/pages"
	"plingside/protocol"
)

// Parts are what a hub works with.
type Parts struct {
	// Folder holds the socket of every host that shares.
	Folder string
	// Listen, if it is set, gives the clients' way in, in place of a socket.
	Listen func() (net.Listener, error)
	// Conversation, if it is set, makes all connections one client's, as the requests of one token are.
	Conversation  string
	Browser       *pages.Browser
	Gate          *gate.Gate
	Conversations *conversation.Conversations
	Log           logrus.FieldLogger
	// Forbidden gives the policy's reason to keep the socket closed, or nil. It never waits.
	Forbidden func() error
	// Publish tells the panels of every change.
	Publish func(protocol.Sharing)
}

// Hub is one browser's sharing. It is safe for concurrent use.
type Hub struct {
	Parts
	ctx context.Context

	mu       sync.Mutex
	listener net.Listener
	tabs     []protocol.SharedTab
	clients  []*client
	// name is the last that the one client gave.
	name string
	// turn is held for each of the one client's calls.
	turn sync.Mutex
}

// New makes a hub whose socket is closed.
func New(ctx context.Context, parts Parts) *Hub { return &Hub{Parts: parts, ctx: ctx} }

// change runs work under the lock, and tells the panels and the clients.
func (h *Hub) change(work func()) protocol.Sharing {
	h.mu.Lock()
	defer h.mu.Unlock()
	work()
	state := protocol.Sharing{Enabled: h.listener != nil, Tabs: append([]protocol.SharedTab{}, h.tabs...), Clients: []protocol.Client{}}
	if h.Listen == nil {
		state.Program, _ = os.Executable()
	}
	for _, client := range h.clients {
		if client.Name != "" {
			state.Clients = append(state.Clients, client.Client)
		}
	}
	h.Publish(state)
	return state
}

// Get first opens or closes the socket as the stored switch says, which another browser may have turned.
func (h *Hub) Get() (protocol.Sharing, error) {
	permissions, err := h.Gate.Permissions.Permissions()
	state := h.change(func() {
		if err != nil || !permissions.MCP || h.Forbidden() != nil {
			h.shut()
		} else if h.listener == nil {
			err = h.listen()
		}
	})
	return state, err
}

// Enable turns the switch.
func (h *Hub) Enable(enabled bool) (protocol.Sharing, error) {
	if err := h.Gate.Permissions.ChangePermissions(func(all *protocol.Permissions) { all.MCP = enabled }); err != nil {
		return protocol.Sharing{}, err
	}
	return h.Get()
}

// Tell publishes the state as it is.
func (h *Hub) Tell() { h.change(func() {}) }

// Close closes the socket, and leaves the switch as it is.
func (h *Hub) Close() { h.change(h.shut) }

func (h *Hub) shut() {
	if h.listener != nil {
		_ = h.listener.Close()
	}
	for _, client := range h.clients {
		_ = client.socket.Close()
	}
	h.listener, h.tabs, h.clients = nil, nil, nil
}

// Share shares a tab or, with no origins, takes it back and stops what clients are doing in it.
func (h *Hub) Share(tab protocol.SharedTab) (protocol.Sharing, error) {
	if state, err := h.Get(); err != nil {
		return state, err
	} else if !state.Enabled {
		return state, problem.New("sharing_off", "Let other agents connect first.", "Sharing is off.")
	}
	for _, origin := range tab.Origins {
		if err := h.Gate.Permissions.Allow(origin); err != nil {
			return protocol.Sharing{}, err
		}
	}
	defer h.Changed()
	return h.change(func() {
		h.tabs = slices.DeleteFunc(h.tabs, func(shared protocol.SharedTab) bool { return shared.Tab == tab.Tab })
		if len(tab.Origins) > 0 {
			h.tabs = append(h.tabs, tab)
		}
		for _, client := range h.clients {
			if client.running != nil && client.running.tab == tab.Tab {
				client.running.stop()
			}
		}
	}), nil
}

// Disconnect dismisses a client, which also stops its task.
func (h *Hub) Disconnect(ref protocol.ConversationRef) protocol.Sharing {
	return h.change(func() {
		h.clients = slices.DeleteFunc(h.clients, func(client *client) bool {
			if client.ConversationRef == ref {
				client.dismiss()
			}
			return client.ConversationRef == ref
		})
	})
}

// Changed tells the clients to look at their tabs again.
func (h *Hub) Changed() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, client := range h.clients {
		client.poke()
	}
}

// PageChanged passes on a change of a shared page.
func (h *Hub) PageChanged(key string) {
	if page, err := h.Browser.Get(key); err == nil && h.isShared(page) {
		h.Changed()
	}
}

// See follows the clients' conversations, for what waits for the person.
func (h *Hub) See(event protocol.EntryEvent) {
	entry := event.Entry
	waits := conversation.WaitsForPerson(entry)
	h.mu.Lock()
	index := slices.IndexFunc(h.clients, func(client *client) bool {
		return client.ConversationRef == event.ConversationRef && (h.Conversation == "" || client.running != nil)
	})
	if index < 0 || !waits && h.clients[index].Waiting == nil {
		h.mu.Unlock()
		return
	}
	client := h.clients[index]
	h.mu.Unlock()
	h.change(func() {
		if client.Waiting = nil; waits {
			client.Waiting = &entry
		}
	})
}

func (h *Hub) isShared(page protocol.Page) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.ContainsFunc(h.tabs, func(tab protocol.SharedTab) bool {
		return tab.Tab == page.Tab && slices.Contains(tab.Origins, page.Origin)
	})
}

// pagesOf lists what a client may use of a tab: the origins that were shared, and are still allowed.
func (h *Hub) pagesOf(tab int) []protocol.Page {
	permissions, err := h.Gate.Permissions.Permissions()
	if err != nil || !permissions.MCP {
		return nil
	}
	return slices.DeleteFunc(h.Browser.InTabs([]int{tab}), func(page protocol.Page) bool {
		return !h.isShared(page) || !slices.ContainsFunc(permissions.Sites, func(site protocol.Site) bool { return site.Origin == page.Origin })
	})
}
