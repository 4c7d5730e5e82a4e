package gate

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"time"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/gate/audit"
	"plingside/host/internal/settings/policy"
	"plingside/protocol"
)

// Foresee gives the refusal that a later call is sure to meet, from the policy or the person's mode, and audits it.
// An intent with no URL could run on any page of its origin. The call itself is checked again, whatever this says.
func (g *Guard) Foresee(ctx context.Context, intent protocol.Intent) error {
	refusal := g.sureRefusal(g.Policy(ctx), intent)
	if refusal == nil {
		return nil
	}
	event := audit.Event{Time: time.Now(), Request: rand.Text(), Caller: g.caller, Origin: intent.Origin,
		Capability: intent.Capability, Effect: intent.Effect, Approval: notNeeded}
	return errors.Join(refusal, g.recordRefusal(event, refusal))
}

func (g *Guard) sureRefusal(now policy.Policy, intent protocol.Intent) error {
	if feature, has := featureOf[g.caller]; has && now.Allows(feature) != nil {
		return now.Allows(feature)
	}
	allows := func(rules policy.Site) error {
		return rules.Allows(protocol.Capability{ID: intent.Capability, Effect: intent.Effect})
	}
	refusal := now.Everywhere(intent.Origin, allows)
	if intent.URL != "" {
		rules, err := now.Site(intent.Origin, intent.URL)
		refusal = cmp.Or(err, allows(rules))
	}
	// A failure to read the permissions is left for the call to meet.
	if site, _ := g.Permissions.Site(intent.Origin); refusal == nil && site != nil && site.Mode == protocol.ModeReadOnly && intent.Effect != protocol.Read {
		return problem.New("read_only", "Change the site's mode under Sites and permissions.", "%v", errReadOnly)
	}
	return refusal
}

// Check takes a call through the checks, and no further. The step has no status if it passes them.
func (g *Guard) Check(ctx context.Context, call Call) (protocol.Step, error) {
	plan, err := g.plan(ctx, call)
	refused := asRefusal(err)
	if refused == nil {
		return protocol.Step{Intent: plan.intent}, err
	}
	result := refused.result("", plan.intent)
	call.excuse(&result)
	return result.Step, nil
}
