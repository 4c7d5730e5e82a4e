package server

import (
	"context"
	"errors"
	"regexp"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/policy"
	"plingside/host/internal/store"
	"plingside/protocol"
)

var aboutTheModel = regexp.MustCompile(`^(model_|key_|local_)`)

// reword logs what only the site's operator can mend, and gives what a visitor is told of it. The original may
// name an address, a path or a setting, and may quote the provider.
func (v *Visitors) reword(err error) error {
	code := protocol.ProblemCode(problem.From(err).Code)
	var told error
	switch {
	case errors.Is(err, context.Canceled):
		return err
	case code == protocol.CodeNoModel:
		return problem.New(code, "Type / to choose one of the page's actions yourself.", "This site's assistant has no model yet.")
	case code == "model_context":
		told = problem.New(code, "Start a new conversation.", "This conversation has grown too long for the model.")
	case aboutTheModel.MatchString(string(code)):
		told = problem.New("model_unavailable", "Try again in a moment, or type / to choose an action yourself.", "The assistant's model is not answering as it should.")
	case code == protocol.CodeNotRecorded:
		told = problem.New(code, "Do not repeat the step because of this. Check the page.", "A step was sent to the page, but could not be recorded.")
	case code == protocol.CodeStoreDown, code == protocol.CodeStoreDamaged, code == "store_failed":
		told = store.ErrDown
	case code == protocol.CodeInternal, code == problem.Usage, code == policy.Invalid:
		told = problem.New(protocol.CodeInternal, "Try again later. If it goes on, tell the site's owner.", "The assistant has a fault that only the site can mend.")
	default:
		return err
	}
	v.Log.WithField("code", code).Warn(store.Cause(err))
	return told
}
