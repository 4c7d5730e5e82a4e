package server

import (
	"cmp"
	"context"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/policy"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

func (s *server) addAttachingMethods(methods rpc.Methods) {
	book := s.gate.Permissions
	rpc.Do(methods, protocol.BrowserSightings, func(_ context.Context, sightings []protocol.Sighting) error {
		s.browser.Sight(sightings)
		s.reattach("")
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
		s.reattach(params.Origin)
		return book.Permissions()
	})
}

// reattach attaches where that is allowed, and leaves everywhere else. It never waits, since notifications call it:
// until the policy has arrived it leaves the pages as they are, and the gate lets nothing through.
func (s *server) reattach(retry string) {
	forbidden := s.policy.Now().Allows(policy.Attach)
	if !problem.Is(forbidden, policy.Pending) {
		s.browser.Attach(func(origin string) error { return cmp.Or(forbidden, s.gate.Permissions.MayAttach(origin)) }, retry)
	}
}
