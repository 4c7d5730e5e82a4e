package view

import (
	"encoding/json"
	"fmt"

	"plingside/protocol"
)

const mostDataRunes = 4000

var verdicts = map[protocol.StepStatus]string{
	protocol.StepDone:      "Done.",
	protocol.StepOpened:    "It only opened something. The work is still to do there.",
	protocol.StepUnchanged: "It ran, but nothing was sent and no data changed.",
	protocol.StepFailed:    "Failed.",
	protocol.StepRefused:   "Refused, so it was not done. Do not try it again or another way; tell the user.",
	protocol.StepUnknown:   "Unknown: it may or may not have run. Do not repeat it; judge by the page.",
}

// Step tells the model how a call ended: our verdict, then the page's evidence as data.
func Step(step protocol.Step) string { return Filled(step, nil) }

// Filled is Step for a call whose input, if one is given, the person completed.
func Filled(step protocol.Step, input json.RawMessage) string {
	var lines []string
	if input != nil {
		lines = append(lines, "the user filled in the form, so the input was: "+cut(string(input), mostDataRunes))
	}
	if step.Code != "" {
		lines = append(lines, step.Code+": "+step.Message)
	} else if step.Message != "" {
		lines = append(lines, "note: "+step.Message)
	}
	for _, change := range step.Changes {
		lines = append(lines, Change(change))
	}
	if step.ChangesOmitted > 0 {
		lines = append(lines, fmt.Sprintf("and %d more changes", step.ChangesOmitted))
	}
	if step.Data != nil {
		lines = append(lines, "returned: "+cut(string(step.Data), mostDataRunes))
	}
	if len(lines) == 0 {
		return verdicts[step.Status]
	}
	return verdicts[step.Status] + "\n" + block(lines)
}

// Change puts one piece of evidence in words.
func Change(change protocol.Change) string {
	text := string(change.Kind)
	switch change.Kind {
	case protocol.ChangeEntered, protocol.ChangeLeft:
		if change.Record == nil {
			return value(change.To) + " rows " + text + " the view"
		}
		text += " the view:"
	case protocol.ChangeDownload:
		return "a download started"
	}
	if record := change.Record; record != nil {
		text += " [" + word(record.ID) + "]"
		if record.Label != "" {
			text += " " + word(record.Label)
		}
		if change.Name != "" {
			text += ":"
		}
	}
	if change.Name != "" {
		text += " " + word(change.Name)
	}
	switch {
	case change.Kind == protocol.ChangeControl && change.To == nil:
		return text + " is set"
	case change.Kind == protocol.ChangeControl:
		return text + " holds " + value(change.To)
	case change.Kind == protocol.ChangePage && change.To == nil:
		return "went to another page"
	case change.From != nil && change.To != nil:
		return text + " " + value(change.From) + " → " + value(change.To)
	case change.To != nil:
		return text + " → " + value(change.To)
	}
	return text
}
