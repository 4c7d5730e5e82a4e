package gate

import (
	"context"
	"fmt"
	"strings"

	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

// packOf refuses the page of a pack that is no longer in force. Any other page has no pack.
func (g *Guard) packOf(ctx context.Context, page protocol.Page) (pack *protocol.PackRef, err error) {
	if hash, isPack := strings.CutPrefix(page.Announcement.Instance, protocol.PackInstance); isPack && g.Packs != nil {
		pack, err = g.Packs(g.Policy(ctx), page.Origin, hash)
	} else if isPack {
		err = problem.New(protocol.CodeNoPage, "Reload the page.", "This page's pack has been changed or removed.")
	}
	return pack, err
}

// askForOwnPack has each write of a person's own pack ask, since neither the site nor an administrator vouched for its words.
func askForOwnPack(capabilities []protocol.Capability, pack *protocol.PackRef) {
	for i := range capabilities {
		if c := &capabilities[i]; pack != nil && !pack.Managed && c.Effect != protocol.Read && c.Approval == protocol.ApprovalNone {
			c.Approval = protocol.ApprovalAsk
		}
	}
}

// alwaysKey names what "Always allow" is given to. In another pack, or a changed one, the same id may press something else.
func (p *plan) alwaysKey() string {
	if p.pack == nil {
		return p.capability.ID
	}
	return fmt.Sprintf("%s (%s %.16s)", p.capability.ID, p.pack.Name, p.pack.Hash)
}
