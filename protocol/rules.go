package protocol

import (
	"slices"
	"strings"
)

// MostRequestRunes is the length of the longest request in words.
const MostRequestRunes = 20_000

// The keys under which a response holds a page's own words, in which a secret may stand. The rest is the protocol's:
// ids and codes, which must stay as they are.
var (
	// DataKeys hold values, under names that the page chose.
	DataKeys = []string{"fields", "state", "data", "params", "query", "expect"}
	// ProseKeys hold texts that may quote a value.
	ProseKeys = []string{"label", "description", "message", "reason", "warning", "title", "examples", "enum", "default", "const", "error",
		"summary", "playbook", "successHint"}
)

// Matches is the rule of every search: a text matches if it holds each word of the query, in any letter case.
func Matches(query, text string) bool {
	text = strings.ToLower(text)
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(query)), func(word string) bool { return !strings.Contains(text, word) })
}
