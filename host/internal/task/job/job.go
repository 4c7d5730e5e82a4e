// Package job runs one piece of work for each of many rows, be they a file's or a page's. Every row gets a result,
// a row that fails holds up no other, and a run can be resumed or reported on after a restart.
package job

import (
	"cmp"
	"context"
	"errors"

	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/transport/pages"
	"plingside/protocol"
)

// After this many rows in a row have met trouble, something is wrong with more than a row.
const mostTroubles = 3

// Outcome is what became of a row.
type Outcome struct {
	Status protocol.RowStatus
	Why    error
	// IsTrouble marks a failure that may not be the row's own. A row to check is always one.
	IsTrouble bool
	// Halt, if it is set, is why no row after this one can be tried.
	Halt error
}

// Work is what is done for a row, and knows how far each got.
type Work interface {
	// Standing tells how earlier runs left a row. One that is still to do is "not run".
	Standing(row int) (Outcome, error)
	// Begin is called before the first row, and gives those that are to wait until the others have run.
	Begin(ctx context.Context, pending []int) (last []int, err error)
	Run(ctx context.Context, row int) Outcome
}

// Conversation is where a job is shown and kept.
type Conversation interface {
	Show(entry *protocol.Entry) error
	SaveJob(seq int, job any) error
}

// Row is one of a job's rows, as it is shown and as the report repeats it.
type Row struct {
	Line   int
	Inputs map[string]string
	Record *protocol.RecordRef
	Cells  []string
}

// Job is some rows, and the work on them.
type Job struct {
	protocol.Job
	Layout
	Rows []Row
	Work Work
	// Spec is all that it takes to make the job again.
	Spec Spec
}

// Ended is how a run left every row.
type Ended struct {
	// Seq is that of the run's entry, or 0 if it never began.
	Seq  int
	Rows []protocol.RowResult
}

// Counts adds up the rows by their status.
func (e Ended) Counts() map[protocol.RowStatus]int {
	counts := map[protocol.RowStatus]int{}
	for _, row := range e.Rows {
		counts[row.Status]++
	}
	return counts
}

func (j *Job) result(index int, outcome Outcome) protocol.RowResult {
	row := j.Rows[index]
	result := protocol.RowResult{Index: index + 1, Total: len(j.Rows), Line: row.Line, Inputs: row.Inputs, Record: row.Record, Status: outcome.Status}
	if result.Inputs == nil {
		result.Inputs = map[string]string{}
	}
	result.Message, result.Phrase = phrase.Say(outcome.Why)
	return result
}

// standing gives every row as earlier runs left it.
func (j *Job) standing() (rows []protocol.RowResult, err error) {
	for index := range j.Rows {
		outcome, err := j.Work.Standing(index)
		if err != nil {
			return nil, err
		}
		rows = append(rows, j.result(index, outcome))
	}
	return rows, nil
}

// Run does the rows that are still to do, and shows each row's result after its steps.
func (j *Job) Run(ctx context.Context, conversation Conversation) (ended Ended, err error) {
	if ended.Rows, err = j.standing(); err != nil {
		return ended, err
	}
	order, err := j.begin(ctx, ended.Rows)
	if err != nil {
		return ended, err
	}
	j.Total = len(j.Rows)
	opening := j.Job
	entry := protocol.Entry{Kind: protocol.EntryJob, Job: &opening}
	if err = conversation.Show(&entry); err == nil && j.First == 0 {
		j.Spec.Format = format
		err = conversation.SaveJob(entry.Seq, j.Spec)
	}
	if ended.Seq = entry.Seq; err == nil {
		err = j.runRows(ctx, order, ended.Rows, conversation)
	}
	closing := j.Job
	closing.Counts, entry.Job = ended.Counts(), &closing
	return ended, cmp.Or(err, conversation.Show(&entry))
}

// begin gives the order of the rows.
func (j *Job) begin(ctx context.Context, rows []protocol.RowResult) (order []int, err error) {
	var pending []int
	for index, row := range rows {
		if row.Status == protocol.RowNotRun {
			pending = append(pending, index)
		}
	}
	last, err := j.Work.Begin(ctx, pending)
	isLast := map[int]bool{}
	for _, index := range last {
		isLast[index] = true
	}
	for index := range rows {
		if !isLast[index] {
			order = append(order, index)
		}
	}
	return append(order, last...), err
}

var errStopped = phrase.Errorf("The job was stopped at this row.")

func (j *Job) runRows(ctx context.Context, order []int, rows []protocol.RowResult, conversation Conversation) error {
	troubles := 0
	for _, index := range order {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		var outcome Outcome
		if rows[index].Status == protocol.RowNotRun {
			outcome = j.Work.Run(ctx, index)
			if outcome.Status == protocol.RowFailed && ctx.Err() != nil {
				outcome = Outcome{Status: protocol.RowNotRun, Why: errStopped}
			} else if outcome.Status == protocol.RowFailed && problem.Is(outcome.Halt, pages.BrowserGone) {
				// A lost connection fails its calls a moment before it ends their context.
				outcome = Outcome{Status: protocol.RowNotRun, Why: errStopped, Halt: outcome.Halt}
			}
			rows[index] = j.result(index, outcome)
			if troubles++; !outcome.IsTrouble && outcome.Status != protocol.RowCheck {
				troubles = 0
			}
		}
		shown := rows[index]
		if err := conversation.Show(&protocol.Entry{Kind: protocol.EntryRow, Row: &shown}); err != nil {
			return errors.Join(outcome.Halt, err)
		}
		if outcome.Halt != nil {
			return phrase.Errorf("The job ended at row %d of %d, and can be resumed. %w", index+1, len(rows), outcome.Halt)
		} else if troubles == mostTroubles {
			return phrase.Errorf("The job ended after trouble with %d rows in a row, and can be resumed. %w", troubles, outcome.Why)
		}
	}
	return nil
}
