package server

import (
	"context"
	"slices"
	"sync"

	"github.com/sirupsen/logrus"

	"plingside/host/internal/gate/audit"
	"plingside/host/internal/gate/permission"
	"plingside/host/internal/llm/chat"
	"plingside/host/internal/llm/setup"
	"plingside/host/internal/store"
	"plingside/host/internal/task/conversation"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

// user is one owner's part of the host, which all of their sessions share. It is safe for concurrent use.
type user struct {
	store         *store.Store
	audit         *audit.Log
	models        *setup.Models
	permissions   permission.Book
	conversations *conversation.Conversations
	// mayAskModel, if it is set, is asked before each request to the model.
	mayAskModel func() error
	log         logrus.FieldLogger

	mu       sync.Mutex
	sessions []*session
}

func (h *host) newUser(owner, name string) *user {
	own := h.data.Of(owner)
	u := &user{store: own, audit: h.audit.For(own, name), models: h.models.For(own), permissions: permission.Book{Storage: own}, log: h.log}
	u.conversations = conversation.New(own, func(event protocol.EntryEvent) {
		for _, s := range u.openSessions() {
			s.show(event)
		}
	})
	return u
}

func (u *user) openSessions() []*session {
	u.mu.Lock()
	defer u.mu.Unlock()
	return slices.Clone(u.sessions)
}

// notify tells a user's own sessions, and nobody else.
func notify[P any](u *user, method protocol.Method[P, protocol.None], params P) {
	for _, s := range u.openSessions() {
		rpc.Notify(s.conn, method, params)
	}
}

func (u *user) withinBudget(model chat.Model) chat.Model {
	if u.mayAskModel == nil {
		return model
	}
	return modelFunc(func(ctx context.Context, request chat.Request, onText func(string)) (chat.Reply, error) {
		if err := u.mayAskModel(); err != nil {
			return chat.Reply{}, err
		}
		return model.Reply(ctx, request, onText)
	})
}
