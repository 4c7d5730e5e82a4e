package permission

import (
	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

// MayAttach gives the reason why the extension may not put its own surface over an origin's pages, or nil.
// It is the one check: the host makes it before attaching, and the gate before every request to such a page.
func (b Book) MayAttach(origin string) error {
	site, err := b.Site(origin)
	if err == nil && (site == nil || !site.Attach) {
		return problem.New(protocol.CodeSiteNotAllowed, "Turn it on in the side panel. On the command line, add --attach.",
			"Connecting to %s is off.", origin)
	}
	return err
}

// SetAttach turns attaching on, which also allows the origin, or off.
func (b Book) SetAttach(origin string, attach bool) error {
	if attach {
		if err := b.Allow(origin); err != nil {
			return err
		}
	}
	return b.ChangePermissions(func(all *protocol.Permissions) {
		if site := find(all, origin); site != nil {
			site.Attach = attach
		}
	})
}
