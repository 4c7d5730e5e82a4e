package server

import (
	"context"

	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

func (s *session) addHistoryMethods(methods rpc.Methods) {
	rpc.Handle(methods, protocol.ConversationList, func(_ context.Context, params protocol.SearchParams) ([]protocol.ConversationInfo, error) {
		return s.user.store.Conversations(params)
	})
	rpc.Handle(methods, protocol.ConversationGet, func(_ context.Context, params protocol.ConversationRef) (protocol.Conversation, error) {
		return s.user.conversations.Get(params.Conversation)
	})
	rpc.Do(methods, protocol.ConversationDelete, func(_ context.Context, params protocol.ConversationRef) error {
		return s.user.conversations.Delete(params.Conversation)
	})
}
