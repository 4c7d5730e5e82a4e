package gate

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

const mostChanges = 20

// evidence lists all that is told of a step, with the values before and after.
func evidence(plan *plan, f facts) (changes []protocol.Change, omitted int) {
	changes = slices.Concat(f.requestChanges(), f.pageChanges(), f.messageChanges(), f.dataChanges(plan), f.windowChanges())
	// Actions come and go with rows and with scrolling, so they are worth showing only on their own.
	if actions := f.changed.Actions; len(changes) == 0 && actions != nil && len(actions.Added)+len(actions.Removed) > 0 {
		changes = append(changes, protocol.Change{Kind: protocol.ChangeActions, To: jsontext.Of(orEmpty(actions.Added[:min(len(actions.Added), 8)]))})
	}
	if f.changed.Records != nil {
		omitted = max(f.changed.Records.Omitted, 0)
	}
	// A row's changes come first, and are never the ones left out.
	slices.SortStableFunc(changes, func(a, b protocol.Change) int { return plan.distance(a) - plan.distance(b) })
	kept := changes[:min(len(changes), mostChanges)]
	for i := range kept {
		plan.addValues(&kept[i], &f.after)
	}
	return kept, omitted + len(changes) - len(kept)
}

func (f *facts) requestChanges() (changes []protocol.Change) {
	writes := f.writes
	if arrival := f.activity.Arrival; arrival != nil && f.activity.Departure == "get" && arrival.Status >= 400 {
		writes = append(slices.Clip(writes), protocol.SentWrite{State: protocol.WriteAnswered, Status: arrival.Status})
	}
	for _, write := range writes {
		change := protocol.Change{Kind: protocol.ChangeRequest, Name: fmt.Sprintf("%.20s", write.State)}
		if write.Status != 0 {
			change.To = jsontext.Of(write.Status)
		}
		if !f.isRead || wordOf(write) != serverAccepted {
			changes = append(changes, change)
		}
	}
	return changes
}

func (f *facts) pageChanges() []protocol.Change {
	page := f.changed.Page
	if f.landing != nil {
		page = f.landing.Page
	}
	if page != nil {
		return []protocol.Change{{Kind: protocol.ChangePage, To: jsontext.Of(short(page.Path + page.Hash))}}
	} else if f.isReplaced() {
		return []protocol.Change{{Kind: protocol.ChangePage}}
	}
	return nil
}

func (f *facts) messageChanges() (changes []protocol.Change) {
	for _, item := range f.feedback {
		changes = append(changes, protocol.Change{Kind: protocol.ChangeFeedback, Name: item.Severity, To: jsontext.Of(short(item.Message))})
	}
	for _, prompt := range f.activity.Prompts {
		change := protocol.Change{Kind: protocol.ChangePrompt, Name: fmt.Sprintf("%.20s", prompt.Kind)}
		if prompt.Message != "" {
			change.To = jsontext.Of(short(prompt.Message))
		}
		changes = append(changes, change)
	}
	return changes
}

func (f *facts) dataChanges(plan *plan) (changes []protocol.Change) {
	for _, key := range f.changed.State {
		changes = append(changes, protocol.Change{Kind: protocol.ChangeState, Name: key})
	}
	rows := f.rows.changes()
	changes = append(changes, rows...)
	// A control's own value adds nothing once a record shows the effect.
	isShown := slices.ContainsFunc(rows, func(change protocol.Change) bool { return change.Kind == protocol.ChangeUpdated })
	if control := f.action.Control; control != nil && (!isShown || !control.Holds) {
		changes = append(changes, protocol.Change{Kind: protocol.ChangeControl, Name: plan.intent.Capability, To: shortValue(control.Value)})
	} else if !isShown && !f.rows.cameOrWent() {
		for _, control := range f.changed.Controls {
			changes = append(changes, protocol.Change{Kind: protocol.ChangeControl, Name: control})
		}
	}
	for _, region := range f.changed.Scrolled {
		changes = append(changes, protocol.Change{Kind: protocol.ChangeScrolled, Name: region})
	}
	return changes
}

func (f *facts) windowChanges() (changes []protocol.Change) {
	if f.activity.Dialog != "" {
		changes = append(changes, protocol.Change{Kind: protocol.ChangeDialog, Name: fmt.Sprintf("%.20s", f.activity.Dialog)})
	}
	if f.activity.Tab != "" {
		changes = append(changes, protocol.Change{Kind: protocol.ChangeTab, Name: fmt.Sprintf("%.20s", f.activity.Tab)})
	}
	if f.hasDownloaded() {
		changes = append(changes, protocol.Change{Kind: protocol.ChangeDownload})
	}
	return changes
}

func (p *plan) distance(change protocol.Change) int {
	if change.Record != nil && p.intent.Record != nil && change.Record.ID == p.intent.Record.ID {
		return 0
	}
	return 1
}

func (r rowChanges) changes() (changes []protocol.Change) {
	add := func(kind protocol.ChangeKind, id, field string) {
		changes = append(changes, protocol.Change{Kind: kind, Record: &protocol.RecordRef{ID: id}, Name: field})
	}
	for _, update := range r.updated {
		if len(update.Fields) == 0 {
			add(protocol.ChangeUpdated, update.ID, "")
		}
		for _, field := range update.Fields {
			add(protocol.ChangeUpdated, update.ID, field)
		}
	}
	for _, id := range r.added {
		add(protocol.ChangeAdded, id, "")
	}
	for _, id := range r.removed {
		add(protocol.ChangeRemoved, id, "")
	}
	count := func(kind protocol.ChangeKind, ids []string) {
		if len(ids) == 1 {
			add(kind, ids[0], "")
		} else if len(ids) > 1 {
			changes = append(changes, protocol.Change{Kind: kind, To: jsontext.Of(len(ids))})
		}
	}
	count(protocol.ChangeEntered, r.entered)
	count(protocol.ChangeLeft, r.left)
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
