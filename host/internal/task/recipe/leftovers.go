package recipe

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"plingside/protocol"
)

const (
	openForRun = "run"
	openForRow = "row"
	// A page announces itself before it has fetched its data.
	readyTimeout = 5 * time.Second
	readyPoll    = 50 * time.Millisecond
)

// originOf gives the origin of the recipe's own address, as its steps spell it.
func originOf(recipe protocol.Recipe) string {
	address, err := url.Parse(recipe.URL)
	for _, step := range recipe.Steps {
		if err == nil && address.User == nil && strings.EqualFold(step.Origin, address.Scheme+"://"+address.Host) {
			return step.Origin
		}
	}
	return ""
}

// open loads the recipe's own address, and gives the page time to offer the first step.
func (r *replay) open(ctx context.Context) error {
	if err := r.pages.Visit(ctx, originOf(r.recipe), r.recipe.URL); err != nil {
		return err
	}
	first := r.recipe.Steps[0]
	for deadline := time.Now().Add(readyTimeout); ctx.Err() == nil && time.Now().Before(deadline); time.Sleep(readyPoll) {
		if at, err := r.findPage(ctx, first); err != nil || at.offers && (first.Record == nil || at.hasRecords) {
			break
		}
	}
	return ctx.Err()
}

// isInTheWay reports whether a row has left something on the page that the next row's steps could act on: an open
// dialog, a flipped control, or the half of a whole, such as a filled basket. Work on a record of its own is none.
func (r *replay) isInTheWay() bool {
	if r.Done == len(r.recipe.Steps) || r.Way == nil {
		return r.leftOpen && (r.Done < len(r.recipe.Steps) || len(r.skipped) > 0)
	}
	isOnOwnRow := r.nextRow(r.Done) != nil || len(r.Way.Rows) > 0
	return r.leftOpen || r.Way.Flipped > 0 || !isOnOwnRow && len(r.Way.Left)+len(r.Added)+len(r.Way.Unseen) > 0
}

// isStillShown reports whether the page shows any of what a half-done row's writes left. In doubt, it does.
func (r *replay) isStillShown(ctx context.Context) bool {
	if r.Way == nil || r.Done >= len(r.recipe.Steps) {
		return false
	}
	next := r.recipe.Steps[r.Done]
	at, err := r.findPage(ctx, next)
	if err != nil {
		return true
	}
	for key, left := range r.Way.Left {
		if fact, ours := strings.CutPrefix(key, next.Origin+" "); ours && digest(at.now[fact]) == left {
			return true
		}
	}
	// A row that was added matters only to a step that acts on the whole list.
	return at.offers && r.nextRow(r.Done) == nil && slices.ContainsFunc(r.addedIDs(), func(id string) bool {
		records, err := r.pages.FetchFor(ctx, at.key, "", []string{id})
		return err != nil || len(records) > 0
	})
}

func (r *replay) addedIDs() (ids []string) {
	for _, id := range r.Added {
		ids = append(ids, id)
	}
	return ids
}
