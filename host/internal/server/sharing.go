package server

import (
	"cmp"
	"context"
	"os"
	"slices"

	"plingside/host/internal/server/sharing"
	"plingside/host/internal/settings/policy"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

// PrivateSharingVariable holds a folder for the MCP socket of a throwaway browser that serves one client alone.
const PrivateSharingVariable = "PLINGSIDE_THROWAWAY_SHARING"

func (s *session) newHub(ctx context.Context) *sharing.Hub {
	return sharing.New(ctx, sharing.Parts{
		Folder:  cmp.Or(os.Getenv(PrivateSharingVariable), sharing.Folder(s.host.paths.DataDir)),
		Browser: s.pages, Gate: s.gate, Conversations: s.user.conversations, Log: s.host.log,
		Forbidden: func() error { return s.host.policy.Now().Allows(policy.MCP) },
		Publish:   func(sharing protocol.Sharing) { notify(s.user, protocol.SharingChanged, sharing) },
	})
}

func (s *session) addSharingMethods(methods rpc.Methods) {
	rpc.Handle(methods, protocol.SharingGet, func(ctx context.Context, _ protocol.None) (protocol.Sharing, error) {
		s.host.policy.Await(ctx)
		return s.sharing.Get()
	})
	rpc.Handle(methods, protocol.SharingEnable, func(ctx context.Context, params protocol.EnableParams) (protocol.Sharing, error) {
		if err := s.host.policy.Await(ctx).Allows(policy.MCP); params.Enabled && err != nil {
			return protocol.Sharing{}, err
		}
		return s.sharing.Enable(params.Enabled)
	})
	rpc.Handle(methods, protocol.SharingShare, func(ctx context.Context, tab protocol.SharedTab) (protocol.Sharing, error) {
		// A blocked frame is left out, and does not keep the rest of its tab from being shared.
		var refusal error
		tab.Origins = slices.DeleteFunc(tab.Origins, func(origin string) bool {
			err := s.refusalOfSite(ctx, origin)
			refusal = cmp.Or(refusal, err)
			return err != nil
		})
		if len(tab.Origins) == 0 && refusal != nil {
			return protocol.Sharing{}, refusal
		}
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
