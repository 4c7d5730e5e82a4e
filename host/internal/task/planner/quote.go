package planner

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

const (
	mostRowsShown   = 8
	mostLinesShown  = 30
	mostQuotedRunes = 1000
)

// markup matches what Markdown would act on, the marks that make a bare address a link among them.
var markup = regexp.MustCompile("[\\\\`*\\[\\]<>~|@]|\\b_|_\\b|&[#a-zA-Z]|://|^[-+#=]")

// quote makes a page's text stay text, on one line.
func quote(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	if short := fmt.Sprintf("%.*s", mostQuotedRunes, text); short != text {
		text = short + "…"
	}
	return strings.ReplaceAll(markup.ReplaceAllString(text, `\$0`), "www.", `www\.`)
}

func citations(ids []string) string {
	var cited []string
	for _, id := range ids[:min(len(ids), mostRowsShown)] {
		if strings.ContainsAny(id, "[]()<>`*\\@/\n") {
			cited = append(cited, quote(id))
		} else {
			cited = append(cited, "["+id+"]")
		}
	}
	return strings.Join(cited, " ")
}

func pair(name string, value json.RawMessage) string { return quote(name) + ": " + inline(value) }

var truths = map[string]string{"true": "yes", "false": "no"}

// inline puts any value on one line.
func inline(value json.RawMessage) string {
	var parts []string
	var items []json.RawMessage
	switch {
	case isBoolean(value):
		return truths[string(value)]
	case len(value) > 0 && value[0] == '{':
		for name, inner := range protocol.Object(value).All() {
			parts = append(parts, pair(name, inner))
		}
		return strings.Join(parts, "; ")
	case len(value) > 0 && value[0] == '[' && json.Unmarshal(value, &items) == nil:
		for _, item := range items[:min(len(items), mostLinesShown)] {
			parts = append(parts, inline(item))
		}
		return "(" + strings.Join(append(parts, more(len(items)-len(parts))...), ", ") + ")"
	}
	return quote(jsontext.String(value))
}

func more(count int) []string {
	if count <= 0 {
		return nil
	}
	return []string{fmt.Sprintf("… (+%d)", count)}
}

// outline gives a result as a list, with a line for each key and for each item of a list.
func outline(result json.RawMessage) (lines []string) {
	if text := jsontext.String(result); json.Valid([]byte(text)) {
		result = json.RawMessage(strings.TrimSpace(text))
	}
	addList := func(indent string, value json.RawMessage) bool {
		var items []json.RawMessage
		isList := json.Unmarshal(value, &items) == nil && len(items) > 0
		for _, item := range items {
			lines = append(lines, indent+"- "+inline(item))
		}
		return isList
	}
	if result[0] == '{' {
		for name, value := range protocol.Object(result).All() {
			lines = append(lines, "- "+quote(name)+":")
			if last := len(lines) - 1; !addList("  ", value) {
				lines[last] = "- " + pair(name, value)
			}
		}
	} else if !addList("", result) {
		lines = []string{"> " + inline(result)}
	}
	return bounded(lines, mostLinesShown)
}

func bounded(lines []string, most int) []string {
	if len(lines) <= most {
		return lines
	}
	return append(lines[:most], "- "+more(len(lines) - most)[0])
}

func rowLines(rows []row) (lines []string) {
	for _, r := range rows {
		line := strings.TrimSpace(quote(r.Label) + " " + citations([]string{r.ID}))
		var fields []string
		for name, value := range r.Fields.All() {
			if text := jsontext.String(value); text != r.Label && text != r.ID {
				fields = append(fields, pair(name, value))
			}
		}
		if len(fields) > 0 {
			line += " — " + strings.Join(fields, "; ")
		}
		lines = append(lines, "- "+line)
	}
	return bounded(lines, mostRowsShown)
}
