package gate

import (
	"context"
	"slices"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

// How long a reloaded document has to announce itself.
const reloadTimeout = 5 * time.Second

// pagesLike lists the pages that only their keys tell apart from this one. Another address of the site is never
// among them, since it may use the same ids for other rows.
func (g *Guard) pagesLike(page protocol.Page) []protocol.Page {
	return slices.DeleteFunc(g.Browser.All(), func(other protocol.Page) bool {
		return other.Tab != page.Tab || other.Origin != page.Origin || other.URL != page.URL || other.Announcement.App != page.Announcement.App
	})
}

// outlastsReload reports whether a question about a page stays good when the page is loaded again. That is so
// where the page itself shows the question, and has no second runtime that could be taken for this one.
func (g *Guard) outlastsReload(page protocol.Page) bool {
	return page.Embedded && !slices.ContainsFunc(g.pagesLike(page), func(other protocol.Page) bool { return other.Key != page.Key })
}

// followReload moves a plan that was never sent to the document that has taken its page's place, and reports
// whether it did. The plan must then be checked again.
func (g *Guard) followReload(ctx context.Context, p *plan, failure error) bool {
	if !p.outlastsReload || !problem.Is(failure, protocol.CodeNoPage) && !problem.Is(failure, protocol.CodePageGone) {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, reloadTimeout)
	defer cancel()
	var found []protocol.Page
	isNew := func() bool { return len(found) == 1 && found[0].Key != p.page.Key }
	g.Browser.Await(ctx, func() bool {
		found = g.pagesLike(p.page)
		return isNew() || slices.ContainsFunc(g.Browser.All(), func(page protocol.Page) bool { return page.URL != p.page.URL })
	})
	if !isNew() {
		return false
	}
	p.page, p.call.Page, p.wasReloaded = found[0], found[0].Key, true
	if record := p.intent.Record; record != nil {
		// The question that was shown holds the old one.
		p.intent.Record = new(*record)
		p.intent.Record.Page = p.page.Key
	}
	return true
}

// showsSameAs compares what two plans act on. With no row that includes the state, as a reload empties a form.
func (p *plan) showsSameAs(earlier *plan) bool {
	return p.hasTargetOf(earlier) && (p.row != "" || jsontext.Equal(jsontext.Of(p.before.Context.State), jsontext.Of(earlier.before.Context.State)))
}
