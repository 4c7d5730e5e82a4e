package gate

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"plingside/host/internal/gate/audit"
	"plingside/protocol"
)

// What the audit log has in place of a capability.
const visitCapability = "plingside:open"

// Visit loads a saved address of an origin in a tab or, with none, in a new one. No model ever supplies one.
func (g *Guard) Visit(ctx context.Context, origin string, opening protocol.Opening) (tab int, err error) {
	page := protocol.Page{Origin: origin, URL: opening.URL}
	event := audit.Event{Time: time.Now(), Request: rand.Text(), Caller: g.caller, Origin: origin, Capability: visitCapability, Effect: protocol.Read, Approval: notNeeded}
	var site *protocol.Site
	if _, err = g.rulesFor(ctx, page); err == nil {
		site, err = g.Permissions.Site(origin)
	}
	if err == nil && site == nil {
		err = g.askAboutSite(ctx, origin)
	}
	if err == nil {
		tab, err = g.Browser.Open(ctx, opening)
	}
	if err != nil {
		return 0, errors.Join(err, g.recordRefusal(event, err))
	}
	event.Outcome = audit.Completed
	return tab, g.Journal.Record(event)
}
