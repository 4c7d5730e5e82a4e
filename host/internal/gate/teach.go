package gate

import (
	"context"
	"errors"

	"plingside/host/internal/settings/policy"
	"plingside/protocol"
)

// Teach lets the person draft a pack on a page that the policy allows. No action runs, and no model hears of it.
func (g *Guard) Teach(ctx context.Context, teaching protocol.Teaching) (protocol.Taught, error) {
	now := g.Policy(ctx)
	if err := now.Allows(policy.UserPacks); err != nil {
		return protocol.Taught{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, describeTimeout)
	defer cancel()
	address, err := g.Browser.AddressOf(ctx, teaching.Tab)
	if err == nil {
		_, err = now.Site(address.Origin, address.URL)
	}
	if err != nil {
		return protocol.Taught{}, err
	}
	teaching.Origin = address.Origin
	taught, err := g.Browser.Teach(ctx, teaching)
	if errors.Is(err, context.DeadlineExceeded) {
		err = errNoAnswer
	}
	return taught, err
}
