package gate

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

const (
	// witnessFeature is announced by a runtime that works with the witness. It also says which severities it only guessed.
	witnessFeature = "witness"
	mostReported   = 50
)

// report is an invoke's response in one form, whichever kind of page gave it.
type report struct {
	action   protocol.ActionResult
	changed  protocol.Changed
	after    protocol.After
	activity protocol.Activity
	// failure is the page's own, for an action that had begun.
	failure *protocol.Failure
	// feedbackIDs are those of the messages that came up, where the page gives no more than that.
	feedbackIDs []string
	// landing is what the page that the action led to holds.
	landing *protocol.PageContext
}

func readReport(response protocol.SurfaceResponse) report {
	var invoked protocol.InvokeResult
	jsontext.Read(response.Result, &invoked)
	r := report{after: *cmp.Or(response.After, &protocol.After{}), activity: *cmp.Or(response.Activity, &protocol.Activity{})}
	switch action := invoked.Result; {
	case action != nil && action.OK:
		r.action = *action
		// With no account of changes, its word is all that a page has.
		r.action.Returned = action.Returned || !isNothing(action.Data) || action.Changed == nil && action.Warning == "" && !action.Navigating && !action.Unsettled
		if action.Changed != nil {
			r.changed = *action.Changed
			r.readUpstreamDiff(jsontext.Get(jsontext.Get(response.Result, "result"), "changed"))
		}
		r.action.Returned = r.action.Returned || jsontext.Get(jsontext.Get(response.Result, "result"), "handoff") != nil
	case invoked.Error == nil:
		// Another runtime's result may be any JSON.
		r.action = protocol.ActionResult{Data: response.Result, Returned: true}
	}
	r.dropRestless()
	r.changed.Feedback = append(r.changed.Feedback, r.activity.Feedback...)
	r.activity.Writes = r.activity.Writes[:min(len(r.activity.Writes), mostReported)]
	r.activity.Prompts = r.activity.Prompts[:min(len(r.activity.Prompts), mostReported)]
	if arrival := r.activity.Arrival; arrival != nil && isNothing(r.action.Data) {
		r.action.Data = arrival.Data
	}
	return r
}

// readUpstreamDiff takes the parts that upstream Pling gives in other shapes than ours.
func (r *report) readUpstreamDiff(changed json.RawMessage) {
	var diff struct {
		Page     struct{ To *protocol.PageIdentity }
		State    struct{ Changed []string }
		Feedback struct{ Added, Changed []string }
		Records  struct {
			Omitted struct{ Added, Removed, Updated int }
			Total   struct{ From, To int }
		}
	}
	jsontext.Read(changed, &diff)
	r.changed.Page = cmp.Or(diff.Page.To, r.changed.Page)
	r.changed.State = append(r.changed.State, diff.State.Changed...)
	r.feedbackIDs = slices.Concat(diff.Feedback.Added, diff.Feedback.Changed)
	if records := r.changed.Records; records != nil {
		omitted, total := diff.Records.Omitted, diff.Records.Total
		records.Omitted += omitted.Added + omitted.Removed + omitted.Updated
		// It compares only the first rows, so that a row past them shows in the total alone.
		if len(records.Added)+len(records.Removed) == 0 {
			records.Omitted += max(total.To-total.From, total.From-total.To)
		}
	}
}

// dropRestless leaves out the values that change by themselves.
func (r *report) dropRestless() {
	restless := r.activity.Restless[:min(len(r.activity.Restless), mostReported)]
	steady := func(kind string, names []string) []string {
		return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(restless, kind+" "+name) })
	}
	r.changed.State = steady("state", r.changed.State)
	if records := r.changed.Records; records != nil && len(restless) > 0 {
		var kept []protocol.RecordUpdate
		for _, update := range records.Updated {
			if fields := steady("field", update.Fields); len(fields) > 0 || len(update.Fields) == 0 {
				kept = append(kept, protocol.RecordUpdate{ID: update.ID, Fields: fields})
			}
		}
		// Those that had no room are most likely more of the same.
		if len(kept)+len(records.Added)+len(records.Removed) == 0 {
			records.Omitted = 0
		}
		records.Updated = kept
	}
}

// isReplaced reports whether another document is taking the page's place.
func (r *report) isReplaced() bool {
	if arrival := r.activity.Arrival; arrival != nil {
		return arrival.Ending == "loaded"
	}
	return r.action.Navigating && !slices.ContainsFunc(r.activity.Prompts, isDeclined)
}

func isDeclined(prompt protocol.BrowserPrompt) bool { return prompt.Declined }

// completeReport fetches the messages that the response does not hold: the next page's, and those that it only names.
func (g *Guard) completeReport(ctx context.Context, plan *plan, r *report) {
	if arrival := r.activity.Arrival; arrival != nil && plan.intent.Effect != protocol.Read {
		r.landing = g.glance(ctx, plan, arrival.Page)
	} else if len(r.feedbackIDs) > 0 {
		now := g.glance(ctx, plan, plan.page.Key)
		if now == nil {
			r.action.Unsettled = true
			return
		}
		r.changed.Feedback = slices.DeleteFunc(now.Feedback, func(item protocol.Feedback) bool { return !slices.Contains(r.feedbackIDs, item.ID) })
	}
}

// glance reads a page of the call's own tab and origin, which the person has allowed already.
func (g *Guard) glance(ctx context.Context, plan *plan, key string) *protocol.PageContext {
	a, err := plan.access, error(nil)
	if a.page, err = g.Browser.Get(key); err != nil || a.page.Origin != plan.page.Origin || a.page.Tab != plan.page.Tab {
		return nil
	}
	if a.rules, err = g.rulesFor(ctx, a.page); err != nil {
		return nil
	}
	// The action has run, so a stop must not keep its outcome from being read.
	described, err := g.describe(context.WithoutCancel(ctx), a, protocol.DescribeInput{Limit: 1})
	if err != nil {
		return nil
	}
	return &described.Snapshot.Context
}
