package server

import (
	"context"

	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

func (s *session) addPermissionMethods(methods rpc.Methods) {
	book := s.gate.Permissions
	thenList := func(err error) (protocol.Permissions, error) {
		if err != nil {
			return protocol.Permissions{}, err
		}
		return book.Permissions()
	}
	rpc.Handle(methods, protocol.PermissionList, func(context.Context, protocol.None) (protocol.Permissions, error) {
		return book.Permissions()
	})
	rpc.Handle(methods, protocol.PermissionAllow, func(ctx context.Context, params protocol.AllowParams) (protocol.Permissions, error) {
		if err := s.refusalOfSite(ctx, params.Origin); err != nil {
			return protocol.Permissions{}, err
		}
		return thenList(book.Allow(params.Origin))
	})
	rpc.Handle(methods, protocol.PermissionRevoke, func(_ context.Context, params protocol.RevokeParams) (protocol.Permissions, error) {
		defer s.reattach("")
		return thenList(book.Revoke(params.Origin, params.Capability))
	})
	rpc.Handle(methods, protocol.PermissionSetMode, func(_ context.Context, params protocol.ModeParams) (protocol.Permissions, error) {
		return thenList(book.SetMode(params.Origin, params.Mode))
	})
}
