package gate

import (
	"context"
	"slices"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

// A page refuses a longer focus.
const mostFocusBytes = 1000

// shownRows are those of the last overview that the caller was given.
type shownRows struct {
	page    string
	records []protocol.PageRecord
}

// lookAfresh takes the snapshot that a call is checked against. Naming the call saves the page work. But it
// also tells the page something before anyone is asked, which must not be another origin's data.
func (g *Guard) lookAfresh(ctx context.Context, p *plan) error {
	capability, input := p.call.Capability, protocol.DescribeInput{Window: Overview}
	if has(p.page, Overview) && len(g.sources(p.page)) == 0 && len(capability) <= mostFocusBytes {
		focused := input
		row := recordIn(g.shown.records, jsontext.String(jsontext.Get(p.input, "record")))
		// One row is enough, but for a redactor, which must see all that the result may quote.
		// If the row has moved, findRecord fetches it.
		if row != nil && row.Position > 0 && g.shown.page == p.page.Key && len(p.rules.RedactFields) == 0 {
			focused, p.shown = protocol.DescribeInput{Offset: row.Position - 1, Limit: 1}, g.shown.records
		}
		focused.Focus = capability
		described, err := g.describe(ctx, p.access, focused)
		p.before = described.Snapshot
		if err != nil || slices.ContainsFunc(p.before.Capabilities, func(c protocol.Capability) bool { return c.ID == capability }) {
			return err
		}
	}
	described, err := g.describe(ctx, p.access, input)
	p.before = described.Snapshot
	return err
}
