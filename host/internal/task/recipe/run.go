package recipe

import (
	"context"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/task/job"
	"plingside/protocol"
)

// Run is a replay whose recipe and inputs have been checked: a single one, or a job over a file.
type Run struct {
	params protocol.ReplayParams
	once   values
	file   table
}

// Prepare checks a replay's recipe, its inputs and every row of its file.
func Prepare(params protocol.ReplayParams) (run *Run, err error) {
	if err := Check(&params.Recipe); err != nil {
		return nil, err
	}
	params.TabsParams = protocol.TabsParams{}
	run = &Run{params: params}
	switch {
	case params.CSV != nil:
		run.file, err = readTable(*params.CSV, params.Recipe.Inputs)
	case params.DryRun:
		err = bad("Give it a file of rows.", "A dry run is for a file.")
	default:
		run.once, err = readValues(params.Recipe.Inputs, params.Inputs, false)
	}
	return run, err
}

// Once replays the recipe with its inputs.
func (r *Run) Once(ctx context.Context, pages Pages) error {
	single := &replay{recipe: r.params.Recipe, pages: pages, values: r.once, trail: newTrail(newMemory()), save: func(progress) error { return nil }}
	if err := foresee(ctx, pages, single.recipe); err != nil {
		return err
	} else if single.recipe.Open != "" {
		if err := single.open(ctx); err != nil {
			return err
		}
	}
	return single.run(ctx)
}

// Job gives the job over the file's rows. It needs pages only to be run.
func (r *Run) Job(pages Pages, ledger Ledger) *job.Job {
	spec := job.Spec{Replay: &r.params}
	return &job.Job{Job: protocol.Job{Name: r.params.Recipe.Name, DryRun: r.params.DryRun}, Layout: r.file.Layout, Rows: r.file.rows,
		Spec: spec, Work: newRows(r.params, r.file.values, pages, ledger)}
}

// Lock keeps another run of the same recipe from taking the same rows.
func (r *Run) Lock(ledger Ledger) (unlock func(), err error) {
	if unlock, err = ledger.Lock("recipe-" + keyOf(r.params.Recipe)); unlock == nil && err == nil {
		err = problem.New("busy", "Wait for that run to end.", "This recipe is running over a file already.")
	}
	return unlock, err
}
