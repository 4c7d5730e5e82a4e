package gate

import (
	"context"
	"slices"
	"strings"

	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

// Point is the feature of a page that can point out a control.
const Point = "point"

// Point shows the person a capability's control without pressing it, and gives the capability's description.
func (g *Guard) Point(ctx context.Context, key string, point protocol.BoundPoint) (description string, err error) {
	described, err := g.Describe(ctx, key, protocol.DescribeInput{})
	if err != nil {
		return "", err
	}
	snapshot := described.Snapshot
	if at := slices.IndexFunc(snapshot.Capabilities, func(c protocol.Capability) bool { return c.ID == point.Capability }); at >= 0 {
		description = snapshot.Capabilities[at].Description
	} else if !slices.ContainsFunc(snapshot.Context.Unavailable, func(u protocol.Unavailable) bool { return strings.Split(u.ID, "@")[0] == point.Capability }) {
		return "", problem.New("bad_params", "", "The page offers no action %.80q.", point.Capability)
	}
	page, err := g.Browser.Get(key)
	var pointed protocol.Pointed
	if err == nil && page.Embedded && has(page, Point) {
		ctx, cancel := context.WithTimeout(ctx, describeTimeout)
		defer cancel()
		point.Instance = page.Announcement.Instance
		pointed, err = g.Browser.Point(ctx, key, point)
	}
	if err == nil && !pointed.Shown {
		err = problem.New("no_control", "", "The page shows no control for this at the moment.")
	}
	return description, err
}
