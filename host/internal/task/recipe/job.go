package recipe

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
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

// Job is a replay whose recipe and inputs have been checked.
type Job struct {
	recipe protocol.Recipe
	// once holds the inputs of a single replay, and rows those of a file.
	once  values
	rows  []row
	again bool
	// Results holds what became of each row so far.
	Results []protocol.RowResult
}

// Prepare checks a replay's recipe, its inputs and every row of its file.
func Prepare(params protocol.ReplayParams) (job *Job, err error) {
	if err := Check(&params.Recipe); err != nil {
		return nil, err
	}
	job = &Job{recipe: params.Recipe, again: params.Again, Results: []protocol.RowResult{}}
	if params.CSV == nil {
		job.once, err = readValues(job.recipe.Inputs, params.Inputs, false)
	} else {
		job.rows, err = readTable(*params.CSV, job.recipe.Inputs)
	}
	return job, err
}

// Report gives the results of a file's rows as CSV.
func (j *Job) Report() string {
	if j.rows == nil {
		return ""
	}
	return report(j.recipe.Inputs, j.Results)
}

func digest(value any) string {
	sum := sha256.Sum256(jsontext.Of(value))
	return hex.EncodeToString(sum[:16])
}

// key names a recipe by what it does, so that renaming it or loosening a check keeps its progress.
func (j *Job) key() string {
	var steps []any
	for _, step := range j.recipe.Steps {
		var input any
		jsontext.Read(step.Input, &input)
		steps = append(steps, []any{step.Origin, step.Capability, step.Record, input})
	}
	return digest(steps)
}

// rowKeys names rows by their values, so that correcting, adding or sorting rows repeats none of the others.
func (j *Job) rowKeys() (keys []string) {
	seen := map[string]int{}
	for _, row := range j.rows {
		key := digest(row.values)
		seen[key]++
		keys = append(keys, fmt.Sprint(key, "/", seen[key]))
	}
	return keys
}

// Run replays the recipe, and shows a result for each row of a file.
func (j *Job) Run(ctx context.Context, pages Pages, ledger Ledger, show func(*protocol.Entry) error) error {
	if err := foresee(ctx, pages, j.recipe); err != nil {
		return err
	}
	shows := map[int][]string{}
	if j.rows == nil {
		return (&replay{recipe: j.recipe, pages: pages, values: j.once, trail: newTrail(shows), save: func(progress) error { return nil }}).run(ctx)
	}
	recipeKey, rowKeys := j.key(), j.rowKeys()
	unlock, err := ledger.Lock("recipe-" + recipeKey)
	if err != nil {
		return err
	} else if unlock == nil {
		return problem.New("busy", "Wait for that run to end.", "This recipe is running over a file already.")
	}
	defer unlock()
	if j.again {
		if err := ledger.ForgetRows(recipeKey, rowKeys); err != nil {
			return err
		}
	}

	for i, row := range j.rows {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		replay := &replay{recipe: j.recipe, pages: pages, values: row.values, trail: newTrail(shows)}
		replay.save = func(reached progress) error { return ledger.SaveRowProgress(recipeKey, rowKeys[i], reached) }
		if err := ledger.RowProgress(recipeKey, rowKeys[i], &replay.progress); err != nil {
			return err
		}
		result := protocol.RowResult{Index: i + 1, Total: len(j.rows), Line: row.line, Inputs: row.texts}
		halt := replay.runRow(ctx, &result)
		j.Results = append(j.Results, result)
		if err := show(&protocol.Entry{Kind: protocol.EntryRow, Row: &result}); err != nil {
			return err
		}
		if halt != nil {
			return phrase.Errorf("The run ended at line %d; running the file again resumes it. %w", row.line, halt)
		}
	}
	return nil
}

// runRow fills in a row's result. It gives an error only if the rows after it should not be tried.
func (r *replay) runRow(ctx context.Context, result *protocol.RowResult) error {
	if r.Unsure > 0 {
		result.Status = protocol.RowCheck
		result.Message, result.Phrase = phrase.Sayf("Step %d may have run in an earlier run, so it was not repeated. Check the page.", r.Unsure)
		return nil
	} else if r.Done >= len(r.recipe.Steps) {
		result.Status = protocol.RowSkipped
		return nil
	}
	err := r.run(ctx)
	// An error after the last write is a failure to record it.
	if r.Done == len(r.recipe.Steps) {
		result.Status = protocol.RowDone
		return err
	}
	result.Status = protocol.RowFailed
	result.Message, result.Phrase = phrase.Say(err)
	if r.Unsure > 0 {
		result.Status = protocol.RowCheck
	}
	// A row left half done, or a refusal, or a lost page would spoil the next row too.
	if !problem.Is(err, mismatchCode) || r.Done > 0 || r.leftOpen || r.last.Status == protocol.StepRefused || r.last.Status == protocol.StepUnknown {
		return err
	}
	return nil
}
