package server

import (
	"context"
	"crypto/rand"
	"net"
	"sync"
	"sync/atomic"

	"plingside/host/internal/server/sharing"
	"plingside/host/internal/settings/policy"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

// tabShare offers a visitor's tab to the one outside agent that has its token. The token is stored nowhere: it is
// the name that the tab listens at.
type tabShare struct {
	hub atomic.Pointer[sharing.Hub]

	mu sync.Mutex
	// stop ends the present share, and waits until its token is refused.
	stop func()
}

func (s *tabShare) begin(ctx context.Context, t *tab) (protocol.Share, error) {
	host, token := t.all.host, rand.Text()
	if err := host.policy.Await(ctx).Allows(policy.MCP); err != nil {
		return protocol.Share{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	release, err := t.hold(false)
	if err != nil {
		return protocol.Share{}, err
	}
	if s.stop != nil {
		s.stop()
	}
	life, cancel := context.WithTimeout(t.ctx, t.all.ShareFor)
	hub := sharing.New(life, sharing.Parts{
		Listen:       func() (net.Listener, error) { return host.data.Listen("share " + token) },
		Conversation: rand.Text(), Browser: t.pages, Gate: t.gate, Conversations: t.guest.conversations, Log: t.guest.log,
		Forbidden: func() error { return host.policy.Now().Allows(policy.MCP) },
		Publish: func(now protocol.Sharing) {
			if conn := t.connection(); conn != nil {
				rpc.Notify(conn, protocol.SharingChanged, now)
			}
		},
	})
	s.hub.Store(hub)
	s.stop = sync.OnceFunc(func() {
		cancel()
		s.hub.CompareAndSwap(hub, nil)
		hub.Close()
		release()
	})
	if _, err = hub.Enable(true); err == nil {
		_, err = hub.Share(protocol.SharedTab{Tab: visitorsTab, Origins: []string{t.visitor.Origin}})
	}
	if err != nil {
		s.stop()
		return protocol.Share{}, err
	}
	context.AfterFunc(life, s.stop)
	return protocol.Share{Token: token, ExpiresInMs: t.all.ShareFor.Milliseconds()}, nil
}

func (s *tabShare) revoke() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stop != nil {
		s.stop()
	}
}

func (s *tabShare) see(event protocol.EntryEvent) {
	if hub := s.hub.Load(); hub != nil {
		hub.See(event)
	}
}

// publish tells a new connection of the share.
func (s *tabShare) publish() {
	if hub := s.hub.Load(); hub != nil {
		hub.Tell()
	}
}
