package prompted

import (
	"encoding/json"
	"regexp"
	"strings"
)

// answerSoFar matches the whole characters of an answer that is still being written, and no half of an escape or pair.
var answerSoFar = regexp.MustCompile(
	`^\s*\{\s*"answer"\s*:\s*"((?:[^"\\]|\\[^u]|\\u[dD][89abAB][[:xdigit:]]{2}\\u[[:xdigit:]]{4}|\\u(?:[^dD].|[dD][^89abAB])[[:xdigit:]]{2})*)`)

// answerStream passes on an answer's text while its JSON is still open.
type answerStream struct {
	onText func(string)
	json   strings.Builder
	shown  string
}

func (s *answerStream) write(delta string) {
	s.json.WriteString(delta)
	var text string
	if match := answerSoFar.FindStringSubmatch(s.json.String()); match != nil && json.Unmarshal([]byte(`"`+match[1]+`"`), &text) == nil {
		s.finish(text)
	}
}

// finish passes on whatever of text is new.
func (s *answerStream) finish(text string) {
	if rest, ok := strings.CutPrefix(text, s.shown); ok && rest != "" && s.onText != nil {
		s.shown = text
		s.onText(rest)
	}
}
