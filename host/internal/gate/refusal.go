package gate

import (
	"errors"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/phrase"
	"plingside/host/internal/settings/policy"
	"plingside/protocol"
)

// The gate refuses with the codes that a page would use.
const (
	codeNotExposed      = "CAPABILITY_NOT_EXPOSED"
	codeInvalidRequest  = "INVALID_REQUEST"
	codeInternal        = "INTERNAL_ERROR"
	codeInvalidArgs     = "INVALID_ARGS"
	codeUnavailable     = "ACTION_UNAVAILABLE"
	codeExecutionFailed = "EXECUTION_FAILED"
	codeDenied          = "PERMISSION_DENIED"
)

// refusal is a call that never reached the page, or whose answer never came back.
type refusal struct {
	code string
	error
}

func refuse(code, format string, args ...any) *refusal {
	return &refusal{code, phrase.Errorf(format, args...)}
}

// asRefusal gives nil for an error that is no verdict on the call.
func asRefusal(err error) *refusal {
	if _, byPolicy := errors.AsType[*policy.Refusal](err); byPolicy {
		return refuse(codeDenied, "%v", err)
	}
	refused, _ := errors.AsType[*refusal](err)
	return refused
}

func (r *refusal) Unwrap() error { return r.error }

// result answers in the page's place, as a protocol failure or a business failure according to the code.
func (r *refusal) result(id string, intent protocol.Intent) Result {
	failure := protocol.Failure{Code: r.code, Message: r.Error()}
	response := protocol.SurfaceResponse{Protocol: protocol.Surface, ID: id}
	if r.code == codeNotExposed || r.code == codeInvalidRequest || r.code == codeInternal {
		response.Error = &failure
	} else {
		response.OK, response.Result = true, jsontext.Of(protocol.InvokeResult{Error: &failure})
	}
	result := failed(intent, response, jsontext.Of(response))
	result.Step.Phrase = phrase.Of(r)
	return result
}
