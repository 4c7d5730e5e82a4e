package server

import (
	"context"
	"errors"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/store"
)

const (
	// What no action waits for is seen to this often: the panel's notices, old conversations, and unsent audit events.
	upkeepEvery = 5 * time.Second
	// A browser kills its host about 2 s after it has let go of it.
	lastForward  = 1500 * time.Millisecond
	longestPause = time.Minute
)

// followPolicy applies what the gate does not: it tells the panels, shuts what is now off, and deletes old history.
func (h *host) followPolicy(ctx context.Context) {
	var told string
	var pruned time.Time
	for ticker := time.NewTicker(upkeepEvery); ; {
		now := h.policy.Await(ctx)
		managed := managedBy(now)
		if text := string(jsontext.Of(managed)); text != told {
			told, pruned = text, time.Time{}
			for _, s := range h.sessions() {
				s.applyPolicy(managed)
			}
		}
		if days := now.HistoryDays(); days > 0 && time.Since(pruned) > time.Hour {
			pruned = time.Now()
			if err := h.data.DeleteConversationsBefore(pruned.AddDate(0, 0, -days)); err != nil {
				h.log.WithError(err).Warn("old conversations were not deleted")
			}
		}
		select {
		case <-ticker.C:
		case <-h.policyArrived:
		case <-ctx.Done():
			return
		}
	}
}

// forwardAudit sends events as they come, with growing pauses while the destination is down, and once more at the end.
func (h *host) forwardAudit(ctx context.Context) {
	h.policy.Await(ctx)
	var recovered time.Time
	for pause := time.Second; ctx.Err() == nil; {
		grown, wait := h.audit.Grown, upkeepEvery
		var err error
		// It looks at every call under way, which is too much to do for each new event.
		if time.Since(recovered) >= upkeepEvery {
			if err = h.audit.Recover(); err == nil {
				recovered = time.Now()
			}
		}
		if _, sendErr := h.audit.Forward(ctx, h.policy.Now()); errors.Join(err, sendErr) != nil {
			h.log.WithError(store.Cause(errors.Join(err, sendErr))).Warn("the audit log was not all delivered")
			grown, wait, pause = nil, pause, min(2*pause, longestPause)
		} else {
			pause = time.Second
		}
		select {
		case <-grown:
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastForward)
	defer cancel()
	_, _ = h.audit.Forward(last, h.policy.Now())
}
