package agent

import (
	"context"
	"errors"
)

func (a *Agent) runPlanner(context.Context, string) error {
	return errors.ErrUnsupported
}

func (a *Agent) warmPlanner(context.Context) error { return nil }
