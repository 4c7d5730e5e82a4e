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
	if has(p.page, Overview) && (len(g.sources(p.page)) == 0 || p.call.Grant != nil) && len(capability) <= mostFocusBytes {
		focused, id := input, jsontext.String(jsontext.Get(p.input, "record"))
		// One row is enough, but for a redactor, which must see all that the result may quote.
		if id != "" && len(p.rules.RedactFields) == 0 {
			if g.shown.page == p.page.Key {
				p.shown = g.shown.records
			}
			if row := recordIn(p.shown, id); has(p.page, selectFeature) {
				focused = protocol.DescribeInput{Record: []string{id}}
			} else if row != nil && row.Position > 0 {
				// If the row has moved, findRecord fetches it.
				focused = protocol.DescribeInput{Offset: row.Position - 1, Limit: 1}
			}
		}
		focused.Focus = capability
		described, err := g.describe(ctx, p.access, focused)
		p.before = described.Snapshot
		if err != nil && !isUnknownRecord(err) || slices.ContainsFunc(p.before.Capabilities, func(c protocol.Capability) bool { return c.ID == capability }) {
			p.hasRow = focused.Record != nil
			return err
		}
	}
	described, err := g.describe(ctx, p.access, input)
	p.before = described.Snapshot
	return err
}
