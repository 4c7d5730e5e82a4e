package pack

import (
	"cmp"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode/utf8"

	"plingside/host/internal/settings/policy"
	"plingside/protocol"
)

const (
	mostMatches, mostSelectorRunes, mostPatternRunes = 50, 500, 200
	// The time that a pattern takes grows with its program and its text, and with nothing else.
	mostPatternSteps = 500
)

var (
	quotedOrEscaped = regexp.MustCompile(`\\.|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'`)
	innermostPair   = regexp.MustCompile(`\([^()\[\]]*\)|\[[^()\[\]]+\]`)
	// What is left of a selector once its pairs are gone has none of these. Only a browser knows all of CSS.
	neverInSelector = regexp.MustCompile(`[()\[\]"'{}/;!=@<$]|[,>+~.#:]\s*$|^\s*(,|$)|[.#][\d\s.#]`)
	notOfCSS        = regexp.MustCompile(`:(contains|has-text|text|eq|visible|first|last)($|[^-\w])`)
)

func checkOptionalSelector(selector, at string) error {
	if selector == "" {
		return nil
	}
	return checkSelector(selector, at)
}

func checkSelector(selector, at string) error {
	if utf8.RuneCountInString(selector) > mostSelectorRunes {
		return wrong(at, "Shorten it.", "it is longer than %d characters", mostSelectorRunes)
	}
	bare := quotedOrEscaped.ReplaceAllString(selector, "x")
	isForeign := notOfCSS.MatchString(bare)
	for innermostPair.MatchString(bare) {
		bare = innermostPair.ReplaceAllString(bare, "x")
	}
	if isForeign || neverInSelector.MatchString(bare) {
		return wrong(at, `Use what a browser's querySelector takes. To go by a control's words, add "named".`, "%.100q is not a CSS selector", selector)
	}
	return nil
}

func checkReading(reading *protocol.PackReading, at string) error {
	if reading == nil {
		return nil
	}
	return cmp.Or(checkOptionalSelector(reading.From, at+".from"), checkPattern(reading.Pattern, at+".pattern"))
}

func checkPattern(pattern, at string) error {
	if utf8.RuneCountInString(pattern) > mostPatternRunes {
		return wrong(at, "Shorten it.", "it is longer than %d characters", mostPatternRunes)
	}
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return wrong(at, "Use RE2's syntax, which has no lookaround and no back-references.", "the pattern cannot be read (%v)", err)
	}
	if program, err := syntax.Compile(parsed.Simplify()); err != nil || len(program.Inst) > mostPatternSteps {
		return wrong(at, "Use + or * in place of large counts.", "the pattern unfolds to more than %d steps", mostPatternSteps)
	}
	return nil
}

func isPath(pattern string) bool {
	return strings.HasPrefix(pattern, "/") || strings.HasPrefix(pattern, "*") && !strings.Contains(pattern, "://")
}

func checkMatch(patterns []string, at string, mayBePaths bool) error {
	if len(patterns) > mostMatches {
		return wrong(at, "Use * to join some of them.", "there are more than %d patterns", mostMatches)
	}
	for i := range patterns {
		at := fmt.Sprintf("%s[%d]", at, i)
		if patterns[i] = strings.TrimSpace(patterns[i]); utf8.RuneCountInString(patterns[i]) > mostSelectorRunes {
			return wrong(at, "Shorten it.", "it is longer than %d characters", mostSelectorRunes)
		}
		if _, err := policy.ParsePattern(patterns[i]); err != nil && (!mayBePaths || !isPath(patterns[i])) {
			return wrong(at, "Add a pattern such as https://help.example.com/*.", "%.200q is not a match pattern: %v", patterns[i], err)
		}
	}
	return nil
}
