package recipe

import (
	"context"
	"slices"
	"strings"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/gate"
	"plingside/protocol"
)

const (
	mostMatches = 5000
	// A page refuses to look for a longer id.
	mostIDBytes = 1000
)

// place is the page where a step is to run, as it is just before.
type place struct {
	key                string
	now                scene
	offers, hasRecords bool
	// hasCollection means that the step's rows can be found whatever the page shows.
	hasCollection bool
	// keepsWordsApart means that its runtime puts a space for a line break, in a field of one line.
	keepsWordsApart bool
}

// findPage gives the origin's page that offers the capability, or its first, where the gate will say why not.
func (r *replay) findPage(ctx context.Context, step protocol.RecipeStep) (first place, err error) {
	ofOrigin := func(page protocol.Page) bool { return page.Origin == step.Origin }
	if !r.pages.AwaitPage(ctx, ofOrigin) {
		return first, problem.WithHint(problem.New(protocol.CodeNoPage, "", "No page of %s is open here.", step.Origin),
			"Open %s, or add its tab to the task.", r.recipe.URL)
	}
	for _, page := range r.pages.Pages() {
		if !ofOrigin(page) {
			continue
		}
		described, err := r.pages.Describe(ctx, page.Key, protocol.DescribeInput{Limit: 1})
		if err != nil {
			return first, err
		}
		held := described.Snapshot.Context
		at := place{key: page.Key, now: sceneOf(held), hasRecords: held.RecordsTotal > 0, keepsWordsApart: slices.Contains(page.Announcement.Features, "select")}
		for _, capability := range described.Snapshot.Capabilities {
			if !gate.IsFormOf(capability.ID, step.Capability) {
				continue
			}
			if slices.Index(effectsMildestFirst, capability.Effect) > slices.Index(effectsMildestFirst, step.Effect) {
				return first, mismatch("The action is now %s, and was %s when the recipe was saved.", capability.Effect, step.Effect)
			}
			at.offers, at.hasCollection = true, capability.Record != nil && capability.Record.Collection != ""
			return at, nil
		}
		if first.key == "" {
			first = at
		}
	}
	return first, nil
}

func (r *replay) findRecord(ctx context.Context, at place, step protocol.RecipeStep) (none protocol.PageRecord, err error) {
	row := *step.Record
	wanted := strings.Join(strings.Fields(r.values.fillText(row.Match)), " ")
	if row.AddedBy > 0 {
		wanted = r.Added[row.AddedBy]
	}
	if wanted != "" && len(wanted) <= mostIDBytes && (row.AddedBy > 0 || at.hasCollection && row.ID == "") {
		if records, err := r.pages.FetchFor(ctx, at.key, step.Capability, []string{wanted}); err != nil {
			return none, err
		} else if len(records) > 0 {
			return records[0], nil
		}
	}
	if row.AddedBy > 0 {
		return none, mismatch("The row that step %d added is not on the page.", row.AddedBy)
	} else if wanted == "" {
		return none, mismatch("The row's name is empty.")
	}
	found, err := r.pages.Search(ctx, at.key, wanted, 0, mostMatches)
	if err != nil {
		return none, err
	}
	var named, inLabel []protocol.PageRecord
	for _, record := range found.Records {
		label := strings.Join(strings.Fields(gate.Label(record)), " ")
		switch isLabel := strings.EqualFold(label, wanted); {
		case isLabel && record.ID == row.ID:
			return record, nil
		case isLabel || record.ID == wanted:
			named = append(named, record)
		case row.InLabel && hasWords(label, wanted):
			inLabel = append(inLabel, record)
		}
	}
	if len(named) == 0 {
		named = inLabel
	}
	switch {
	case found.Partial != "" && (len(named) != 1 || named[0].ID != wanted):
		return none, mismatch("Only a part of the list could be searched for %q; give the row's id.", wanted)
	case len(named) == 0:
		return none, mismatch("The page has no row %q.", wanted)
	case len(named) > 1:
		return none, mismatch("The page has %d rows named %q; give the id of one.", len(named), wanted)
	}
	return named[0], nil
}
