package gate

import (
	"cmp"
	"encoding/json"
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
			changes = append(changes, protocol.Change{Kind: protocol.ChangeFeedback, Name: feedback.Severity, To: jsontext.Of(short(feedback.Message))})
		}
	}
	for _, key := range changed.State {
		changes = append(changes, protocol.Change{Kind: protocol.ChangeState, Name: key})
	}
	if changed.Records != nil {
		changes, omitted = append(changes, recordChanges(*changed.Records)...), changed.Records.Omitted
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
	kept := changes[:min(len(changes), mostChanges)]
	for i := range kept {
		plan.addValues(&kept[i], after)
	}
	return kept, max(omitted, 0) + len(changes) - len(kept)
}

func (p *plan) distance(change protocol.Change) int {
	if change.Record != nil && p.intent.Record != nil && change.Record.ID == p.intent.Record.ID {
		return 0
	}
	return 1
}

func recordChanges(records protocol.RecordChanges) (changes []protocol.Change) {
	add := func(kind protocol.ChangeKind, id, field string) {
		changes = append(changes, protocol.Change{Kind: kind, Record: &protocol.RecordRef{ID: id}, Name: field})
	}
	for _, update := range records.Updated {
		if len(update.Fields) == 0 {
			add(protocol.ChangeUpdated, update.ID, "")
		}
		for _, field := range update.Fields {
			add(protocol.ChangeUpdated, update.ID, field)
		}
	}
	for _, id := range records.Added {
		add(protocol.ChangeAdded, id, "")
	}
	for _, id := range records.Removed {
		add(protocol.ChangeRemoved, id, "")
	}
	return changes
}

// addValues looks up a change's row and values. That is slow in a large snapshot, so it is done for few.
func (p *plan) addValues(change *protocol.Change, after *protocol.After) {
	from, to := p.before.Context.State, after.State
	if change.Record != nil {
		bare := &protocol.PageRecord{ID: change.Record.ID}
		was := *cmp.Or(recordIn(p.before.Context.Records, bare.ID), recordIn(p.shown, bare.ID), bare)
		is := *cmp.Or(recordIn(after.Records, bare.ID), bare)
		change.Record, from, to = p.refer(is), was.Fields, is.Fields
		change.Record.Label = cmp.Or(change.Record.Label, short(Label(was)))
	}
	if change.Kind == protocol.ChangeState || change.Kind == protocol.ChangeUpdated && change.Name != "" {
		change.From, change.To = shortValue(jsontext.Get(from, change.Name)), shortValue(jsontext.Get(to, change.Name))
	}
}

func shortValue(value json.RawMessage) json.RawMessage {
	if text := jsontext.String(value); short(text) != text {
		return jsontext.Of(short(text))
	}
	return value
}
