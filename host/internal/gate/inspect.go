package gate

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"

	"plingside/host/internal/policy"
	"plingside/protocol"
)

// Probe looks at the elements of an allowed page. Of the documents that announced nothing, and so cannot be
// allowed, it learns only whether they hold declarations.
func (s *Session) Probe(ctx context.Context, probe protocol.Probe) (protocol.Probed, error) {
	if probe.Page != "" {
		if _, err := s.enter(ctx, probe.Page); err != nil {
			return protocol.Probed{}, err
		}
	} else if err := s.Policy(ctx).Allows(policy.Inspector); err != nil {
		return protocol.Probed{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, describeTimeout)
	defer cancel()
	probed, err := s.Browser.Probe(ctx, probe)
	if errors.Is(err, context.DeadlineExceeded) {
		err = errNoAnswer
	}
	return probed, err
}

// Try sends a request that may be malformed, and gives the page's answer as it is. It can run nothing: whatever
// the method, the only capability that it names is one made up here.
func (s *Session) Try(ctx context.Context, key string, request protocol.SurfaceRequest) (json.RawMessage, error) {
	a, err := s.enter(ctx, key)
	if err != nil {
		return nil, err
	}
	if request.Capability != "" {
		request.Capability = "undeclared_" + rand.Text()
	}
	return s.ask(ctx, a.page, request)
}
