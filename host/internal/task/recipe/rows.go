package recipe

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/task/job"
	"plingside/protocol"
)

// Ledger remembers how far each row of each recipe got.
type Ledger interface {
	// Lock gives nil if another holds it.
	Lock(name string) (unlock func(), err error)
	RowProgress(recipe, row string, progress any) error
	SaveRowProgress(recipe, row string, progress any) error
	ForgetRows(recipe string, rows []string) error
}

// rows is a job's work: a replay for each row of a file.
type rows struct {
	protocol.ReplayParams
	values []values
	pages  Pages
	ledger Ledger
	key    string
	keys   []string
	memory *memory
	// mustOpen means that the recipe's address is to be opened before the next row.
	mustOpen bool
}

func newRows(params protocol.ReplayParams, values []values, pages Pages, ledger Ledger) *rows {
	return &rows{ReplayParams: params, values: values, pages: pages, ledger: ledger, key: keyOf(params.Recipe), keys: rowKeys(values), memory: newMemory()}
}

func digest(value any) string {
	sum := sha256.Sum256(jsontext.Of(value))
	return hex.EncodeToString(sum[:16])
}

// keyOf names a recipe by what it does, so that renaming it or loosening a check keeps its progress.
func keyOf(recipe protocol.Recipe) string {
	var steps []any
	for _, step := range recipe.Steps {
		var input any
		jsontext.Read(step.Input, &input)
		steps = append(steps, []any{step.Origin, step.Capability, step.Record, input})
	}
	return digest(steps)
}

// rowKeys names rows by their values, so that correcting, adding or sorting rows repeats none of the others.
func rowKeys(rows []values) (keys []string) {
	seen := map[string]int{}
	for _, row := range rows {
		key := digest(row)
		seen[key]++
		keys = append(keys, fmt.Sprint(key, "/", seen[key]))
	}
	return keys
}

// replayOf gives a row's replay, as far as it has got.
func (f *rows) replayOf(row int) (*replay, error) {
	r := &replay{recipe: f.Recipe, pages: f.pages, values: f.values[row], trail: newTrail(f.memory)}
	r.save = func(reached progress) error { return f.ledger.SaveRowProgress(f.key, f.keys[row], reached) }
	if f.Again {
		return r, nil
	}
	return r, f.ledger.RowProgress(f.key, f.keys[row], &r.progress)
}

func (f *rows) Standing(row int) (job.Outcome, error) {
	r, err := f.replayOf(row)
	switch {
	case r.Unsure > 0:
		return job.Outcome{Status: protocol.RowCheck, Why: phrase.Errorf("Step %d may have run in an earlier run, so it was not repeated. Check the page.", r.Unsure)}, err
	case r.Done >= len(f.Recipe.Steps):
		return job.Outcome{Status: protocol.RowSkipped, Why: phrase.Errorf("An earlier run finished it.")}, err
	case r.Done > 0:
		return job.Outcome{Status: protocol.RowNotRun, Why: phrase.Errorf("It is half done, up to step %d.", r.Done)}, err
	}
	return job.Outcome{Status: protocol.RowNotRun}, err
}

// Begin has a row that ended an earlier run wait until last, unless the page still shows what it left.
func (f *rows) Begin(ctx context.Context, pending []int) (last []int, err error) {
	if err := foresee(ctx, f.pages, f.Recipe); err != nil {
		return nil, err
	}
	if f.Again && !f.DryRun {
		if err := f.ledger.ForgetRows(f.key, f.keys); err != nil {
			return nil, err
		}
		f.Again = false
	}
	if len(pending) > 0 && f.Recipe.Open != "" {
		if err := (&replay{recipe: f.Recipe, pages: f.pages}).open(ctx); err != nil {
			return nil, err
		}
	}
	for _, row := range pending {
		r, err := f.replayOf(row)
		if err != nil {
			return nil, err
		} else if r.Halted && !r.isStillShown(ctx) {
			last = append(last, row)
		}
	}
	return last, nil
}

func (f *rows) Run(ctx context.Context, row int) job.Outcome {
	r, err := f.replayOf(row)
	if err == nil && f.mustOpen {
		err = r.open(ctx)
	}
	if err != nil {
		return job.Outcome{Status: protocol.RowNotRun, Halt: err}
	} else if f.DryRun {
		return r.rehearse(ctx)
	}
	err = r.run(ctx)
	outcome := job.Outcome{Status: protocol.RowFailed, Why: err}
	switch {
	// An error after the last write is a failure to record it.
	case r.Done == len(f.Recipe.Steps):
		outcome = job.Outcome{Status: protocol.RowDone, Why: r.needless(), Halt: err}
	case r.Unsure > 0:
		outcome.Status = protocol.RowCheck
	}
	f.mustOpen = f.Recipe.Open == openForRow
	switch {
	case problem.Is(err, "source_failed"):
		outcome.IsTrouble = true
	case err != nil && (!problem.Is(err, mismatchCode) || r.last.Status == protocol.StepRefused):
		outcome.Halt = err
	}
	if outcome.Halt == nil && r.isInTheWay() {
		outcome.Halt = f.clear(ctx, r)
	}
	if r.Halted = outcome.Halt != nil && outcome.Status == protocol.RowFailed && ctx.Err() == nil; r.Halted {
		_ = r.save(r.progress) // It only changes the order of the next run.
	}
	return outcome
}

// clear gets rid of what a row has left on the page, where the recipe may open its address.
func (f *rows) clear(ctx context.Context, r *replay) error {
	if f.Recipe.Open != "" {
		if err := r.open(ctx); err != nil || !r.isStillShown(ctx) {
			f.mustOpen = false
			return err
		}
	}
	return problem.New(mismatchCode, "Finish or undo that on the page, and resume: the other rows then go first. Or let the recipe open its own address.",
		"The row left something open or unfinished on the page, which the next row could take for its own.")
}
