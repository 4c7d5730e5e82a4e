package textcall

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"plingside/host/internal/llm/chat"
)

// maxPreface is the most letters that may come before unmarked JSON for it to be the reply's substance.
const maxPreface = 200

const (
	// tag is any chat template's mark of a call or a result, such as <tool_call>, <|python_tag|> or [TOOL_RESULTS].
	tag = `[<\[][|｜]?(?:(?:tool|function)[_▁](?:call|request|use|code|response|result|output)[a-z_▁]*|python_(?:tag|start))[|｜]?[>\]]|<function=|<invoke name=`
	// object starts JSON with a key that calls have.
	object = `(?:\[\s*)?\{\s*["'](?:name|type|id|tool|tool_name|function|arguments|parameters|calls|(?:tool|function)_(?:call|response|result)s?)["']\s*:`
	fence  = "(?:```\\w{0,12}\\s*)?"
)

var (
	opening = regexp.MustCompile(`(?i)` + fence + `(?:(` + tag + `)|(` + object + `))|` + "```tool_\\w+")
	// undecided is the end of a text that may yet grow into an opening.
	undecided = regexp.MustCompile("(?:`{1,3}\\w{0,12}\\s*)?(?:[<\\[][|｜\\w▁]{0,32}|<invoke \\w{0,4}|(?:\\[\\s*)?(?:\\{\\s*(?:[\"']\\w{0,20}[\"']?\\s*)?)?)$")
	result    = regexp.MustCompile(`(?i)response|result|output`)
	// payload is what follows a tag that is used, and not just spoken of.
	payload = regexp.MustCompile("^(?:[ \t]*(?:[\n{\\[<`]|$)|\\S| \\w+\\()")
	// code is a call as a program would write it.
	code      = regexp.MustCompile(`^\s*\[?([\w-]+)\((?:\w+ ?=|\)|\{)`)
	codeSoFar = regexp.MustCompile(`^\s*\[?([\w-]*)(\((?:\w* ?|\w+ ?=(?s:.*)|[){](?s:.*)))?$`)
	// squeeze makes a text comparable with a copy of it inside a JSON string.
	squeeze = strings.NewReplacer(`\n`, "", `\`, "", " ", "", "\n", "", "\t", "")
)

// reader tells a request's calls from its answers.
type reader struct{ request chat.Request }

// reading is a reply's text taken apart.
type reading struct {
	// answer is the start of the text, as far as it may be shown.
	answer string
	calls  []chat.Call
	// spoilt means that a broken call or a made-up result follows the answer.
	spoilt bool
}

func (r reader) read(text string) reading {
	if match := code.FindStringSubmatch(text); match != nil && r.offers(match[1]) {
		return reading{spoilt: true}
	}
	quoted := 0
	for _, at := range opening.FindAllStringSubmatchIndex(text, -1) {
		before, rest, after := text[:at[0]], text[at[0]:], text[at[1]:]
		unmarked := at[4] >= 0
		if at[0] < quoted || strings.HasSuffix(before, "`") || !unmarked && strings.TrimSpace(before) != "" && !payload.MatchString(after) {
			continue
		}
		calls, source, tail := r.parse(rest)
		switch {
		case calls != nil && r.heard(source), unmarked && !r.isSubstance(before, rest, calls, tail):
			quoted = len(text) - len(tail)
		case calls == nil || result.MatchString(text[at[0]:at[1]]) || !r.offersAll(calls):
			return reading{answer: before, spoilt: true}
		default:
			return reading{answer: before, calls: calls}
		}
	}
	return reading{answer: text}
}

var (
	resultKey = regexp.MustCompile(`^[^"']*["'](?:tool|function)_(?:response|result)`)
	namedTool = regexp.MustCompile(`^[^}]*?["'](?:name|tool|tool_name|function)["']\s*:\s*["']([\w-]+)`)
)

// isSubstance reports whether unmarked JSON is what the reply is about, and no example or data within an answer.
func (r reader) isSubstance(before, rest string, calls []chat.Call, tail string) bool {
	switch {
	case utf8.RuneCountInString(before) > maxPreface:
		return false
	case resultKey.MatchString(rest):
		return true
	case calls == nil:
		named := namedTool.FindStringSubmatch(rest)
		return tail == rest && named != nil && r.offers(named[1])
	}
	tail = strings.Trim(tail, "` \t\r\n")
	alone := strings.TrimSpace(before) == "" || tail == "" || strings.Contains(tail, `{"`) || opening.MatchString(tail)
	return alone && r.offers(calls[0].Name)
}

// heard reports whether a call is copied from the page or the person. Quoting a page must never run what it says.
func (r reader) heard(source string) bool {
	source = squeeze.Replace(source)
	return slices.ContainsFunc(r.request.Messages, func(message chat.Message) bool {
		return message.Role != chat.Assistant && strings.Contains(squeeze.Replace(angles.Replace(message.Text)), source)
	})
}

var angles = strings.NewReplacer(`\u003c`, "<", `\u003e`, ">", "&lt;", "<", "&gt;", ">")

// mayBeCode reports whether the start of a reply is, or may yet become, a call written as code.
func (r reader) mayBeCode(text string) bool {
	match := codeSoFar.FindStringSubmatch(text)
	return match != nil && slices.ContainsFunc(r.request.Tools, func(tool chat.Tool) bool {
		return tool.Name == match[1] || match[2] == "" && strings.HasPrefix(tool.Name, match[1])
	})
}

func (r reader) offers(name string) bool {
	return slices.ContainsFunc(r.request.Tools, func(tool chat.Tool) bool { return tool.Name == name })
}

func (r reader) offersAll(calls []chat.Call) bool {
	return !slices.ContainsFunc(calls, func(call chat.Call) bool { return !r.offers(call.Name) })
}
