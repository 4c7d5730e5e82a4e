package planner

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/task/view"
)

const notSaid = "not said"

var optionQuestion = question{
	`Choose the option that the request asks for, in any words. If it leaves that open, say "` + notSaid + `".`,
	[]string{
		"Request: Get me to Lyon tomorrow\nClass of travel: not said, second, first?", `"not said"`,
		"Request: A seat to Lyon, the best there is\nClass of travel: not said, second, first?", `"first"`,
		"Request: Find the mail from the bank\nSort order: not said, oldest, newest?", `"not said"`,
		"Request: Put a heart on the card\nStamp: not said, ☀️, ❤️?", `"❤️"`,
		"Request: Leave the files out\nInclude attachments: not said, false, true?", `"false"`,
		"Request: Find books by Agatha Christie\nShelf: not said, history, crime?", `"not said"`,
	},
}

// chooseOption turns the options round, since a model that makes one up goes by its place. A parameter with none is a switch.
func (t *Task) chooseOption(ctx context.Context, request string, p parameter) (string, error) {
	options := p.options()
	if options == nil {
		options = []string{"true", "false"}
	}
	options = append(options, notSaid)
	slices.Reverse(options)
	topic := cmp.Or(p.label, p.name)
	if about := jsontext.String(jsontext.Get(p.schema, "description")); about != "" {
		topic += " (" + firstSentence(about) + ")"
	}
	return t.pick(ctx, optionQuestion, "Request: "+request+"\n"+view.Inert(topic+": "+strings.Join(options, ", "), 2*mostLineRunes)+"?", options...)
}
