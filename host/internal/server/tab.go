package server

import (
	"context"
	"net"
	"sync"
	"time"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/gate"
	"plingside/host/internal/gate/permission"
	"plingside/host/internal/settings/policy"
	"plingside/host/internal/store"
	"plingside/host/internal/transport/pages"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

// A tab that has work under way waits this long for its next document.
const longestAbsence = 30 * time.Second

var errTabGone = problem.New(protocol.CodePageGone, "Send another message to go on.", "The page was closed or went offline before this task ended.")

// tab is one of a visitor's tabs. An idle one ends with its connection. One that runs a task or is shared outlasts
// it, and listens in the database for the next, which may come to any replica.
type tab struct {
	all     *Visitors
	visitor Visitor
	guest   *guest
	browser
	// name is what it listens at.
	name string
	ctx  context.Context
	// end stops its tasks, which are told the cause.
	end   context.CancelCauseFunc
	share tabShare

	mu      sync.Mutex
	session *session
	// holds counts its running calls and its share, and calls only the first.
	holds, calls int
	listener     net.Listener
	absence      *time.Timer
	hasLeft      bool
}

func (t *tab) open(stream rpc.Stream) {
	v := t.all
	t.ctx, t.end = context.WithCancelCause(context.Background())
	if v.enter(t) != nil {
		_ = stream.Close()
		return
	}
	t.pages = pages.New()
	t.pages.Reconnects = true
	// Putting the assistant on a page is the site's consent.
	allowed := permission.Book{Storage: permission.Of(protocol.Permissions{Mode: protocol.ModeStandard})}
	_ = allowed.Allow(t.visitor.Origin)
	t.gate = &gate.Gate{Browser: t.pages, Policy: v.host.policy.Await, Permissions: allowed, Journal: t.guest.audit, Log: v.Log, NeverAlways: true}
	t.attach(stream, false)
}

// attach makes a stream the tab's connection, in place of any other.
func (t *tab) attach(stream rpc.Stream, isResumed bool) {
	host := t.all.host
	ready := protocol.Ready{Resumed: isResumed, HasModel: host.models.Status().Model != nil, MayShare: host.policy.Now().Allows(policy.MCP) == nil}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.hasLeft {
		_ = stream.Close()
		return
	}
	if t.absence != nil {
		t.absence.Stop()
	}
	if t.session != nil {
		t.session.conn.Close()
	}
	s := &session{host: host, user: t.guest.user, browser: t.browser, onEntry: t.share.see}
	t.session, s.onEnd = s, func() { t.detach(s) }
	t.pages.Connect(func() *rpc.Conn {
		conn := s.connect(context.Background(), stream, func() rpc.Methods { return t.methods(s) })
		// It is sent before any request, which needs the gateway's clock.
		ready.Now = time.Now().UnixMilli()
		rpc.Notify(conn, protocol.GatewayReady, ready)
		return conn
	})
	go t.share.publish()
}

func (t *tab) detach(s *session) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.session != s {
		return
	}
	t.session = nil
	if t.absence = time.AfterFunc(longestAbsence, func() { t.end(errTabGone) }); t.holds == 0 {
		t.leave()
	}
}

// hold keeps the tab on this replica until release.
func (t *tab) hold(isCall bool) (release func(), err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.hasLeft {
		return nil, ErrDraining
	}
	if t.holds == 0 {
		if t.listener, err = t.all.host.data.Listen(t.name); err != nil {
			return nil, err
		}
		go t.accept(t.listener)
	}
	if t.holds++; isCall {
		t.calls++
	}
	return func() {
		t.mu.Lock()
		if isCall {
			t.calls--
		}
		if t.holds--; t.holds == 0 {
			_ = t.listener.Close()
			t.listener = nil
			if t.session == nil || t.ctx.Err() != nil {
				t.leave()
			}
		}
		t.mu.Unlock()
		if t.all.draining() {
			t.leaveIfIdle()
		}
	}, nil
}

func (t *tab) accept(listener net.Listener) {
	for {
		conn, err := listener.Accept()
		if err != nil {
			break
		}
		t.attach(rpc.Over(conn), true)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	// The tab did not close it, so its lock was lost. The next connection learns how its task really ended.
	if t.listener == listener {
		t.end(store.ErrDown)
	}
}

// leaveIfIdle sends the tab to another replica, unless a task of its own is running. A share is given up.
func (t *tab) leaveIfIdle() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.calls > 0 {
		return
	}
	if t.end(ErrDraining); t.holds == 0 {
		t.leave()
	}
}

// leave forgets a tab that nothing holds. The caller has its lock.
func (t *tab) leave() {
	if t.hasLeft {
		return
	}
	t.hasLeft = true
	t.end(errTabGone)
	if t.absence != nil {
		t.absence.Stop()
	}
	if t.session != nil {
		rpc.Notify(t.session.conn, protocol.GatewayRefused, *problem.From(context.Cause(t.ctx)))
		t.session.conn.Close()
	}
	t.all.leave(t)
}

func (t *tab) connection() *rpc.Conn {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.session == nil {
		return nil
	}
	return t.session.conn
}
