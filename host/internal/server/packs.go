package server

import (
	"context"
	"strings"
	"sync"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/pack"
	"plingside/host/internal/settings/policy"
	"plingside/host/internal/task/teach"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

const mostPacksOnAPage = 4

// sitePacks is a browser's packs, and what it was last told of them.
type sitePacks struct {
	library pack.Library

	mu   sync.Mutex
	told *string
}

func (s *session) addPackMethods(methods rpc.Methods) {
	library := &s.packs.library
	// changing has the browser follow a change before the client hears of it.
	changing := func(ctx context.Context, change func(policy.Policy) error) error {
		if err := change(s.host.policy.Await(ctx)); err != nil {
			return err
		}
		return s.tellPacks(ctx)
	}
	rpc.Handle(methods, protocol.PackList, func(ctx context.Context, _ protocol.None) (all []protocol.ListedPack, err error) {
		err = changing(ctx, func(now policy.Policy) error {
			all, err = library.List(now)
			return err
		})
		return append(all, pack.Shipped()...), err
	})
	rpc.Handle(methods, protocol.PackRead, func(ctx context.Context, source protocol.PackSource) (protocol.ListedPack, error) {
		return library.Find(s.host.policy.Await(ctx), source)
	})
	rpc.Handle(methods, protocol.PackAdd, func(ctx context.Context, source protocol.PackSource) (listed protocol.ListedPack, err error) {
		err = changing(ctx, func(now policy.Policy) error {
			if listed, err = library.Find(now, source); err != nil {
				return err
			}
			return library.Add(now, listed)
		})
		return listed, err
	})
	rpc.Do(methods, protocol.PackRemove, func(ctx context.Context, named protocol.PackName) error {
		return changing(ctx, func(policy.Policy) error { return library.Remove(named.Name) })
	})
	rpc.Do(methods, protocol.PackTry, func(ctx context.Context, files []protocol.File) error {
		return changing(ctx, func(now policy.Policy) error { return library.Try(now, files) })
	})
	rpc.Handle(methods, protocol.PackTeach, func(ctx context.Context, teaching protocol.Teaching) (protocol.Taught, error) {
		return s.gate.Open(protocol.CallerAction, nil).Teach(ctx, teaching)
	})
	rpc.Handle(methods, protocol.PackDescribe, func(ctx context.Context, rules []protocol.PackRule) ([]protocol.PackRule, error) {
		model, err := s.user.models.Open(ctx)
		if err != nil {
			return nil, err
		}
		return teach.Describe(ctx, model.Model, rules)
	})
	s.needing(policy.UserPacks, methods, string(protocol.PackDescribe))
	rpc.Handle(methods, protocol.PackAttributes, func(_ context.Context, made protocol.Pack) (protocol.File, error) {
		return pack.Attributes(made), nil
	})
}

// packsFor gives a document its packs. A frame has those of its tab's page too, if the two are of one origin.
func (s *session) packsFor(ctx context.Context, asker protocol.PackAsker) ([]protocol.AppliedPack, error) {
	now, applied := s.host.policy.Await(ctx), []protocol.AppliedPack{}
	all, err := s.packs.library.InForce(now)
	for _, listed := range all {
		isFor := pack.Matches(*listed.Pack, asker.URL) || strings.HasPrefix(asker.Top, asker.Origin+"/") && pack.Matches(*listed.Pack, asker.Top)
		if isFor && len(applied) < mostPacksOnAPage && now.Blocks(protocol.Address{Origin: asker.Origin}) == nil {
			applied = append(applied, pack.On(asker.Origin, listed, now))
		}
	}
	return applied, err
}

// tellPacks brings the browser up to date, if it is not.
func (s *session) tellPacks(ctx context.Context) error {
	now := s.host.policy.Await(ctx)
	if err := now.Stopped(); problem.Is(err, policy.Pending) {
		return err
	}
	s.packs.mu.Lock()
	defer s.packs.mu.Unlock()
	all, err := s.packs.library.InForce(now)
	var hashes string
	if len(all) > 0 {
		// What a document gets of a pack depends on the policy too.
		hashes = string(jsontext.Of(now.Sources))
	}
	for _, listed := range all {
		if hashes += listed.Hash; listed.Managed {
			hashes += " managed"
		}
	}
	if err != nil || s.packs.told != nil && *s.packs.told == hashes {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 2*upkeepEvery)
	defer cancel()
	if err = s.pages.SetPackSites(ctx, pack.Sites(all)); err == nil {
		s.packs.told = &hashes
	}
	return err
}

// followPacks notices the packs that a command or an administrator changes, until the result is called.
func (s *session) followPacks(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var following sync.WaitGroup
	following.Go(func() {
		for ctx.Err() == nil {
			// A client that asks for the packs is told what fails.
			_ = s.tellPacks(ctx)
			select {
			case <-time.After(upkeepEvery):
			case <-ctx.Done():
			}
		}
	})
	return func() {
		cancel()
		following.Wait()
	}
}
