package gate

import (
	"cmp"
	"slices"

	"plingside/host/internal/jsontext"
	"plingside/protocol"
)

const mostChanges = 20

// evidence joins what the page says changed with the values before and after.
func evidence(plan *plan, changed *protocol.Changed, after *protocol.After) (changes []protocol.Change, omitted int) {
	if changed == nil {
		return nil, 0
	}
	after = cmp.Or(after, &protocol.After{})
	if changed.Page != nil {
		changes = append(changes, protocol.Change{Kind: protocol.ChangePage, To: jsontext.Of(changed.Page.Path + changed.Page.Hash)})
	}
	for _, feedback := range changed.Feedback {
		if feedback.Message != "" {
			changes = append(changes, protocol.Change{Kind: protocol.ChangeFeedback, Name: feedback.Severity, To: jsontext.Of(feedback.Message)})
		}
	}
	for _, key := range changed.State {
		changes = append(changes, protocol.Change{Kind: protocol.ChangeState, Name: key,
			From: jsontext.Get(plan.before.Context.State, key), To: jsontext.Get(after.State, key)})
	}
	if changed.Records != nil {
		changes, omitted = append(changes, recordChanges(plan, *changed.Records, after.Records)...), changed.Records.Omitted
	}
	// A control's own value adds nothing once a record shows the effect.
	if !slices.ContainsFunc(changes, func(change protocol.Change) bool { return change.Record != nil }) {
		for _, control := range changed.Controls {
			changes = append(changes, protocol.Change{Kind: protocol.ChangeControl, Name: control})
		}
	}
	for _, region := range changed.Scrolled {
		changes = append(changes, protocol.Change{Kind: protocol.ChangeScrolled, Name: region})
	}
	// Actions come and go with rows and with scrolling, so they are worth showing only on their own.
	if actions := changed.Actions; len(changes) == 0 && actions != nil && len(actions.Added)+len(actions.Removed) > 0 {
		changes = append(changes, protocol.Change{Kind: protocol.ChangeActions, To: jsontext.Of(orEmpty(actions.Added[:min(len(actions.Added), 8)]))})
	}
	// A row's changes come first, and are never the ones left out.
	slices.SortStableFunc(changes, func(a, b protocol.Change) int { return plan.distance(a) - plan.distance(b) })
	return changes[:min(len(changes), mostChanges)], max(omitted, 0) + max(len(changes)-mostChanges, 0)
}

func (p *plan) distance(change protocol.Change) int {
	if change.Record != nil && p.intent.Record != nil && change.Record.ID == p.intent.Record.ID {
		return 0
	}
	return 1
}

func recordChanges(plan *plan, records protocol.RecordChanges, after []protocol.PageRecord) (changes []protocol.Change) {
	find := func(records []protocol.PageRecord, id string) protocol.PageRecord {
		return *cmp.Or(recordIn(records, id), &protocol.PageRecord{ID: id})
	}
	before := plan.before.Context.Records
	for _, update := range records.Updated {
		was, is := find(before, update.ID), find(after, update.ID)
		row := plan.refer(is)
		row.Label = cmp.Or(row.Label, Label(was))
		if len(update.Fields) == 0 {
			changes = append(changes, protocol.Change{Kind: protocol.ChangeUpdated, Record: row})
		}
		for _, field := range update.Fields {
			changes = append(changes, protocol.Change{Kind: protocol.ChangeUpdated, Record: row, Name: field,
				From: jsontext.Get(was.Fields, field), To: jsontext.Get(is.Fields, field)})
		}
	}
	for _, id := range records.Added {
		changes = append(changes, protocol.Change{Kind: protocol.ChangeAdded, Record: plan.refer(find(after, id))})
	}
	for _, id := range records.Removed {
		changes = append(changes, protocol.Change{Kind: protocol.ChangeRemoved, Record: plan.refer(find(before, id))})
	}
	return changes
}
