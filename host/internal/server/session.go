package server

import (
	"context"
	"slices"
	"sync/atomic"

	"plingside/host/internal/base/bundle"
	"plingside/host/internal/gate"
	"plingside/host/internal/server/sharing"
	"plingside/host/internal/transport/pages"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

// browser is a user's pages, and the gate before them. Several sessions may work in one.
type browser struct {
	pages *pages.Browser
	gate  *gate.Gate
	// packs is nil in a visitor's browser.
	packs *sitePacks
}

func (h *host) newBrowser(u *user) browser {
	open := pages.New()
	return browser{pages: open, gate: &gate.Gate{Browser: open, Policy: h.policy.Await, Permissions: u.permissions, Journal: u.audit, Log: h.log}}
}

// session is one connection. It can call only the methods that it was connected with.
type session struct {
	host *host
	user *user
	browser
	// sharing is the browser's, where that can share tabs with MCP clients.
	sharing *sharing.Hub
	// isBrowsers means that the pages are reached through this connection, and so that it sees to their upkeep.
	isBrowsers bool
	// onEntry, if it is set, is told of each of the user's entries too.
	onEntry func(protocol.EntryEvent)
	// onEnd, if it is set, is called once the connection has closed.
	onEnd func()

	conn *rpc.Conn
	// modelTest is set while a model is being tested, and cancels that.
	modelTest atomic.Pointer[context.CancelFunc]
}

// connect serves methods on a stream, and sends the user's events there until it closes.
func (s *session) connect(ctx context.Context, stream rpc.Stream, methods func() rpc.Methods) *rpc.Conn {
	u := s.user
	// Held from before the first call, whose events would otherwise pass the session by.
	u.mu.Lock()
	defer u.mu.Unlock()
	u.sessions = append(u.sessions, s)
	s.conn = rpc.Serve(ctx, stream, methods, u.log, func() {
		u.mu.Lock()
		u.sessions = slices.DeleteFunc(u.sessions, func(other *session) bool { return other == s })
		u.mu.Unlock()
		if s.onEnd != nil {
			s.onEnd()
		}
	})
	return s.conn
}

func (s *session) show(event protocol.EntryEvent) {
	rpc.Notify(s.conn, protocol.ConversationEntry, event)
	if s.onEntry != nil {
		s.onEntry(event)
	}
}

// assistantMethods are all that asking for things takes. None reads or changes a setting.
func (s *session) assistantMethods() rpc.Methods {
	methods := rpc.Methods{}
	rpc.Handle(methods, protocol.HostHello, greet)
	s.addPageMethods(methods)
	s.addTaskMethods(methods)
	s.addJobMethods(methods)
	s.addHistoryMethods(methods)
	return methods
}

// ownComputerMethods are those of the person whose computer the host runs on.
func (s *session) ownComputerMethods() rpc.Methods {
	methods := s.assistantMethods()
	s.addPermissionMethods(methods)
	s.addModelMethods(methods)
	s.addRecipeMethods(methods)
	s.addSharingMethods(methods)
	s.addAttachingMethods(methods)
	s.addPackMethods(methods)
	s.addInspectorMethods(methods)
	s.addPolicyMethods(methods)
	return methods
}

func greet(context.Context, protocol.Hello) (protocol.Hello, error) {
	return protocol.Hello{Version: protocol.Version, Release: bundle.Release}, nil
}
