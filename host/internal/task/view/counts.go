package view

import (
	"fmt"
	"slices"
	"strings"

	"plingside/protocol"
)

const (
	// Fewer records than this are counted at a glance.
	fewestCounted = 8
	mostKinds     = 5
)

// counts adds up the fields that have few values, since models of every size miscount rows.
// It counts nothing that may be only a part of the list.
func counts(page Page) string {
	if len(page.Records) < max(page.Snapshot.Context.RecordsTotal, fewestCounted) || pageSearch(page) != "" ||
		slices.ContainsFunc(page.Snapshot.Context.Collections, func(c protocol.Collection) bool { return c.Partial != "" }) {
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
