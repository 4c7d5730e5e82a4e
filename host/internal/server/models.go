package server

import (
	"context"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

func (s *server) addModelMethods(methods rpc.Methods) {
	rpc.Handle(methods, protocol.HostStatus, func(context.Context, protocol.None) (protocol.Status, error) {
		return s.models.Status(), nil
	})
	rpc.Handle(methods, protocol.ModelProviders, func(context.Context, protocol.None) ([]protocol.Provider, error) {
		return s.models.Providers(), nil
	})
	rpc.Handle(methods, protocol.ModelList, s.models.List)
	rpc.Handle(methods, protocol.ModelTest, s.models.Test)
	rpc.Handle(methods, protocol.ModelSave, s.models.Save)
	rpc.Do(methods, protocol.ModelWarm, s.warmModel)
	rpc.Handle(methods, protocol.LocalOffer, func(context.Context, protocol.None) ([]protocol.LocalModel, error) {
		return append([]protocol.LocalModel{}, s.models.LocalOffer()...), nil
	})
	rpc.Handle(methods, protocol.LocalStart, s.startLocal)
	rpc.Do(methods, protocol.LocalCancel, func(context.Context, protocol.None) error {
		if cancel := s.cancelLocal.Load(); cancel != nil {
			(*cancel)()
		}
		return nil
	})
}

func (s *server) startLocal(ctx context.Context, params protocol.LocalParams) (protocol.Status, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if !s.cancelLocal.CompareAndSwap(nil, &cancel) {
		return protocol.Status{}, problem.New("busy", "Wait for it, or cancel it.", "A local model is being set up already.")
	}
	defer s.cancelLocal.Store(nil)
	status, err := s.models.LocalStart(ctx, params.Engine, func(progress protocol.Progress) { broadcast(s, protocol.LocalProgress, progress) })
	if err != nil && ctx.Err() != nil {
		err = problem.New("cancelled", "Start it again to go on.", "Setting up the local model was cancelled.")
	}
	return status, err
}
