// Package bulk runs one capability on many of a page's records, as a job that the person approves once.
package bulk

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/base/selection"
	"plingside/host/internal/gate"
	"plingside/host/internal/task/job"
	"plingside/protocol"
)

// Stop lets the row that is under way finish for this long, since one that is cut off must be checked by hand.
const stopGrace = 2 * time.Second

// Pages is a task's pages, behind the gate.
type Pages interface {
	Pages() []protocol.Page
	AwaitPage(ctx context.Context, wanted func(protocol.Page) bool) bool
	ApproveBatch(ctx context.Context, proposal gate.Proposal) (gate.Approved, error)
	Invoke(ctx context.Context, call gate.Call) (gate.Result, error)
}

// Runner does bulk work in one task.
type Runner struct {
	Pages        Pages
	Conversation job.Conversation
}

// Result is how bulk work ended. Its step stands for the whole, and is shown only if no job began.
type Result struct {
	Step  protocol.Step
	Batch protocol.Batch
	job.Ended
	// Halt is why the job ended before its last row.
	Halt error
}

// Act finds the rows, asks the person, and runs the job. An error means that the task cannot go on.
func (r Runner) Act(ctx context.Context, proposal gate.Proposal) (Result, error) {
	approved, err := r.Pages.ApproveBatch(ctx, proposal)
	result := Result{Step: approved.Step, Batch: approved.Batch}
	switch step := &result.Step; {
	case problem.Is(err, selection.Refused), problem.Is(err, "source_failed"):
		step.Status, step.Code = protocol.StepFailed, "INVALID_ARGS"
		step.Message, step.Phrase = phrase.Say(problem.Whole(err))
	case err != nil:
		return result, err
	case approved.Grant != nil:
		return r.run(ctx, proposal.Page, approved)
	case step.Status == "":
		step.Status, step.Effect = protocol.StepDone, protocol.Read
		step.Table = &protocol.Table{Page: proposal.Page, Query: protocol.RecordQuery{Selection: protocol.Selection{Where: approved.Batch.Where}},
			Tally: protocol.Tally{Partial: approved.Batch.Partial, Uncompared: approved.Batch.Uncompared}}
	}
	return result, r.Conversation.Show(&protocol.Entry{Kind: protocol.EntryStep, Step: &result.Step})
}

func (r Runner) run(ctx context.Context, page string, approved gate.Approved) (result Result, err error) {
	made, work := newJob(job.Bulk{Intent: approved.Step.Intent, Batch: approved.Batch}, nil)
	work.pages, work.grant, work.page = r.Pages, approved.Grant, protocol.Page{Key: page, Tab: approved.Step.Tab}
	result = Result{Step: approved.Step, Batch: approved.Batch}
	result.Ended, result.Halt = made.Run(ctx, r.Conversation)
	counts := result.Counts()
	if result.Step.Status = protocol.StepDone; counts[protocol.RowDone]+counts[protocol.RowSkipped] < len(result.Rows) {
		result.Step.Status = protocol.StepFailed
	}
	if result.Halt != nil && ctx.Err() == nil {
		err = r.Conversation.Show(&protocol.Entry{Kind: protocol.EntryProblem, Problem: problem.From(result.Halt)})
	}
	return result, err
}

// Restore makes a stored job again. With pages it can be run, and asks anew about the rows that are left.
func Restore(stored job.Stored, pages Pages) *job.Job {
	made, work := newJob(*stored.Spec.Bulk, stored.Entries)
	made.First, work.pages = stored.First, pages
	return made
}

func newJob(spec job.Bulk, earlier []protocol.Entry) (*job.Job, *work) {
	w := &work{Bulk: spec, earlier: outcomesIn(earlier)}
	made := &job.Job{Work: w, Spec: job.Spec{Bulk: &spec}}
	made.Name, made.Partial = cmp.Or(spec.Intent.Description, spec.Intent.Capability), spec.Batch.Partial != ""
	table := selection.Rows(spec.Batch.Records)
	made.Header = table[0]
	for i, record := range spec.Batch.Records {
		made.Rows = append(made.Rows, job.Row{Record: &protocol.RecordRef{ID: record.ID, Label: gate.Label(record)}, Cells: table[i+1]})
	}
	return made, w
}

// work needs no record of its own progress: a step is stored before it is sent, and so tells how far a row got.
type work struct {
	job.Bulk
	earlier map[string]job.Outcome
	pages   Pages
	page    protocol.Page
	grant   *gate.Grant
}

func outcomesIn(entries []protocol.Entry) map[string]job.Outcome {
	outcomes := map[string]job.Outcome{}
	for _, entry := range entries {
		if step := entry.Step; step != nil && step.Record != nil && (step.Pack == nil || step.Capability != protocol.PackRowTool) {
			// Its row's result follows, unless the host stopped first.
			outcomes[step.Record.ID] = outcomeOf(gate.Result{Step: *step, MayHaveRun: step.Status != protocol.StepRefused})
		} else if row := entry.Row; row != nil && row.Record != nil {
			outcomes[row.Record.ID] = job.Outcome{Status: row.Status, Why: said(row.Message, row.Phrase)}
		}
	}
	return outcomes
}

func said(message string, worded *protocol.Phrase) error {
	if message == "" {
		return nil
	}
	return &protocol.Problem{Message: message, Phrase: worded}
}

func (w *work) Standing(row int) (job.Outcome, error) {
	switch earlier := w.earlier[w.Batch.Records[row].ID]; earlier.Status {
	case protocol.RowDone, protocol.RowSkipped, protocol.RowCheck:
		return job.Outcome{Status: earlier.Status, Why: earlier.Why}, nil
	default:
		return job.Outcome{Status: protocol.RowNotRun, Why: earlier.Why}, nil
	}
}

// Begin has the rows that failed before wait, so that none of them can end the run for the others again.
func (w *work) Begin(ctx context.Context, pending []int) (last []int, err error) {
	var left []protocol.PageRecord
	for _, row := range pending {
		record := w.Batch.Records[row]
		if left = append(left, record); w.earlier[record.ID].Status == protocol.RowFailed {
			last = append(last, row)
		}
	}
	if w.grant != nil || len(left) == 0 {
		return last, nil
	}
	if err := w.findPage(ctx); err != nil {
		return nil, err
	}
	call := gate.Call{Page: w.page.Key, Capability: w.Intent.Capability, Input: json.RawMessage(w.Intent.Input)}
	approved, err := w.pages.ApproveBatch(ctx, gate.Proposal{Call: call, Where: w.Batch.Where, Among: left})
	if w.grant = approved.Grant; err == nil && w.grant == nil {
		code := map[bool]protocol.ProblemCode{true: protocol.CodeCancelled, false: "job_refused"}[approved.Step.Status == protocol.StepRefused]
		err = &protocol.Problem{Code: string(code), Message: approved.Step.Message, Phrase: approved.Step.Phrase}
	}
	return last, err
}

func (w *work) Run(ctx context.Context, row int) job.Outcome {
	id := w.Batch.Records[row].ID
	if !w.grant.Has(id) {
		return job.Outcome{Status: protocol.RowSkipped, Why: phrase.Errorf("It was left out of the approval.")}
	}
	if err := cmp.Or(w.findPage(ctx), ctx.Err()); err != nil {
		return job.Outcome{Status: protocol.RowNotRun, Halt: err}
	}
	ctx, release := outlasting(ctx, stopGrace)
	defer release()
	input := jsontext.From(w.Intent.Input).Set("record", id).JSON()
	result, err := w.pages.Invoke(ctx, gate.Call{Page: w.page.Key, Capability: w.Intent.Capability, Input: input, Grant: w.grant})
	outcome := outcomeOf(result)
	if result.Step.Status == "" {
		outcome = job.Outcome{Status: protocol.RowFailed, Why: err, IsTrouble: true}
	}
	// The next row may find the list's server up again, or the document that has replaced this one.
	if !problem.Is(err, "source_failed") && !problem.Is(err, protocol.CodePageGone) && !problem.Is(err, protocol.CodeNoPage) {
		outcome.Halt = cmp.Or(err, outcome.Halt)
	}
	return outcome
}

// outlasting gives a context that ends a while after its parent does.
func outlasting(parent context.Context, grace time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	stop := context.AfterFunc(parent, func() { time.AfterFunc(grace, cancel) })
	return ctx, func() { stop(); cancel() }
}

func outcomeOf(result gate.Result) job.Outcome {
	step := result.Step
	why := said(step.Message, step.Phrase)
	switch {
	case step.Status == protocol.StepOpened:
		why = problem.New("job_unfit", "Do one row to its end, and save that as a recipe.", "The action only opens something, and so needs more steps for each row.")
		return job.Outcome{Status: protocol.RowFailed, Why: why, Halt: why}
	case step.Status == protocol.StepDone && step.Basis == protocol.BasisField:
		return job.Outcome{Status: protocol.RowDone, Why: phrase.Errorf("Its field is set, and nothing has been sent yet.")}
	case step.Status == protocol.StepDone:
		return job.Outcome{Status: protocol.RowDone}
	case step.Code == gate.CodeNotMeant:
		return job.Outcome{Status: protocol.RowSkipped, Why: why}
	case step.Status == protocol.StepRefused:
		return job.Outcome{Status: protocol.RowFailed, Why: why, Halt: why}
	case step.Status == protocol.StepUnchanged:
		return job.Outcome{Status: protocol.RowFailed, Why: cmp.Or(why, phrase.Errorf("It ran and changed nothing."))}
	case step.Status == protocol.StepFailed && result.WasRefused():
		return job.Outcome{Status: protocol.RowFailed, Why: why}
	}
	return job.Outcome{Status: protocol.RowCheck, Why: cmp.Or(why, phrase.Errorf("It may or may not have run."))}
}
