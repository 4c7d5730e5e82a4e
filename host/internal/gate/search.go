package gate

import (
	"context"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

const (
	windowLimit    = 100
	recordsInARead = 40
	// A page that cannot search itself is read whole, up to this many records.
	mostScanned = 5000
)

// Found is a window of the records that a search matched.
type Found struct {
	Records       []protocol.PageRecord
	Offset, Total int
}

// searchesItself is false where fields are redacted, since the page's search would let a model test guesses at them.
func (a access) searchesItself() bool { return has(a.page, "query") && len(a.rules.RedactFields) == 0 }

// Read answers the read tool: records by their ids, or else a window of a search.
func (g *Guard) Read(ctx context.Context, key string, query protocol.RecordQuery) (Found, error) {
	if len(query.IDs) == 0 {
		if err := g.approveOffset(ctx, key, query); err != nil {
			return Found{}, err
		}
		return g.Search(ctx, key, query.Query, query.Offset, recordsInARead)
	}
	records, err := g.Fetch(ctx, key, query.IDs)
	return Found{Records: records, Total: len(records)}, err
}

// approveOffset asks about an offset that goes without words, since a number can carry data too.
func (g *Guard) approveOffset(ctx context.Context, key string, query protocol.RecordQuery) error {
	if query.Offset == 0 || strings.TrimSpace(query.Query) != "" {
		return nil
	}
	a, err := g.enter(ctx, key)
	if err != nil {
		return err
	}
	return g.approveSearch(ctx, a.page, protocol.DescribeInput{Offset: query.Offset})
}

// Search pages through the records that hold every word of the query, or through all of them.
func (g *Guard) Search(ctx context.Context, key, query string, offset, limit int) (Found, error) {
	a, err := g.enter(ctx, key)
	if err != nil {
		return Found{}, err
	}
	if strings.TrimSpace(query) == "" || a.searchesItself() {
		input := protocol.DescribeInput{Query: strings.TrimSpace(query), Offset: offset, Limit: limit}
		described, err := g.Describe(ctx, key, input)
		held := described.Snapshot.Context
		found := Found{held.Records[:min(len(held.Records), limit)], offset, held.RecordsTotal}
		if held.RecordWindow != nil {
			found.Total = held.RecordWindow.Total
		}
		return found, err
	}

	var matches []protocol.PageRecord
	for read, total := 0, 1; read < total; {
		window, err := g.Search(ctx, key, "", read, windowLimit)
		if err != nil {
			return Found{}, err
		}
		if total = window.Total; total > mostScanned {
			return Found{}, problem.New("page_too_large", "Use the page's own search or filter.",
				"This page cannot search its %d records, and at most %d are read for a search.", total, mostScanned)
		}
		if len(window.Records) == 0 {
			break
		}
		read += len(window.Records)
		matches = append(matches, slices.DeleteFunc(window.Records, func(record protocol.PageRecord) bool { return !holds(record, query) })...)
	}
	start := min(offset, len(matches))
	return Found{matches[start:min(start+limit, len(matches))], offset, len(matches)}, nil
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
	described, err := g.Describe(ctx, key, protocol.DescribeInput{Record: ids})
	if isUnknownRecord(err) {
		return nil, nil
	}
	return slices.DeleteFunc(described.Snapshot.Context.Records, func(record protocol.PageRecord) bool {
		return !slices.Contains(ids, record.ID)
	}), err
}
