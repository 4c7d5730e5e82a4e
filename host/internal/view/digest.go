package view

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"plingside/host/internal/chat"
	"plingside/host/internal/gate"
	"plingside/protocol"
)

// Digest gives the view's facts one by one, along with the records that a task has found.
func Digest(pages []Page, found []chat.Record) chat.Digest {
	digest := chat.Digest{State: map[string]any{}}
	for _, page := range pages {
		if page.Trouble != "" {
			continue
		}
		held := page.Snapshot.Context
		add := func(key, text string) {
			if key != "regions" && key != "rows off screen" && text != "" {
				digest.Lines = append(digest.Lines, inert(text))
			}
		}
		maps.Copy(digest.State, decoded(held.State))
		add("heading", "page: "+identity(held.Page))
		addContext(page.Snapshot, add)
		if held.RecordsTotal > 0 && pageSearch(page) == "" {
			add("records", fmt.Sprintf("%d records in all", held.RecordsTotal))
		}
		add("counts", counts(page))
		records := slices.SortedFunc(slices.Values(page.Records), func(a, b protocol.PageRecord) int { return a.Position - b.Position })
		digest.Records = append(digest.Records, DigestRecords(page.Key, records, held.RecordsTotal)...)
		digest.Partial = digest.Partial || len(records) < held.RecordsTotal
	}
	for _, record := range slices.Backward(found) {
		if !slices.ContainsFunc(digest.Records, func(known chat.Record) bool { return known.Page == record.Page && known.ID == record.ID }) {
			digest.Records = append(digest.Records, record)
		}
	}
	return digest
}

func decoded(object protocol.Object) map[string]any {
	values := map[string]any{}
	for key, raw := range object.All() {
		var value any
		_ = json.Unmarshal(raw, &value) // It is part of a snapshot that has been parsed.
		values[key] = value
	}
	return values
}

// Errors gives the messages of error that pages show now, and did not before.
func Errors(now, before []Page) (fresh []string) {
	shown := func(pages []Page) (messages []string) {
		for _, page := range pages {
			for _, item := range page.Snapshot.Context.Feedback {
				if item.Severity == "error" && item.Message != "" {
					messages = append(messages, inert(cut(item.Message, mostValueRunes)))
				}
			}
		}
		return messages
	}
	old := shown(before)
	return slices.DeleteFunc(shown(now), func(message string) bool { return slices.Contains(old, message) })
}

// DigestRecords converts some of a page's total records.
func DigestRecords(page string, records []protocol.PageRecord, total int) (converted []chat.Record) {
	for _, record := range records {
		converted = append(converted, chat.Record{
			Page: page, ID: record.ID, Label: inert(cut(gate.Label(record), mostValueRunes)), Line: inert(recordLine(record)),
			Fields: decoded(record.Fields), Position: record.Position, Total: total,
		})
	}
	return converted
}

const (
	// Fewer records than this are counted at a glance.
	fewestCounted = 8
	mostKinds     = 5
)

// counts adds up the fields that have few values, since models of every size miscount rows.
// It counts nothing that may be only a part of the list.
func counts(page Page) string {
	if len(page.Records) < max(page.Snapshot.Context.RecordsTotal, fewestCounted) || pageSearch(page) != "" {
		return ""
	}
	var keys, parts []string
	kinds, count := map[string][]string{}, map[string]int{}
	for _, record := range page.Records {
		for key, raw := range record.Fields.All() {
			if kinds[key] == nil {
				keys = append(keys, key)
			}
			pair := word(key) + "=" + value(raw)
			if count[pair]++; count[pair] == 1 {
				kinds[key] = append(kinds[key], pair)
			}
		}
	}
	for _, key := range keys {
		if len(kinds[key]) > mostKinds {
			continue
		}
		for _, pair := range slices.SortedFunc(slices.Values(kinds[key]), strings.Compare) {
			parts = append(parts, fmt.Sprintf("%d have %s", count[pair], pair))
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return "counts: " + list(parts, "; ", 0)
}
