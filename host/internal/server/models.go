package server

import (
	"context"
	"sync/atomic"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

func (s *session) addModelMethods(methods rpc.Methods) {
	rpc.Handle(methods, protocol.HostStatus, func(context.Context, protocol.None) (protocol.Status, error) {
		return s.user.models.Status(), nil
	})
	rpc.Handle(methods, protocol.ModelProviders, func(context.Context, protocol.None) ([]protocol.Provider, error) {
		return s.user.models.Providers(), nil
	})
	rpc.Handle(methods, protocol.ModelList, s.user.models.List)
	rpc.Handle(methods, protocol.ModelTest, s.testModel)
	rpc.Do(methods, protocol.ModelCancelTest, cancelling(&s.modelTest))
	rpc.Handle(methods, protocol.ModelSave, s.user.models.Save)
	rpc.Do(methods, protocol.ModelWarm, s.warmModel)
	rpc.Handle(methods, protocol.LocalOffer, func(context.Context, protocol.None) ([]protocol.LocalModel, error) {
		return append([]protocol.LocalModel{}, s.user.models.LocalOffer()...), nil
	})
	rpc.Handle(methods, protocol.LocalStart, s.startLocal)
	rpc.Do(methods, protocol.LocalCancel, cancelling(&s.host.localSetup))
}

func cancelling(work *atomic.Pointer[context.CancelFunc]) func(context.Context, protocol.None) error {
	return func(context.Context, protocol.None) error {
		if cancel := work.Load(); cancel != nil {
			(*cancel)()
		}
		return nil
	}
}

// testModel takes the place of a test that is still running.
func (s *session) testModel(ctx context.Context, choice protocol.ModelChoice) (protocol.ModelCheck, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if earlier := s.modelTest.Swap(&cancel); earlier != nil {
		(*earlier)()
	}
	defer s.modelTest.CompareAndSwap(&cancel, nil)
	check, err := s.user.models.Test(ctx, choice)
	if ctx.Err() != nil {
		err = problem.New(protocol.CodeCancelled, "", "The test was cancelled.")
	}
	return check, err
}

func (s *session) startLocal(ctx context.Context, params protocol.LocalParams) (protocol.Status, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if !s.host.localSetup.CompareAndSwap(nil, &cancel) {
		return protocol.Status{}, problem.New("busy", "Wait for it, or cancel it.", "A local model is being set up already.")
	}
	defer s.host.localSetup.Store(nil)
	status, err := s.user.models.LocalStart(ctx, params.Engine, func(progress protocol.Progress) { notify(s.user, protocol.LocalProgress, progress) })
	if err != nil && ctx.Err() != nil {
		err = problem.New(protocol.CodeCancelled, "Start it again to go on.", "Setting up the local model was cancelled.")
	}
	return status, err
}
