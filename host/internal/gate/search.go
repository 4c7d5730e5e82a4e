package gate

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/base/selection"
	"plingside/protocol"
)

const (
	// selectFeature is announced by a page that filters, sorts and adds up its own records.
	selectFeature  = "select"
	windowLimit    = 100
	selectionLimit = 1000
	recordsInARead = 40
	// Where the host must look for itself, it reads up to this many records.
	mostScanned = 5000
)

// Found is a window of the records that a search matched.
type Found struct {
	Records       []protocol.PageRecord
	Offset, Total int
	protocol.Tally
}

// Table is what was found, with what was asked.
func (f Found) Table(page string, query protocol.RecordQuery) protocol.Table {
	// The query has been answered, so it passes.
	query.Selection, _ = selection.Check(query.Selection)
	return protocol.Table{Page: page, Query: query, Records: f.Records, Total: f.Total, Tally: f.Tally}
}

// searchesItself is false where fields are redacted, since the page's search would let a model test guesses at them.
func (a access) searchesItself() bool { return has(a.page, "query") && len(a.rules.RedactFields) == 0 }

// Read answers the read tool: records by their ids, or else a window of a search.
func (g *Guard) Read(ctx context.Context, key string, query protocol.RecordQuery) (Found, error) {
	if len(query.IDs) == 0 {
		return g.Select(ctx, key, query, recordsInARead)
	}
	records, err := g.Fetch(ctx, key, query.IDs)
	if err != nil || !isSelection(query.Selection) {
		return Found{Records: records, Total: len(records)}, err
	}
	if query.Selection, err = selection.Check(query.Selection); err != nil {
		return Found{}, err
	}
	return pick(Found{Records: records}, query, recordsInARead)
}

// Search pages through the records that hold every word of the query, or through all of them.
func (g *Guard) Search(ctx context.Context, key, query string, offset, limit int) (Found, error) {
	return g.Select(ctx, key, protocol.RecordQuery{Query: query, Offset: offset}, limit)
}

// Select gives up to limit of the records that a query matches, or their summary.
func (g *Guard) Select(ctx context.Context, key string, query protocol.RecordQuery, limit int) (Found, error) {
	a, err := g.enter(ctx, key)
	if err != nil {
		return Found{}, err
	}
	input, err := g.prepareSearch(ctx, a, query)
	if err != nil {
		return Found{}, err
	}
	return g.find(ctx, a, input, limit)
}

func isSelection(s protocol.Selection) bool {
	return s.Where != nil || s.Sort != nil || s.Summarize != nil
}

// prepareSearch checks a query, and asks the person if it could carry another site's data.
func (g *Guard) prepareSearch(ctx context.Context, a access, query protocol.RecordQuery) (input protocol.DescribeInput, err error) {
	input = protocol.DescribeInput{Query: strings.TrimSpace(query.Query), Offset: query.Offset}
	if input.Selection, err = selection.Check(query.Selection); err != nil {
		return input, err
	}
	if at := slices.IndexFunc(selection.Fields(input.Selection), a.rules.Redacts); at >= 0 {
		return input, selection.Hidden(selection.Fields(input.Selection)[at])
	}
	if !has(a.page, selectFeature) {
		input.Collection = ""
	}
	if input.Query != "" || input.Offset > 0 || input.Collection != "" || isSelection(input.Selection) {
		err = g.approveSearch(ctx, a.page, input)
	}
	return input, err
}

// find has the page answer where it can and may. Otherwise the host reads the records, and picks among them.
func (g *Guard) find(ctx context.Context, a access, input protocol.DescribeInput, limit int) (Found, error) {
	selects := has(a.page, selectFeature)
	if (input.Query == "" || a.searchesItself()) && (!isSelection(input.Selection) || selects && a.searchesItself()) {
		return g.gather(ctx, a, input, limit)
	}
	narrowing := protocol.DescribeInput{Selection: protocol.Selection{Collection: input.Collection}}
	if a.searchesItself() {
		narrowing.Query = input.Query
	}
	if selects && isSelection(input.Selection) {
		// A row that the page rules out for a redacted value would be missed only with "ne", which would give the value away.
		narrowing.Focus = input.Focus
		narrowing.Where = slices.DeleteFunc(append([]protocol.Condition{}, input.Where...), func(c protocol.Condition) bool { return c.Op == protocol.OpNe })
	}
	all, err := g.gather(ctx, a, narrowing, windowLimit)
	if err == nil && all.Total > mostScanned && !selects && !isSelection(input.Selection) {
		err = problem.New("page_too_large", "Use the page's own search or filter.",
			"This page cannot search its %d records, and at most %d are read for a search.", all.Total, mostScanned)
	} else if err == nil && all.Total > len(all.Records) {
		all, err = g.gather(ctx, a, narrowing, mostScanned)
	}
	if err != nil {
		return Found{}, err
	}
	if all.Total > len(all.Records) {
		all.Partial = cmp.Or(all.Partial, protocol.GapLimit)
	}
	all.Records = slices.DeleteFunc(all.Records, func(record protocol.PageRecord) bool { return !holds(record, input.Query) })
	return pick(all, protocol.RecordQuery{Offset: input.Offset, Selection: input.Selection}, limit)
}

func pick(among Found, query protocol.RecordQuery, limit int) (Found, error) {
	matches, tally, err := selection.List(among.Records).Select(query.Selection)
	tally.Collection, tally.Partial, tally.Uncompared = among.Collection, among.Partial, tally.Uncompared+among.Uncompared
	found := Found{Offset: query.Offset, Total: len(matches), Tally: tally}
	if start := min(query.Offset, len(matches)); query.Summarize == nil {
		found.Records = matches[start:min(start+limit, len(matches))]
	}
	return found, err
}

// gather reads one window after another, until it has limit records. It notices a list that changes meanwhile.
func (g *Guard) gather(ctx context.Context, a access, input protocol.DescribeInput, limit int) (Found, error) {
	found, seen, most := Found{Offset: input.Offset}, map[string]bool{}, windowLimit
	if input.Where != nil {
		most = selectionLimit
	}
	for isFirst := true; ; isFirst = false {
		input.Limit = min(most, limit-len(found.Records))
		described, err := g.describe(ctx, a, input)
		if err != nil {
			return found, err
		}
		held := described.Snapshot.Context
		window := cmp.Or(held.RecordWindow, &protocol.RecordWindow{Total: held.RecordsTotal})
		records, before := held.Records[:min(len(held.Records), input.Limit)], len(found.Records)
		for _, record := range records {
			if !seen[record.ID] {
				seen[record.ID], found.Records = true, append(found.Records, record)
			}
		}
		gap := cmp.Or(knownGap(window.Partial), found.Partial)
		if len(found.Records) < before+len(records) || !isFirst && window.Total != found.Total {
			gap = cmp.Or(gap, protocol.GapChanged)
		}
		found.Total, found.Tally, input.Offset = window.Total, window.Tally, input.Offset+len(records)
		found.Partial, found.Groups = gap, window.Groups[:min(len(window.Groups), selectionLimit)]
		if len(found.Records) == before || len(found.Records) >= limit || input.Offset >= found.Total {
			return found, nil
		}
	}
}

// knownGap keeps a page's own words out of a code.
func knownGap(gap protocol.Gap) protocol.Gap {
	if slices.Contains([]protocol.Gap{"", protocol.GapLimit, protocol.GapSlow, protocol.GapLoop, protocol.GapChanged, protocol.GapUncounted}, gap) {
		return gap
	}
	return protocol.GapFailed
}

func holds(record protocol.PageRecord, query string) bool {
	texts := []string{record.ID, record.Label}
	for _, value := range record.Fields.All() {
		texts = append(texts, jsontext.String(value))
	}
	return protocol.Matches(query, strings.Join(texts, "\n"))
}

// Fetch gives the records with these ids, and none if the page does not know one of them.
func (g *Guard) Fetch(ctx context.Context, key string, ids []string) ([]protocol.PageRecord, error) {
	return g.FetchFor(ctx, key, "", ids)
}

// FetchFor looks among the rows of a capability, since two lists may have an id in common.
func (g *Guard) FetchFor(ctx context.Context, key, capability string, ids []string) ([]protocol.PageRecord, error) {
	described, err := g.Describe(ctx, key, protocol.DescribeInput{Record: ids, Focus: capability})
	return recordsWith(ids, described, err)
}

func recordsWith(ids []string, described protocol.Described, err error) ([]protocol.PageRecord, error) {
	if isUnknownRecord(err) {
		return nil, nil
	}
	return slices.DeleteFunc(described.Snapshot.Context.Records, func(record protocol.PageRecord) bool {
		return !slices.Contains(ids, record.ID)
	}), err
}
