package gate

import (
	"cmp"
	"errors"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/gate/audit"
	"plingside/host/internal/settings/policy"
	"plingside/protocol"
)

// event is what the audit log says of a call before it is sent.
func (g *Guard) event(id string, plan *plan, started time.Time) audit.Event {
	event := audit.Event{Time: started, Request: id, Caller: g.caller, Origin: plan.intent.Origin,
		Capability: plan.intent.Capability, Effect: plan.intent.Effect, Approval: plan.approval}
	if plan.intent.Record != nil {
		event.Record = plan.intent.Record.ID
	}
	if pack := plan.intent.Pack; pack != nil {
		event.Pack, event.PackHash = pack.Name, pack.Hash
	}
	return event
}

// recordRefusal enters a call that was never sent.
func (g *Guard) recordRefusal(event audit.Event, cause error) error {
	event.Outcome, event.Code = audit.Denied, problem.From(cause).Code
	event.DurationMs = time.Since(event.Time).Milliseconds()
	if refused, ok := errors.AsType[*refusal](cause); ok {
		event.Code = refused.code
	} else if refused, ok := errors.AsType[*policy.Refusal](cause); ok {
		event.Code, event.Rule = codeDenied, refused.String()
	} else if !IsForbidden(cause) {
		event.Outcome = audit.Failed
	}
	return g.Journal.Record(event)
}

// recordResult enters a call that the page was sent.
func (g *Guard) recordResult(event audit.Event, result Result) error {
	event.Code, event.DurationMs = result.Step.Code, time.Since(event.Time).Milliseconds()
	byStatus := map[protocol.StepStatus]audit.Outcome{
		protocol.StepDone: audit.Completed, protocol.StepOpened: audit.Completed, protocol.StepUnchanged: audit.Completed,
		protocol.StepRefused: audit.Denied, protocol.StepUnknown: audit.Unknown,
	}
	failure := audit.Failed
	if string(jsontext.Get(result.Response, "ok")) == "true" {
		failure = audit.BusinessError
	}
	event.Outcome = cmp.Or(byStatus[result.Step.Status], failure)
	return g.Journal.Record(event)
}

// unrecorded words a failure to record a step so that nobody takes it for a failure of the step, and repeats it.
func unrecorded(result Result, err error) error {
	if err == nil || !result.MayHaveRun {
		return err
	}
	return problem.New(protocol.CodeNotRecorded, "Do not repeat the step because of this. Check that the disk has room, and run plingside audit verify.",
		"%.80q was sent to the page and ended as %q, but could not be recorded. %v", result.Step.Capability, result.Step.Status, err)
}

// IsForbidden reports whether the person or the policy keeps a page from being used at all.
func IsForbidden(err error) bool {
	return problem.Is(err, protocol.CodeSiteNotAllowed) || problem.Is(err, policy.Refused) || problem.Is(err, policy.Invalid) || problem.Is(err, policy.Pending)
}
