package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/phrase"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

var outcomes = map[protocol.Outcome]string{
	protocol.OutcomeDone:       "Done",
	protocol.OutcomeAnswered:   "Nothing on the page changed",
	protocol.OutcomeWaiting:    "Waiting for you: the work is not finished",
	protocol.OutcomeIncomplete: "Not all of it was done",
	protocol.OutcomeStopped:    "Stopped",
	protocol.OutcomeFailed:     "Failed",
}

func (o *options) printEntry(entry protocol.Entry) {
	switch {
	case o.json:
		printJSON(entry)
	case entry.Kind == protocol.EntryAnswer:
		sayLines(os.Stdout, entry.Text)
	case entry.Step != nil:
		printStep(*entry.Step)
	case entry.Job != nil && entry.Job.Counts != nil:
		var counts []string
		for _, status := range slices.Sorted(maps.Keys(entry.Job.Counts)) {
			counts = append(counts, fmt.Sprint(status, ": ", entry.Job.Counts[status]))
		}
		say(os.Stdout, "Rows: %d, %s", entry.Job.Total, strings.Join(counts, ", "))
	case entry.Row != nil && entry.Row.Record != nil:
		say(os.Stdout, "Row %d of %d (%s): %s. %s", entry.Row.Index, entry.Row.Total, entry.Row.Record.ID, entry.Row.Status, entry.Row.Message)
	case entry.Row != nil:
		say(os.Stdout, "Row %d of %d (line %d): %s. %s", entry.Row.Index, entry.Row.Total, entry.Row.Line, entry.Row.Status, entry.Row.Message)
	case entry.Problem != nil:
		printProblem(entry.Problem)
	case entry.Summary != nil:
		summary := entry.Summary
		say(os.Stdout, "%s. Steps: %d, tokens: %d, time: %.1f s", outcomes[summary.Outcome], summary.Steps,
			summary.InputTokens+summary.OutputTokens, float64(summary.DurationMs)/1000)
	}
}

func printSteps(entry protocol.Entry) {
	if entry.Step != nil {
		printStep(*entry.Step)
	}
}

func printStep(step protocol.Step) {
	say(os.Stdout, "%s: %s", intentText(step.Intent), step.Status)
	switch {
	case step.Code != "":
		say(os.Stdout, "  %s: %s", step.Code, step.Message)
	case step.Message != "":
		say(os.Stdout, "  %s", step.Message)
	case step.Status == protocol.StepOpened:
		say(os.Stdout, "  It only opened a dialog, a tab or a question; the work is still to do there.")
	}
	for _, change := range step.Changes {
		say(os.Stdout, "  %s", view.Change(change))
	}
	if step.ChangesOmitted > 0 {
		say(os.Stdout, "  and %d more changes", step.ChangesOmitted)
	}
	if step.Table != nil {
		verb := "match"
		if step.Table.Total == 1 {
			verb = "matches"
		}
		say(os.Stdout, "  %s %s", phrase.Records(step.Table.Total), verb)
	}
	if step.Data != nil {
		say(os.Stdout, "  returned %s", step.Data)
	}
}

func intentText(intent protocol.Intent) string {
	text := cmp.Or(intent.Capability, "a search for")
	if record := intent.Record; record != nil {
		text += " " + record.ID
		if record.Label != "" {
			text += fmt.Sprintf(" %q", record.Label)
		}
	}
	if !jsontext.IsEmpty(intent.Input) {
		text += " " + string(intent.Input)
	}
	return text
}

// batchText lists exactly the rows that an approval covers.
func batchText(batch protocol.Batch) string {
	var conditions []string
	for _, c := range batch.Where {
		conditions = append(conditions, fmt.Sprint(c.Field, " ", c.Op, " ", string(c.Value)))
	}
	lines := []string{phrase.Records(len(batch.Records)).String()}
	if conditions != nil {
		lines[0] += " where " + strings.Join(conditions, " and ")
	}
	if batch.Partial != "" {
		lines[0] += fmt.Sprintf(", from only a part of the list (%s)", batch.Partial)
	}
	for _, record := range batch.Records {
		lines = append(lines, "  "+escape(fmt.Sprintf("%s %s %s", record.ID, record.Label, jsontext.Of(record.Fields))))
	}
	return escape(lines[0]) + ":\n" + strings.Join(lines[1:], "\n")
}

func printProgress(_ context.Context, progress protocol.Progress) error {
	if progress.Total > 0 {
		fmt.Fprintf(os.Stderr, "\r%s: %d%% ", escape(progress.Stage), 100*progress.Completed/progress.Total)
	}
	return nil
}

// verdict turns an outcome into the exit status.
func verdict(summary protocol.Summary) error {
	switch summary.Outcome {
	case protocol.OutcomeDone, protocol.OutcomeAnswered, protocol.OutcomeWaiting:
		return nil
	default:
		return errReported
	}
}

// stepVerdict turns a step's status into the exit status.
func stepVerdict(step protocol.Step) error {
	switch step.Status {
	case protocol.StepDone, protocol.StepOpened, protocol.StepUnchanged:
		return nil
	default:
		return errReported
	}
}
