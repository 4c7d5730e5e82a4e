package server

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"plingside/host/internal/settings/policy"
	"plingside/host/internal/task/conformance"
	"plingside/host/internal/task/inspect"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

const (
	mostEarlierCalls = 200
	oldestCall       = 24 * time.Hour
)

func (s *session) inspector() inspect.Inspector {
	return inspect.Inspector{Guard: s.gate.Open(protocol.CallerInspector, nil), Browser: s.pages}
}

func (s *session) addInspectorMethods(methods rpc.Methods) {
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
		page, err := s.pages.Get(ref.Page)
		if err != nil {
			return protocol.Conformance{}, err
		}
		return conformance.Test(ctx, s.inspector().Guard, page)
	})
	rpc.Handle(methods, protocol.InspectCalls, s.earlierCalls)
	rpc.Handle(methods, protocol.InspectRun, func(ctx context.Context, params protocol.ActionParams) (json.RawMessage, error) {
		// A developer's trials stay in the audit log, and out of the history.
		defer func() { _ = s.user.conversations.Delete(params.Conversation) }()
		return s.runAction(ctx, protocol.CallerInspector, params)
	})
	rpc.Handle(methods, protocol.InspectExport, func(_ context.Context, params protocol.ExportParams) (protocol.Trace, error) {
		return inspect.Export(params), nil
	})
	rpc.Handle(methods, protocol.InspectImport, func(_ context.Context, file protocol.File) (protocol.Trace, error) {
		return inspect.Import(file)
	})
}

// earlierCalls gives a tab's stored steps. A browser may reuse a tab's number after a restart, so only those of the
// sites that it shows now count.
func (s *session) earlierCalls(ctx context.Context, ref protocol.TabRef) ([]protocol.EntryEvent, error) {
	if err := s.host.policy.Await(ctx).Allows(policy.Inspector); err != nil {
		return nil, err
	}
	events, err := s.user.store.StepsInTab(ref.Tab, time.Now().Add(-oldestCall), mostEarlierCalls)
	open := s.pages.InTabs([]int{ref.Tab})
	return slices.DeleteFunc(events, func(event protocol.EntryEvent) bool {
		return !slices.ContainsFunc(open, func(page protocol.Page) bool { return page.Origin == event.Entry.Step.Origin })
	}), err
}
