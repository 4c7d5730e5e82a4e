package gate

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

// Deadlines are kept here, because a hidden tab's timers hardly run.
const (
	describeTimeout = 10 * time.Second
	invokeTimeout   = 30 * time.Second
	personTimeout   = 10 * time.Minute
	// After a cancel, the page has this long to say whether the action ran.
	cancelGrace = 2 * time.Second
)

func has(page protocol.Page, feature string) bool {
	return slices.Contains(page.Announcement.Features, feature)
}

func (p *plan) waitingStep() *protocol.Step {
	step := &protocol.Step{Intent: p.intent, Status: protocol.StepRunning, Tab: p.page.Tab}
	if p.capability.Handoff != nil {
		step.Status, step.Message = protocol.StepHandoff, p.capability.Handoff.Reason
	} else if p.pageAsks() {
		step.Status = protocol.StepConfirming
	}
	return step
}

// send sends an invoke once, whatever becomes of it. The caller has the page's turn.
func (g *Guard) send(ctx context.Context, id string, plan *plan) (json.RawMessage, error) {
	timeout := invokeTimeout
	// A flow may hold a handoff among its steps.
	if plan.waitingStep().Status != protocol.StepRunning || plan.capability.FlowSteps != nil {
		timeout = personTimeout
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	lingering, giveUp := context.WithCancel(context.WithoutCancel(ctx))
	defer giveUp()
	instance := plan.page.Announcement.Instance
	defer context.AfterFunc(ctx, func() {
		if has(plan.page, "cancel") {
			g.Browser.Cancel(plan.page.Key, protocol.BoundCancel{Instance: instance, ID: id})
		}
		time.AfterFunc(cancelGrace, giveUp)
	})()

	response, err := g.Browser.Request(lingering, plan.page.Key, protocol.BoundRequest{
		Instance:  instance,
		Approved:  slices.Contains([]string{byPerson, byAlways, inAdvance}, plan.approval),
		ExpiresAt: time.Now().Add(timeout).UnixMilli(),
		Overview:  plan.call.ThenDescribe && has(plan.page, Overview),
		Request: protocol.SurfaceRequest{
			Protocol: protocol.Surface, ID: id, Method: protocol.Invoke, Capability: plan.capability.ID, Input: plan.input,
		},
	})
	switch {
	case problem.Is(err, protocol.CodeNoPage):
		return nil, refuse(codeUnavailable, "The page was closed or replaced before this was sent, so it did not run.")
	case err != nil && lingering.Err() != nil:
		return nil, errNoAnswer
	}
	return response, err
}

// Highlight points out a record of an allowed site, on a page that can.
func (g *Guard) Highlight(ctx context.Context, key, record string) error {
	a, err := g.enter(ctx, key)
	if err == nil && has(a.page, "highlight") {
		g.Browser.Highlight(key, protocol.BoundHighlight{Instance: a.page.Announcement.Instance, Record: record})
	}
	return err
}
