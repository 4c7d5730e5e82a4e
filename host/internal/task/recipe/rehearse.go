package recipe

import (
	"cmp"
	"context"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/gate"
	"plingside/host/internal/task/job"
	"plingside/protocol"
)

// rehearse tells what a row would do. It runs only the searches that come first, and checks each later step as far
// as the page shows now: what an earlier step would open cannot be looked at.
func (r *replay) rehearse(ctx context.Context) job.Outcome {
	var planned []string
	isAsItWillBe := r.Done == 0
	for index := r.Done; index < len(r.recipe.Steps); index++ {
		step := r.recipe.Steps[index]
		isSearch := isAsItWillBe && step.Effect == protocol.Read && step.Record == nil && step.Input != nil
		checked, err := r.check(ctx, index, isSearch, isAsItWillBe)
		if problem.Is(err, mismatchCode) {
			return job.Outcome{Status: protocol.RowFailed, Why: r.at(index, err)}
		} else if err != nil {
			return job.Outcome{Status: protocol.RowNotRun, Halt: err}
		}
		if isAsItWillBe = isSearch; step.Effect != protocol.Read && checked.Code != gate.CodeAlreadySo {
			planned = append(planned, r.spell(step, checked.Record))
		}
	}
	if len(planned) == 0 {
		return job.Outcome{Status: protocol.RowWouldRun, Why: phrase.Errorf("It would change nothing.")}
	}
	return job.Outcome{Status: protocol.RowWouldRun, Why: phrase.Errorf("It would run: %s.", strings.Join(planned, "; "))}
}

func (r *replay) check(ctx context.Context, index int, isSearch, isAsItWillBe bool) (protocol.Step, error) {
	step := r.recipe.Steps[index]
	at, err := r.findPage(ctx, step)
	if !isAsItWillBe && (err != nil || !at.offers || step.Record != nil && !at.hasCollection || step.Record != nil && step.Record.AddedBy > 0) {
		return protocol.Step{}, nil //nolint:nilerr // An earlier step may lead to its page.
	} else if err != nil {
		return protocol.Step{}, err
	}
	call, isFlipped, err := r.prepare(ctx, at, index)
	if !isAsItWillBe && err != nil {
		return protocol.Step{}, nil //nolint:nilerr // An earlier step may add the row, or change it.
	} else if isFlipped || err != nil {
		return protocol.Step{Code: gate.CodeAlreadySo}, err
	}
	var checked protocol.Step
	if isSearch {
		var result gate.Result
		result, err = r.pages.Invoke(ctx, call)
		checked = result.Step
	} else {
		checked, err = r.pages.Check(ctx, call)
	}
	isRefused := checked.Status == protocol.StepFailed || checked.Status == protocol.StepRefused
	if isRefused && (isAsItWillBe || checked.Code == "INVALID_ARGS") {
		err = cmp.Or(err, mismatch("%v", messageOf(checked)))
	}
	return checked, err
}

func (r *replay) spell(step protocol.RecipeStep, row *protocol.RecordRef) string {
	text := step.Capability
	if row != nil {
		text += " " + cmp.Or(row.Label, row.ID)
	} else if step.Record != nil && step.Record.Match != "" {
		text += " " + r.values.fillText(step.Record.Match)
	}
	for _, value := range protocol.Object(r.values.fill(step.Input)).All() {
		text += " " + string(jsontext.Of(value))
	}
	return text
}
