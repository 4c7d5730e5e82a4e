package gate

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"plingside/host/internal/jsontext"
	"plingside/host/internal/problem"
	"plingside/protocol"
)

const mostDataBytes = 16 << 10

// After any other business failure, the handler may have run.
var failuresBeforeRunning = []string{
	"ACTION_NOT_FOUND", codeUnavailable, codeInvalidArgs, "INVALID_PARAMS", codeDenied, "HOOK_BLOCKED", "LOOP_DETECTED",
}

// judge reads what became of an invoke from the page's answer, and from nothing else.
func judge(id string, plan *plan, raw json.RawMessage, err error) Result {
	if err != nil {
		result := refuse(codeInternal, "%v This may or may not have run.", err).result(id, plan.intent)
		result.Navigating = problem.Is(err, "page_gone")
		return result
	}
	var response protocol.SurfaceResponse
	jsontext.Read(raw, &response)
	if failure := jsontext.Get(response.Result, "error"); !response.OK || !isNothing(failure) {
		return failed(plan.intent, response, raw)
	}

	var invoked protocol.InvokeResult
	jsontext.Read(response.Result, &invoked)
	step := protocol.Step{Intent: plan.intent, Status: protocol.StepDone, Data: response.Result}
	action := cmp.Or(invoked.Result, &protocol.ActionResult{})
	if action.OK {
		step.Data, step.Message = action.Data, fmt.Sprintf("%.500s", action.Warning)
	}
	if isNothing(step.Data) {
		step.Data = nil
	} else if len(step.Data) > mostDataBytes {
		step.Data = jsontext.Of(fmt.Sprintf("%.*s… (cut: the result is larger than 16 KiB)", mostDataBytes/4, step.Data))
	}
	step.Changes, step.ChangesOmitted = evidence(plan, action.Changed, response.After)
	if action.Navigating && !slices.ContainsFunc(step.Changes, func(c protocol.Change) bool { return c.Kind == protocol.ChangePage }) {
		step.Changes = append(step.Changes, protocol.Change{Kind: protocol.ChangePage})
	}
	// In a handoff it is the person who is meant to leave the page.
	if action.Navigating && action.Unsettled && plan.capability.Handoff == nil {
		step.Status, step.Message = protocol.StepUnknown, "The page was left while this ran, so it may or may not have taken effect."
	} else if step.Effect != protocol.Read {
		weigh(&step, action)
	}
	return Result{Step: step, Response: raw, MayHaveRun: true, Navigating: action.Navigating}
}

func isNothing(value json.RawMessage) bool {
	return value == nil || string(value) == "null" || string(value) == "false"
}

// weigh keeps a write from counting as done when the page says that nothing came of it.
func weigh(step *protocol.Step, action *protocol.ActionResult) {
	complaint, changed, otherRowChanged, controlSet := "", false, false, false
	for _, change := range step.Changes {
		switch {
		case change.Kind == protocol.ChangeFeedback && change.Name == "error":
			complaint = jsontext.String(change.To)
		case change.Kind == protocol.ChangeControl:
			controlSet = true
		case change.Kind == protocol.ChangeUpdated && step.Record != nil && change.Record.ID != step.Record.ID:
			otherRowChanged = true
		case change.Kind != protocol.ChangeFeedback && change.Kind != protocol.ChangeActions:
			changed = true
		}
	}
	switch {
	case changed, otherRowChanged && complaint == "":
	case otherRowChanged:
		// That change may be someone else's, or the alert may be no error.
		step.Status, step.Message = protocol.StepUnknown, "It ran, but only other rows changed, and the page says: "+complaint
	case complaint != "":
		step.Status, step.Message = protocol.StepUnchanged, complaint
	case action.Unsettled && !controlSet:
		step.Status, step.Message = protocol.StepUnknown, "It ran, and the page was still working when the wait ended."
	case len(step.Changes) == 0 && action.Warning != "":
		step.Status = protocol.StepUnchanged
	}
}

// failed reads a protocol failure or a business failure.
func failed(intent protocol.Intent, response protocol.SurfaceResponse, raw json.RawMessage) Result {
	failure := cmp.Or(response.Error, &protocol.Failure{Code: codeInternal, Message: "The page's answer makes no sense, so this may or may not have run."})
	mayHaveRun := failure.Code == codeInternal
	if response.OK {
		text := jsontext.Get(response.Result, "error")
		failure = &protocol.Failure{Code: "EXECUTION_FAILED", Message: jsontext.String(text)}
		jsontext.Read(text, failure)
		mayHaveRun = !slices.Contains(failuresBeforeRunning, failure.Code)
	}
	step := protocol.Step{Intent: intent, Status: protocol.StepFailed, Code: fmt.Sprintf("%.60s", failure.Code), Message: fmt.Sprintf("%.1000s", failure.Message)}
	switch failure.Code {
	case codeInternal:
		step.Status = protocol.StepUnknown
	case codeDenied, "HANDOFF_CANCELLED":
		step.Status = protocol.StepRefused
	}
	return Result{Step: step, Response: raw, MayHaveRun: mayHaveRun}
}
