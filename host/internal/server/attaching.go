package server

import (
	"cmp"
	"context"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/policy"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

func (s *session) addAttachingMethods(methods rpc.Methods) {
	book := s.gate.Permissions
	rpc.Do(methods, protocol.BrowserSightings, func(_ context.Context, sightings []protocol.Sighting) error {
		s.pages.Sight(sightings)
		s.reattach("")
		return nil
	})
	rpc.Handle(methods, protocol.PageSightings, func(context.Context, protocol.None) ([]protocol.Sighting, error) {
		return s.pages.Sightings(), nil
	})
	rpc.Handle(methods, protocol.PermissionSetAttach, func(ctx context.Context, params protocol.AttachParams) (protocol.Permissions, error) {
		if err := cmp.Or(s.host.policy.Await(ctx).Allows(policy.Attach), s.refusalOfSite(ctx, params.Origin)); params.Attach && err != nil {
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
func (s *session) reattach(retry string) {
	forbidden := s.host.policy.Now().Allows(policy.Attach)
	if !problem.Is(forbidden, policy.Pending) {
		s.pages.Attach(func(origin string) error { return cmp.Or(forbidden, s.gate.Permissions.MayAttach(origin)) }, retry)
	}
}
