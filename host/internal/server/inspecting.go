package server

import (
	"context"
	"encoding/json"

	"plingside/host/internal/task/conformance"
	"plingside/host/internal/task/inspect"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

func (s *server) inspector() inspect.Inspector {
	return inspect.Inspector{Guard: s.gate.Open(protocol.CallerInspector, nil), Browser: s.browser}
}

func (s *server) addInspectorMethods(methods rpc.Methods) {
	rpc.Handle(methods, protocol.InspectLook, func(ctx context.Context, ref protocol.PageRef) (protocol.Look, error) {
		return s.inspector().Look(ctx, ref.Page)
	})
	rpc.Handle(methods, protocol.InspectRecords, func(ctx context.Context, ref protocol.PageRef) ([]protocol.PageRecord, error) {
		return s.inspector().Records(ctx, ref.Page)
	})
	rpc.Handle(methods, protocol.InspectPrompt, func(ctx context.Context, ref protocol.PageRef) (protocol.Prompt, error) {
		return s.inspector().Prompt(ctx, ref.Page)
	})
	rpc.Handle(methods, protocol.InspectCheck, func(ctx context.Context, params protocol.CheckParams) (protocol.Checked, error) {
		return s.inspector().Check(ctx, params)
	})
	rpc.Handle(methods, protocol.InspectPoint, func(ctx context.Context, params protocol.PointParams) (protocol.Probed, error) {
		return s.inspector().Guard.Probe(ctx, protocol.Probe{Page: params.Page, Pointing: &params.Pointing})
	})
	rpc.Handle(methods, protocol.InspectConformance, func(ctx context.Context, ref protocol.PageRef) (protocol.Conformance, error) {
		page, err := s.browser.Get(ref.Page)
		if err != nil {
			return protocol.Conformance{}, err
		}
		return conformance.Test(ctx, s.inspector().Guard, page)
	})
	rpc.Handle(methods, protocol.InspectRun, func(ctx context.Context, params protocol.ActionParams) (json.RawMessage, error) {
		// A developer's trials stay in the audit log, and out of the history.
		defer func() { _ = s.conversations.Delete(params.Conversation) }()
		return s.runAction(ctx, protocol.CallerInspector, params)
	})
	rpc.Handle(methods, protocol.InspectExport, func(_ context.Context, params protocol.ExportParams) (protocol.Trace, error) {
		return inspect.Export(params), nil
	})
	rpc.Handle(methods, protocol.InspectImport, func(_ context.Context, file protocol.File) (protocol.Trace, error) {
		return inspect.Import(file)
	})
}
