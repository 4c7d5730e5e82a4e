package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plingside/protocol"
)

// Page is one page as the agent observed it.
type Page struct {
	protocol.Page
	Snapshot protocol.Snapshot
	// Records are those that were fetched, in the page's order and with their positions.
	Records []protocol.PageRecord
	// Withheld are the capabilities that the policy forbids.
	Withheld []protocol.Withheld
	// Trouble says why the page could not be read.
	Trouble string
	// number is the one that its tools carry, once they have been named.
	number int
}

// Line is one fact of a view. A later line with the same key replaces it.
type Line struct {
	Key  string `json:"key"`
	Text string `json:"text"`
}

// View is what the model is told of its pages.
type View []Line

const (
	headingKey     = " heading"
	changedHeading = "changed, the rest is as before:"
)

// Of makes the view of a task's pages.
func Of(pages []Page) View {
	if len(pages) == 0 {
		return View{{headingKey, "The tab now shows a page that declares no actions."}}
	}
	var view View
	for i, page := range pages {
		add := func(key, text string) { view = append(view, Line{page.Key + " " + key, text}) }
		heading := "page"
		if len(pages) > 1 {
			heading = fmt.Sprintf("page %d (%s)", cmp.Or(page.number, i+1), page.Origin)
		}
		if page.Trouble != "" {
			add("heading", heading+" cannot be read: "+word(page.Trouble))
			continue
		}
		add("heading", heading+": "+identity(page.Snapshot.Context.Page))
		addContext(page.Snapshot, add)
		if ids := WithheldIDs(page); len(ids) > 0 {
			add("withheld", "forbidden by the policy of the user's organisation: "+list(ids, ", ", 0))
		}
		if page.number > 0 && hasIDOfAnother(page, pages) {
			add("citing", fmt.Sprintf("another page has records with the same ids, so these are cited as [%s]", Cite(page, "id")))
		}
		addRecords(page, recordBudget(pages), add)
	}
	return view
}

// WithheldIDs names what the policy forbids on a page.
func WithheldIDs(page Page) (ids []string) {
	for _, capability := range page.Withheld {
		ids = append(ids, word(capability.ID))
	}
	return ids
}

func addContext(snapshot protocol.Snapshot, add func(key, text string)) {
	addList := func(name string, parts []string, total int) {
		if len(parts) > 0 {
			add(name, name+": "+list(parts, "; ", total))
		}
	}
	held := snapshot.Context
	addList("regions", regions(held.Regions), 0)
	addList("state", pairs(held.State), 0)
	addList("feedback", feedback(held.Feedback), held.FeedbackTotal)
	reasons := unavailable(held.Unavailable)
	addList("unavailable", reasons, len(reasons)+held.UnavailableTotal-len(held.Unavailable))
	addList("rows off screen", offscreen(snapshot.Capabilities), 0)
	if unlisted := snapshot.CapabilitiesTotal - len(snapshot.Capabilities); unlisted > 0 && !snapshot.CapabilitiesUnchanged {
		add("unlisted", fmt.Sprintf("%d more actions are past the page's limit, and cannot be used", unlisted))
	}
}

// Outline puts one snapshot's context in the view's words, with just the records that it holds.
func Outline(snapshot protocol.Snapshot) []string {
	held := snapshot.Context
	lines := []string{"page: " + identity(held.Page)}
	addContext(snapshot, func(_, text string) { lines = append(lines, text) })
	lines = append(lines, fmt.Sprintf("%d of %d records:", len(held.Records), held.RecordsTotal))
	for _, record := range held.Records {
		lines = append(lines, "  "+recordLine(record))
	}
	return lines
}

// identity takes nothing from the browser's address or title, which the page did not choose to tell.
func identity(page *protocol.PageIdentity) string {
	if page == nil {
		return "untitled"
	}
	parts := []string{word(cmp.Or(page.Title, page.Name, "untitled")), word(page.Path + page.Hash)}
	return list(slices.Concat(parts, pairs(page.Params), pairs(page.Query)), "; ", 0)
}

func regions(all []protocol.Region) (parts []string) {
	for _, region := range all {
		text := word(region.ID)
		if about := cmp.Or(region.Description, region.Label); about != "" && !strings.EqualFold(about, strings.ReplaceAll(region.ID, "_", " ")) {
			text += " (" + word(about) + ")"
		}
		if region.Active {
			parts = append(parts, fmt.Sprintf("%s %d of %d actions visible", text, region.Visible, region.Total))
		} else {
			parts = append(parts, text+" inactive")
		}
	}
	return parts
}

func feedback(all []protocol.Feedback) (parts []string) {
	for _, item := range all {
		kind := cut(item.Severity, 10)
		if item.Field != "" {
			kind += " in " + word(item.Field)
		}
		parts = append(parts, kind+"="+word(item.Message))
	}
	return parts
}

// Errors gives the messages of error that pages show now, and did not before.
func Errors(now, before []Page) (fresh []string) {
	shown := func(pages []Page) (messages []string) {
		for _, page := range pages {
			for _, item := range page.Snapshot.Context.Feedback {
				if item.Severity == "error" && item.Message != "" {
					messages = append(messages, cut(item.Message, mostValueRunes))
				}
			}
		}
		return messages
	}
	old := shown(before)
	return slices.DeleteFunc(shown(now), func(message string) bool { return slices.Contains(old, message) })
}

// unavailable lists together the actions that share a reason.
func unavailable(all []protocol.Unavailable) (parts []string) {
	var reasons []string
	ids := map[string][]string{}
	for _, action := range all {
		reason := cmp.Or(action.Reason, "no reason given")
		if ids[reason] == nil {
			reasons = append(reasons, reason)
		}
		ids[reason] = append(ids[reason], word(action.ID))
	}
	for _, reason := range reasons {
		parts = append(parts, list(ids[reason], ", ", 0)+" ("+word(reason)+")")
	}
	return parts
}

func offscreen(all []protocol.Capability) (parts []string) {
	for _, capability := range all {
		if fold := capability.Record; fold != nil && fold.Offscreen > 0 {
			parts = append(parts, fmt.Sprintf("%s %d of %d", word(capability.ID), fold.Offscreen, fold.Total))
		}
	}
	return parts
}

// Since tells the model what differs from the view that it last got, or all of this one if most does.
func (v View) Since(earlier View) string {
	was := map[string]string{}
	for _, line := range earlier {
		was[line.Key] = line.Text
	}
	var whole, changed []string
	heading, several := "", len(v.headings()) > 1
	for _, line := range v {
		whole = append(whole, line.Text)
		if several && strings.HasSuffix(line.Key, headingKey) {
			heading = line.Text
		} else if was[line.Key] != line.Text {
			if heading != "" {
				changed, heading = append(changed, heading), ""
			}
			changed = append(changed, line.Text)
		}
		delete(was, line.Key)
	}
	switch {
	// What is no longer said cannot be told by saying more.
	case len(was) > 0 || 2*len(changed) > len(whole) || !slices.Equal(v.headings(), earlier.headings()):
		return block(whole)
	case len(changed) == 0:
		return ""
	}
	return block(append([]string{changedHeading}, changed...))
}

func (v View) headings() View {
	return slices.DeleteFunc(slices.Clone(v), func(line Line) bool { return !strings.HasSuffix(line.Key, headingKey) })
}
