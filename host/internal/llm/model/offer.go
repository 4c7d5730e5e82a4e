package model

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"plingside/host/internal/llm/chat"
	"plingside/host/internal/llm/model/toolschema"
)

// concession is what a tool gives up so that a provider takes the others.
type concession int

const (
	none concession = iota
	loosened
	withdrawn
)

const (
	// maxTools is OpenAI's limit. The agent offers fewer.
	maxTools = 128
	// maxLooseRunes is the longest description that every server takes.
	maxLooseRunes = 1024
	// maxSingledOut is how many tools may be loosened one by one, and then withdrawn. More mean that the fault is no one tool's.
	maxSingledOut = 8
)

// offer is a request's tools as a provider is given them.
type offer struct {
	tools  []chat.Tool
	fitted map[string]toolschema.Fitted
	// places gives each tool's place in the request.
	places []int
}

func (e Endpoint) dialect() toolschema.Dialect {
	switch {
	case e.Preset.ID == Anthropic:
		return toolschema.Anthropic
	case e.isGemini():
		return toolschema.Gemini
	case e.Preset.Local:
		return toolschema.Grammar
	case strings.Contains(strings.ToLower(e.Model), "claude"):
		return toolschema.Anthropic // Behind a gateway.
	}
	return toolschema.OpenAI
}

func newOffer(tools []chat.Tool, dialect toolschema.Dialect, concessions []concession) offer {
	o := offer{fitted: map[string]toolschema.Fitted{}}
	for i, tool := range tools {
		if concessions[i] == withdrawn || len(o.tools) == maxTools {
			continue
		}
		own := dialect
		if concessions[i] == loosened {
			description := []rune(tool.Description)
			own, tool.Description = toolschema.Loose, string(description[:min(len(description), maxLooseRunes)])
		}
		o.fitted[tool.Name] = toolschema.Fit(tool.Schema, own)
		tool.Schema = o.fitted[tool.Name].Schema
		o.tools, o.places = append(o.tools, tool), append(o.places, i)
	}
	return o
}

// in gives a request these tools, and has its earlier calls agree with them.
func (o offer) in(request chat.Request) chat.Request {
	request.Tools, request.Messages = o.tools, slices.Clone(request.Messages)
	for i, message := range request.Messages {
		request.Messages[i].Calls = o.converted(message.Calls, toolschema.Fitted.Offer)
	}
	return request
}

func (o offer) converted(calls []chat.Call, convert func(toolschema.Fitted, string) string) []chat.Call {
	calls = slices.Clone(calls)
	for i, call := range calls {
		calls[i].Arguments = convert(o.fitted[call.Name], call.Arguments)
	}
	return calls
}

var (
	// toolPlace prefers Gemini's inner list, as in tools[0].function_declarations[3].
	toolPlace   = regexp.MustCompile(`(?i)\b(?:tools|functions)(?:\[\d+\]\.function_?declarations)?(?:\[|\.|",)(\d+)`)
	aboutSchema = regexp.MustCompile(`(?i)schema|grammar|function_?declaration|\bparameters\b`)
)

// concede gives up a little more after a refusal. It reports false if the tools are not at fault, or nothing is left to give.
func (o offer) concede(concessions []concession, refusal string) bool {
	count := func(level concession) int {
		return len(slices.DeleteFunc(slices.Clone(concessions), func(each concession) bool { return each != level }))
	}
	culprit := o.culprit(refusal)
	switch {
	case culprit < 0 && !aboutSchema.MatchString(refusal):
		return false
	case culprit >= 0 && concessions[culprit] == none && count(loosened) < maxSingledOut:
		concessions[culprit] = loosened
		return true
	case culprit >= 0 && concessions[culprit] == loosened:
		concessions[culprit] = withdrawn
		return len(o.tools) > 1 && count(withdrawn) <= maxSingledOut
	}
	changed := slices.Contains(concessions, none)
	for i := range concessions {
		concessions[i] = max(concessions[i], loosened)
	}
	return changed
}

// culprit gives the place in the request of the tool that a refusal points to, or -1.
func (o offer) culprit(refusal string) int {
	if match := toolPlace.FindStringSubmatch(refusal); match != nil {
		if at, err := strconv.Atoi(match[1]); err == nil && at < len(o.places) {
			return o.places[at]
		}
	}
	for at, tool := range o.tools {
		named := func(quote string) bool { return strings.Contains(refusal, quote+tool.Name+quote) }
		if aboutSchema.MatchString(refusal) && slices.ContainsFunc([]string{"'", "`", `\"`}, named) {
			return o.places[at]
		}
	}
	return -1
}
