package gate

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"

	"plingside/host/internal/settings/policy"
	"plingside/protocol"
)

// Probe looks at the elements of an allowed page. Of the documents that announced nothing, and so cannot be
// allowed, it learns only whether they hold declarations.
func (g *Guard) Probe(ctx context.Context, probe protocol.Probe) (protocol.Probed, error) {
	if probe.Page != "" {
		if _, err := g.enter(ctx, probe.Page); err != nil {
			return protocol.Probed{}, err
		}
	} else if err := g.Policy(ctx).Allows(policy.Inspector); err != nil {
		return protocol.Probed{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, describeTimeout)
	defer cancel()
	probed, err := g.Browser.Probe(ctx, probe)
	if errors.Is(err, context.DeadlineExceeded) {
		err = errNoAnswer
	}
	return probed, err
}

// Try sends a request that may be malformed, and gives the page's answer as it is. It can run nothing: whatever
// the method, the only capability that it names is one made up here.
func (g *Guard) Try(ctx context.Context, key string, request protocol.SurfaceRequest) (json.RawMessage, error) {
	a, err := g.enter(ctx, key)
	if err != nil {
		return nil, err
	}
	if request.Capability != "" {
		request.Capability = "undeclared_" + rand.Text()
	}
	return g.ask(ctx, a.page, request)
}
