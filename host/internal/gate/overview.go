package gate

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"plingside/host/internal/jsontext"
	"plingside/protocol"
)

// Overview is the feature, and the window, that gives the first rows, the last rows and those in the viewport.
// A page without it gives the first.
const Overview = "overview"

// Reading a task's other pages may take long, or wait for the person.
const overviewLasts = time.Second

// A page refuses a longer focus.
const mostFocusBytes = 1000

// lookAfresh gives the snapshot that a call is checked against. Naming the capability saves the page work. But
// it also tells the page something before anyone is asked, which must not be another origin's data.
func (s *Session) lookAfresh(ctx context.Context, a access, capability string) (protocol.Snapshot, error) {
	if has(a.page, Overview) && len(s.sources(a.page)) == 0 && len(capability) <= mostFocusBytes {
		focused, err := s.describe(ctx, a, protocol.DescribeInput{Window: Overview, Focus: capability})
		if err != nil || slices.ContainsFunc(focused.Snapshot.Capabilities, func(c protocol.Capability) bool { return c.ID == capability }) {
			return focused.Snapshot, err
		}
	}
	whole, err := s.describe(ctx, a, protocol.DescribeInput{Window: Overview})
	return whole.Snapshot, err
}

// overview is the snapshot that came with an invoke's response. It stands in for one describe, which would
// cost a round trip, and passes the same filters.
type overview struct {
	page     string
	snapshot json.RawMessage
	came     time.Time
}

// takeFrom keeps a response's overview, and gives the response without it: no policy has filtered it yet.
func (o *overview) takeFrom(response json.RawMessage, page protocol.Page) json.RawMessage {
	if *o = (overview{page.Key, jsontext.Get(response, Overview), time.Now()}); o.snapshot == nil {
		return response
	}
	return jsontext.From(response, Overview).JSON()
}

// use gives it as the answer to a describe, once, or else nil.
func (o *overview) use(page protocol.Page) json.RawMessage {
	if o.snapshot == nil || o.page != page.Key || time.Since(o.came) > overviewLasts {
		return nil
	}
	defer func() { *o = overview{} }()
	return jsontext.Of(protocol.SurfaceResponse{Protocol: protocol.Surface, OK: true, Result: o.snapshot})
}
