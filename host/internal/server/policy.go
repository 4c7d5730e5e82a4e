package server

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/config"
	"plingside/host/internal/settings/policy"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

// ExtraPolicyVariable holds the file of a command's --policy, which can only restrict.
const ExtraPolicyVariable = "PLINGSIDE_THROWAWAY_POLICY"

const (
	// What no action waits for is seen to this often: the panel's notices, old conversations, and unsent audit events.
	upkeepEvery = 5 * time.Second
	// A browser kills its host about 2 s after it has let go of it.
	lastForward  = 1500 * time.Millisecond
	longestPause = time.Minute
)

func (s *server) receivePolicy(_ context.Context, managed protocol.ManagedPolicy) error {
	if s.policy.Receive(managed) {
		select {
		case s.policyArrived <- struct{}{}:
		default:
		}
		return config.WritePrivate(policy.ArrivedFile(s.dataDir), policy.NoteOf(managed))
	}
	return nil
}

func (s *server) addPolicyMethods(methods rpc.Methods) {
	rpc.Handle(methods, protocol.PolicyGet, func(ctx context.Context, _ protocol.None) (protocol.Managed, error) {
		return managedBy(s.policy.Await(ctx)), nil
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
func (s *server) needing(feature policy.Feature, methods rpc.Methods, names ...string) {
	for _, name := range names {
		method := methods[name]
		methods[name] = func(ctx context.Context, params json.RawMessage) (any, error) {
			if err := s.policy.Await(ctx).Allows(feature); err != nil {
				return nil, err
			}
			return method(ctx, params)
		}
	}
}

// followPolicy applies what the gate does not: it tells the panels, shuts what is now off, and deletes old history.
func (s *server) followPolicy(ctx context.Context) {
	var told string
	var pruned time.Time
	for ticker := time.NewTicker(upkeepEvery); ; {
		now := s.policy.Await(ctx)
		managed := managedBy(now)
		if text := string(jsontext.Of(managed)); text != told {
			told, pruned = text, time.Time{}
			broadcast(s, protocol.PolicyChanged, managed)
			// The panel is told of a socket that cannot be opened when it asks.
			_, _ = s.sharing.Get()
			s.reattach("")
		}
		if days := now.HistoryDays(); days > 0 && time.Since(pruned) > time.Hour {
			pruned = time.Now()
			if err := s.store.DeleteConversationsBefore(pruned.AddDate(0, 0, -days)); err != nil {
				s.log.WithError(err).Warn("old conversations were not deleted")
			}
		}
		select {
		case <-ticker.C:
		case <-s.policyArrived:
		case <-ctx.Done():
			return
		}
	}
}

// forwardAudit sends events as they come, with growing pauses while the destination is down, and once more at the end.
func (s *server) forwardAudit(ctx context.Context) {
	s.policy.Await(ctx)
	for pause := time.Second; ctx.Err() == nil; {
		grown, wait := s.audit.Grown, upkeepEvery
		err := s.audit.Recover()
		if _, sendErr := s.audit.Forward(ctx, s.policy.Now()); errors.Join(err, sendErr) != nil {
			s.log.WithError(errors.Join(err, sendErr)).Warn("the audit log was not all delivered")
			grown, wait, pause = nil, pause, min(2*pause, longestPause)
		} else {
			pause = time.Second
		}
		select {
		case <-grown:
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastForward)
	defer cancel()
	_, _ = s.audit.Forward(last, s.policy.Now())
}
