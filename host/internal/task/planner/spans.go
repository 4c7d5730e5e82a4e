package planner

import (
	"regexp"
	"slices"
	"strings"

	"plingside/host/internal/base/words"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

const (
	// A span has at most this many words, or characters of a script without spaces.
	longestSpan = 8
	mostSpans   = 400
)

// unit is a word with the signs inside it, as in an address or a code, or one character of a script without spaces.
var unit = regexp.MustCompile(`[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]|[^\s\pP\pS\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]+([-_.@/'’][\p{Latin}\d]+)*`)

// spansOf gives the stretches of a request that could name a row, shortest first. A grammar that offers only these
// keeps a model to the person's words. A name has a word that is not among the common ones.
func spansOf(request, common string) (spans []string) {
	units := unit.FindAllStringIndex(request, -1)
	for length := 1; length <= longestSpan; length++ {
		for first := 0; first+length <= len(units) && len(spans) < mostSpans; first++ {
			span := request[units[first][0]:units[first+length-1][1]]
			if !strings.ContainsAny(span, "\"\\\n") && !words.Within(span, common) && !slices.Contains(spans, span) {
				spans = append(spans, span)
			}
		}
	}
	return spans
}

// longNumber is more likely a row's than an amount's.
var longNumber = regexp.MustCompile(`\d{3,}`)

// widened joins names that stand side by side in the request, and lengthens each as far as some row's label goes along.
func widened(names, spans []string, page view.Page) (wide []string) {
	for _, name := range names {
		last := len(wide) - 1
		if joined := slices.IndexFunc(spans, func(span string) bool {
			return last >= 0 && (span == wide[last]+name || span == wide[last]+" "+name)
		}); joined >= 0 {
			name, wide = spans[joined], wide[:last]
		}
		for _, span := range spans {
			if strings.Contains(span, name) && slices.ContainsFunc(page.Records, func(r protocol.PageRecord) bool { return strings.Contains(r.Label, span) }) {
				name = span
			}
		}
		if !slices.Contains(wide, name) {
			wide = append(wide, name)
		}
	}
	return wide
}
