package server

import (
	"context"

	"plingside/host/internal/policy"
	"plingside/host/internal/rpc"
	"plingside/protocol"
)

func (s *server) addAttachingMethods(methods rpc.Methods) {
	book := s.gate.Permissions
	rpc.Do(methods, protocol.BrowserSightings, func(_ context.Context, sightings []protocol.Sighting) error {
		s.browser.Sight(sightings)
		s.browser.Attach(s.mayAttach, "")
		return nil
	})
	rpc.Handle(methods, protocol.PageSightings, func(context.Context, protocol.None) ([]protocol.Sighting, error) {
		return s.browser.Sightings(), nil
	})
	rpc.Handle(methods, protocol.PermissionSetAttach, func(ctx context.Context, params protocol.AttachParams) (protocol.Permissions, error) {
		if err := s.policy.Await(ctx).Allows(policy.Attach); params.Attach && err != nil {
			return protocol.Permissions{}, err
		}
		if err := book.SetAttach(params.Origin, params.Attach); err != nil {
			return protocol.Permissions{}, err
		}
		s.browser.Attach(s.mayAttach, params.Origin)
		return book.Permissions()
	})
}
