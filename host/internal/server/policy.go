package server

import (
	"cmp"
	"context"
	"encoding/json"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/config"
	"plingside/host/internal/settings/policy"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

// ExtraPolicyVariable holds the file of a command's --policy, which can only restrict.
const ExtraPolicyVariable = "PLINGSIDE_THROWAWAY_POLICY"

func (h *host) receivePolicy(_ context.Context, managed protocol.ManagedPolicy) error {
	if h.policy.Receive(managed) {
		select {
		case h.policyArrived <- struct{}{}:
		default:
		}
		return config.WritePrivate(policy.ArrivedFile(h.paths.DataDir), policy.NoteOf(managed))
	}
	return nil
}

func (s *session) addPolicyMethods(methods rpc.Methods) {
	rpc.Handle(methods, protocol.PolicyGet, func(ctx context.Context, _ protocol.None) (protocol.Managed, error) {
		return managedBy(s.host.policy.Await(ctx)), nil
	})
	rpc.Handle(methods, protocol.PolicyBlocked, func(ctx context.Context, addresses []protocol.Address) (map[string]protocol.Problem, error) {
		now, blocked := s.host.policy.Await(ctx), map[string]protocol.Problem{}
		for _, address := range addresses {
			if refusal := now.Blocks(address); refusal != nil {
				blocked[cmp.Or(address.URL, address.Origin)] = *problem.From(refusal)
			}
		}
		return blocked, nil
	})
}

func managedBy(p policy.Policy) protocol.Managed {
	managed := protocol.Managed{Off: map[string]protocol.Problem{}, Sources: []protocol.ManagedSource{}}
	for _, source := range p.Sources {
		managed.Sources = append(managed.Sources, protocol.ManagedSource{Name: source.Name, Values: source.Shown()})
	}
	if err := p.Stopped(); err != nil {
		managed.Stopped = problem.From(err)
	}
	for _, feature := range policy.Features {
		if err := p.Allows(feature); err != nil {
			managed.Off[string(feature)] = *problem.From(err)
		}
	}
	fixed, _ := p.Model()
	managed.Provider, managed.BaseURL, managed.Models, managed.GivesKey = fixed.Provider, fixed.BaseURL, fixed.Names, fixed.KeyCommand != ""
	return managed
}

// needing refuses some methods while a feature is off. The gate refuses their use of a page in any case.
func (s *session) needing(feature policy.Feature, methods rpc.Methods, names ...string) {
	for _, name := range names {
		method := methods[name]
		methods[name] = func(ctx context.Context, params json.RawMessage) (any, error) {
			if err := s.host.policy.Await(ctx).Allows(feature); err != nil {
				return nil, err
			}
			return method(ctx, params)
		}
	}
}

func (s *session) applyPolicy(managed protocol.Managed) {
	rpc.Notify(s.conn, protocol.PolicyChanged, managed)
	if s.isBrowsers && s.sharing != nil {
		// The panel is told of a socket that cannot be opened when it asks.
		_, _ = s.sharing.Get()
		s.reattach("")
	}
}

// refusalOfSite gives the policy's reason against allowing an origin: it blocks the whole site, or every page of it
// that is open.
func (s *session) refusalOfSite(ctx context.Context, origin string) error {
	now := s.host.policy.Await(ctx)
	refusal := now.Blocks(protocol.Address{Origin: origin})
	for _, page := range s.pages.All() {
		if page.Origin != origin {
			continue
		}
		if refusal = now.Blocks(protocol.Address{Origin: origin, URL: page.URL}); refusal == nil {
			break
		}
	}
	return refusal
}
