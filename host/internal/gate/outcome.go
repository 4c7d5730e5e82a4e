package gate

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

const mostDataBytes = 16 << 10

var errSenseless = phrase.Errorf("The page's answer makes no sense, so this may or may not have run.")

// After any other business failure, the handler may have run.
var failuresBeforeRunning = []string{
	"ACTION_NOT_FOUND", codeUnavailable, codeInvalidArgs, "INVALID_PARAMS", codeDenied, "HOOK_BLOCKED", "LOOP_DETECTED",
}

// judge says what became of an invoke, from what the page and the browser report and from nothing else.
func (g *Guard) judge(ctx context.Context, id string, plan *plan, raw json.RawMessage, err error) Result {
	if err != nil {
		result := refuse(codeInternal, "%v This may or may not have run.", err).result(id, plan.intent)
		result.Navigating = problem.Is(err, protocol.CodePageGone)
		return result
	}
	var response protocol.SurfaceResponse
	jsontext.Read(raw, &response)
	report := readReport(response)
	result := Result{Step: protocol.Step{Intent: plan.intent}, Response: raw, MayHaveRun: true}
	if !response.OK || !isNothing(jsontext.Get(response.Result, "error")) {
		result = failed(plan.intent, response, raw)
		// Whatever the page calls its failure, a write that left it is judged by the server's answer.
		hasActed := len(report.activity.Writes) > 0 || report.activity.Departure != ""
		if result.Step.Status == protocol.StepUnknown || !hasActed && (!result.MayHaveRun || result.Step.Status == protocol.StepRefused) {
			return result
		}
		report.failure = &protocol.Failure{Code: result.Step.Code, Message: result.Step.Message}
	}
	g.completeReport(ctx, plan, &report)

	step, facts := &result.Step, gather(plan, report)
	verdict := facts.verdict()
	step.Status, step.Basis, step.Sent = verdict.status, verdict.basis, facts.isSent(verdict)
	code, message := facts.explain(verdict)
	step.Code = code
	step.Message, step.Phrase = phrase.Say(message)
	step.Changes, step.ChangesOmitted = evidence(plan, facts)
	step.Data = bounded(report.action.Data)
	result.MayHaveRun, result.Navigating = !verdict.isSure, report.isReplaced()
	control := report.action.Control
	result.HeldAlready = control != nil && control.Holds && control.Already && len(report.changed.Controls) == 0
	return result
}

// CodeAlreadySo marks an unchanged step whose result held before it.
const CodeAlreadySo = "ALREADY_SO"

// excuse turns the failure of a needless call into what it is.
func (c Call) excuse(result *Result) {
	step := &result.Step
	isIdle := step.Status == protocol.StepFailed && !result.MayHaveRun && slices.Contains([]string{codeUnavailable, codeNotExposed, codeInvalidRequest}, step.Code)
	if c.IsNeedless && (isIdle || step.Status == protocol.StepUnchanged && len(step.Changes) == 0) {
		step.Status, step.Code, result.MayHaveRun = protocol.StepUnchanged, CodeAlreadySo, false
		step.Message, step.Phrase = phrase.Sayf("That was so already.")
	}
}

// WasRefused reports whether a call that failed can be tried again with no risk of doing it twice.
func (r Result) WasRefused() bool {
	return !r.MayHaveRun || r.Step.Status == protocol.StepFailed && r.Step.Code == codeExecutionFailed && !r.Step.Sent &&
		!slices.ContainsFunc(r.Step.Changes, func(change protocol.Change) bool { return change.Kind != protocol.ChangeFeedback })
}

func isNothing(value json.RawMessage) bool {
	return value == nil || string(value) == "null" || string(value) == "false"
}

func bounded(data json.RawMessage) json.RawMessage {
	if isNothing(data) {
		return nil
	} else if len(data) > mostDataBytes {
		return jsontext.Of(fmt.Sprintf("%.*s… (cut: the result is larger than 16 KiB)", mostDataBytes/4, data))
	}
	return data
}

// failed reads a protocol failure or a business failure.
func failed(intent protocol.Intent, response protocol.SurfaceResponse, raw json.RawMessage) Result {
	failure := cmp.Or(response.Error, &protocol.Failure{Code: codeInternal, Message: errSenseless.Error()})
	mayHaveRun := failure.Code == codeInternal
	if response.OK {
		text := jsontext.Get(response.Result, "error")
		failure = &protocol.Failure{Code: codeExecutionFailed, Message: jsontext.String(text)}
		jsontext.Read(text, failure)
		mayHaveRun = !slices.Contains(failuresBeforeRunning, failure.Code)
	}
	step := protocol.Step{Intent: intent, Status: protocol.StepFailed, Code: fmt.Sprintf("%.60s", failure.Code), Message: fmt.Sprintf("%.1000s", failure.Message)}
	switch failure.Code {
	case codeInternal:
		step.Status, step.Sent = protocol.StepUnknown, intent.Effect != protocol.Read
	case codeDenied, "HANDOFF_CANCELLED":
		step.Status = protocol.StepRefused
	}
	return Result{Step: step, Response: raw, MayHaveRun: mayHaveRun}
}
