package gate

import (
	"slices"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

// rowChanges tells the rows that came and went from those that a filter, a page turn or a scroll only showed and hid.
type rowChanges struct {
	added, removed, entered, left []string
	updated                       []protocol.RecordUpdate
	// ownChanged is about the action's own row or, if it has none, any row. ownWent holds whichever way its row went.
	ownChanged, ownWent, othersUpdated bool
	mayBeRemoved                       bool
	// isUnlisted means that rows changed, and the page does not say which.
	isUnlisted bool
}

func (r rowChanges) cameOrWent() bool {
	return len(r.added)+len(r.removed) > 0 || r.ownWent || r.mayBeRemoved
}

func (r rowChanges) hasChanged() bool { return len(r.updated) > 0 || r.cameOrWent() }

func (r rowChanges) isProof(hasDialog bool) bool {
	return r.ownChanged || len(r.removed) > 0 || !hasDialog && r.cameOrWent()
}

func sortRows(plan *plan, f facts) (rows rowChanges) {
	records := f.changed.Records
	if records == nil {
		return rows
	}
	own := ""
	if plan.intent.Record != nil {
		own = plan.intent.Record.ID
	}
	rows.updated = records.Updated
	for _, update := range records.Updated {
		rows.ownChanged = rows.ownChanged || own == "" || update.ID == own
		rows.othersUpdated = rows.othersUpdated || own != "" && update.ID != own
	}
	came, went := records.Added, records.Removed
	// Other runtimes leave out the rows behind a dialog.
	if f.activity.Dialog == "opened" && !has(plan.page, witnessFeature) && len(f.writes) == 0 {
		went = nil
	}
	rows.isUnlisted = len(came)+len(went)+len(records.Updated) == 0 && records.Omitted > 0

	hasWritten, hasOwnGone := len(f.writes) > 0, slices.Contains(went, own)
	isDeletion := plan.intent.Effect == protocol.Destructive || slices.ContainsFunc(f.writes, func(w protocol.SentWrite) bool { return w.Deletes })
	// A field is also cleared by the row that it adds.
	isSet := f.action.Control != nil || len(f.changed.Controls) > 0 && len(came) != 1
	// The rows of another route, or of another place in the list, are others whatever the action did.
	hasMoved := f.isRead || f.changed.Page != nil || f.activity.Scrolled && own == "" && len(came) > 0 && len(went) > 0
	// With nothing written, these are what a filter or a page turn does.
	isFiltering := !hasWritten && (isSet || f.activity.Reads > 0 || len(came)+len(went) > 1 && f.changesTextState())
	isReplacement := len(came) > 1 && len(went) > 0 || len(came) > 0 && len(went) >= max(plan.before.Context.RecordsTotal, 1)

	for _, id := range went {
		isRemoved := isDeletion && !f.isRead && (id == own || !hasMoved && !isReplacement && !hasOwnGone)
		// An edit can take a row out of a filtered list too, so only a page with no server is taken at its word.
		isLocal := !hasMoved && !hasWritten && !isSet && (id == own || !isFiltering && len(came) == 0 && !hasOwnGone)
		// One button may clear rows and another hide them, and nothing tells which. Either has done its work.
		rows.mayBeRemoved = rows.mayBeRemoved || isLocal
		isRemoved = isRemoved || isLocal && (id == own || f.activity.Dialog == "closed")
		if isRemoved && f.server != serverRefused {
			rows.removed = append(rows.removed, id)
		} else {
			rows.left = append(rows.left, id)
		}
	}
	rows.ownWent = hasOwnGone && !hasMoved
	// A row that goes makes room for the next.
	if hasMoved || isFiltering || isReplacement || isDeletion || hasOwnGone {
		rows.entered = came
	} else {
		rows.added = came
	}
	return rows
}

// changesTextState holds for a filter's state, and not for a count's.
func (f *facts) changesTextState() bool {
	return slices.ContainsFunc(f.changed.State, func(key string) bool {
		value := jsontext.Get(f.after.State, key)
		return len(value) > 0 && value[0] == '"'
	})
}
