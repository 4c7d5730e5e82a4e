package server

import (
	"cmp"
	"context"
	"os"

	"plingside/host/internal/server/sharing"
	"plingside/host/internal/settings/config"
	"plingside/host/internal/settings/policy"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

// PrivateSharingVariable holds a folder for the MCP socket of a throwaway browser that serves one client alone.
const PrivateSharingVariable = "PLINGSIDE_THROWAWAY_SHARING"

func (s *server) newHub(ctx context.Context, paths config.Paths) *sharing.Hub {
	return sharing.New(ctx, sharing.Parts{
		Folder:  cmp.Or(os.Getenv(PrivateSharingVariable), sharing.Folder(paths.DataDir)),
		Browser: s.browser, Gate: s.gate, Conversations: s.conversations, Log: s.log,
		Forbidden: func() error { return s.policy.Now().Allows(policy.MCP) },
		Publish:   func(sharing protocol.Sharing) { broadcast(s, protocol.SharingChanged, sharing) },
	})
}

func (s *server) addSharingMethods(methods rpc.Methods) {
	rpc.Handle(methods, protocol.SharingGet, func(ctx context.Context, _ protocol.None) (protocol.Sharing, error) {
		s.policy.Await(ctx)
		return s.sharing.Get()
	})
	rpc.Handle(methods, protocol.SharingEnable, func(ctx context.Context, params protocol.EnableParams) (protocol.Sharing, error) {
		if err := s.policy.Await(ctx).Allows(policy.MCP); params.Enabled && err != nil {
			return protocol.Sharing{}, err
		}
		return s.sharing.Enable(params.Enabled)
	})
	rpc.Handle(methods, protocol.SharingShare, func(_ context.Context, tab protocol.SharedTab) (protocol.Sharing, error) {
		return s.sharing.Share(tab)
	})
	rpc.Handle(methods, protocol.SharingDisconnect, func(_ context.Context, client protocol.ConversationRef) (protocol.Sharing, error) {
		return s.sharing.Disconnect(client), nil
	})
	rpc.Do(methods, protocol.BrowserChanged, func(_ context.Context, changed protocol.Routed[protocol.None]) error {
		s.sharing.PageChanged(changed.Page)
		return nil
	})
}
