package gate

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/gate/audit"
	"plingside/host/internal/settings/policy"
	"plingside/protocol"
)

// access is a page that may be used, with what the administrator and the person allow on it.
type access struct {
	page  protocol.Page
	rules policy.Site
	site  *protocol.Site
	// pack is set if the declarations are a site pack's.
	pack *protocol.PackRef
}

// accessTo finds a page that the policy allows, and asks nobody. It has no site unless the person has allowed its origin.
func (g *Guard) accessTo(ctx context.Context, key string) (a access, err error) {
	if a.page, err = g.Browser.Get(key); err != nil {
		return a, err
	}
	if a.rules, err = g.rulesFor(ctx, a.page); err == nil && a.page.Attached {
		err = g.Permissions.MayAttach(a.page.Origin)
	}
	if err == nil {
		a.pack, err = g.packOf(ctx, a.page)
	}
	if err == nil {
		a.site, err = g.Permissions.Site(a.page.Origin)
	}
	return a, err
}

// admit finds a page that the policy allows, once the person has allowed its origin.
func (g *Guard) admit(ctx context.Context, key string) (access, error) {
	a, err := g.accessTo(ctx, key)
	if err != nil || a.site != nil {
		return a, err
	}
	if err := g.askAboutSite(ctx, a.page.Origin); err != nil {
		return a, err
	}
	return g.admit(ctx, key)
}

func (g *Guard) askAboutSite(ctx context.Context, origin string) error {
	if !g.declined[origin] {
		answer, err := g.conversation.Ask(ctx, protocol.Question{Kind: protocol.AskSite, Intent: protocol.Intent{Origin: origin}})
		if err != nil {
			return err
		} else if answer == protocol.AnswerYes {
			return g.Permissions.Allow(origin)
		}
		g.declined[origin] = true
	}
	return problem.WithHint(problem.New(protocol.CodeSiteNotAllowed, "", "Plingside is not allowed on %s.", origin),
		"Allow the site when asked. On the command line, add --allow-site %s.", origin)
}

// enter admits a reader, and audits a refusal.
func (g *Guard) enter(ctx context.Context, key string) (access, error) {
	a, err := g.admit(ctx, key)
	if IsForbidden(err) && g.isNewRefusal(a.page, err) {
		event := audit.Event{Time: time.Now(), Request: rand.Text(), Caller: g.caller, Origin: a.page.Origin, Effect: protocol.Read, Approval: notNeeded}
		err = errors.Join(err, g.recordRefusal(event, err))
	}
	return a, err
}

// isNewRefusal keeps a task's every step, and a panel that polls, from filling the log with one refusal.
func (g *Guard) isNewRefusal(page protocol.Page, err error) bool {
	if g.conversation != (nobody{}) {
		noted := g.noted[page.Origin]
		g.noted[page.Origin] = true
		return !noted
	}
	// Nobody has been asked about the site yet, so nobody has refused it.
	if problem.Is(err, protocol.CodeSiteNotAllowed) {
		return false
	}
	last, _ := g.lastRefused.Swap(g.caller, page.Key)
	return last != page.Key
}
