package planner

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"plingside/host/internal/base/words"
	"plingside/host/internal/llm/model/grammar"
)

const mostParts = 8

var kindQuestion = question{
	`Say whether the message is a "question" or one "command". If it holds several separate commands, list them.`,
	[]string{
		"The lease has been signed. File it.", `"command"`,
		"有几封未读邮件", `"question"`,
		"Ana wants her ticket cancelled because she is ill", `"command"`,
		"Star the flight and forward the receipt to Ana", `["Star the flight", "forward the receipt to Ana"]`,
		"Can you book a table for two at eight, near the station and outdoors?", `"command"`,
		"I went through the receipt", `"command"`,
		"Tell me when the flight leaves", `"question"`,
		"Make two folders: Work and Home", `["Make a folder: Work", "Make a folder: Home"]`,
		"Show only starred mail", `"command"`,
	},
}

// split gives the commands of a request, in their order.
func (t *Task) split(ctx context.Context) (parts []string, isQuestion bool, err error) {
	reply, err := t.ask(ctx, kindQuestion, t.Request, anyOf(grammar.OneOf("question", "command"), listOf(anyText, 2, mostParts)))
	_ = json.Unmarshal(reply, &parts) // One word is no list.
	parts = slices.Compact(slices.DeleteFunc(parts, func(part string) bool { return !isMostlyIn(part, t.Request) }))
	if len(parts) < 2 {
		parts = []string{t.Request}
	}
	return parts, string(reply) == `"question"`, err
}

// leftOver gives the later parts that no value of a job came from. A model often takes a command's details for commands.
func (j *job) leftOver(later []string) (left []string) {
	before, given := words.Of(j.command), words.Of(strings.Join(j.values, " "))
	for _, part := range later {
		own := words.Of(part)
		isTaken := slices.ContainsFunc(own, func(word string) bool { return slices.Contains(given, word) && !slices.Contains(before, word) })
		if !j.tookDetails || !isTaken && !words.Within(part, j.last().Capability) {
			left = append(left, part)
		}
		before = append(before, own...)
	}
	return left
}
