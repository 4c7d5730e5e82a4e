package protocol

// BulkRequest asks for one capability on the records that meet Where, or on those with these ids.
type BulkRequest struct {
	Capability string      `json:"capability"`
	Where      []Condition `json:"where,omitzero"`
	IDs        []string    `json:"ids,omitempty"`
	Input      Object      `json:"input,omitempty"`
}

// Batch is the rows that one approval is asked for.
type Batch struct {
	Where   []Condition  `json:"where,omitzero"`
	Records []PageRecord `json:"records"`
	// Repeats are the ids of those for which the same write was sent before.
	Repeats []string `json:"repeats,omitempty"`
	// Uncompared and Partial say that other records may meet the condition too.
	Uncompared int `json:"uncompared,omitempty"`
	Partial    Gap `json:"partial,omitempty"`
}

// Job opens a run over many rows: of a file, or of a page. Its entry is shown again, with Counts, when the run ends.
type Job struct {
	// Name is the recipe's, or the capability's description.
	Name  string `json:"name"`
	Total int    `json:"total"`
	// First is the seq of the job's first run, if this one resumes it.
	First  int  `json:"first,omitempty"`
	DryRun bool `json:"dryRun,omitempty"`
	// Partial means that the list could not be read whole, so that other rows may need the same.
	Partial bool              `json:"partial,omitempty"`
	Counts  map[RowStatus]int `json:"counts,omitempty"`
}

// JobRef names a run by the seq of its "job" entry.
type JobRef struct {
	ConversationRef
	Seq int `json:"seq"`
}

// ResumeParams runs the rows of a job that failed or were not run.
type ResumeParams struct {
	JobRef
	Tabs []int `json:"tabs"`
	// ForReal runs what was a dry run.
	ForReal bool `json:"forReal,omitempty"`
}

// ReportParams asks for a run's report. By default it has the format of the file that the rows came from.
type ReportParams struct {
	JobRef
	Format string `json:"format,omitempty" jsonschema:"enum=csv,enum=xlsx"`
}

// Report has a line for every row of a job, as that run left it.
type Report struct {
	Rows []RowResult `json:"rows"`
	// File is named after the job.
	File File `json:"file"`
}

// Replayed is how a replay, or a resumed job, ended.
type Replayed struct {
	Summary Summary     `json:"summary"`
	Rows    []RowResult `json:"rows"`
	// Report is the rows as spreadsheet-safe CSV.
	Report string `json:"report,omitempty"`
	// Job is the seq of the run's "job" entry, if it went over rows.
	Job int `json:"job,omitempty"`
}

// RowStatus is what became of a job's row.
type RowStatus string

// "skipped": an earlier run finished it, or it is no longer meant. "failed" and "not run": resuming tries it.
// "check": a write may have run, so it is left to the person. "would run" is a dry run's.
const (
	RowDone     RowStatus = "done"
	RowSkipped  RowStatus = "skipped"
	RowFailed   RowStatus = "failed"
	RowCheck    RowStatus = "check"
	RowNotRun   RowStatus = "not run"
	RowWouldRun RowStatus = "would run"
)

// RowResult follows the steps of its row.
type RowResult struct {
	// Index counts from 1 to Total.
	Index int `json:"index"`
	Total int `json:"total"`
	// Line is the row's line in the file, and Inputs are its values. A row of a page has Record instead.
	Line    int               `json:"line"`
	Inputs  map[string]string `json:"inputs"`
	Record  *RecordRef        `json:"record,omitempty"`
	Status  RowStatus         `json:"status"`
	Message string            `json:"message,omitempty"`
	// Phrase is the message, where that has values in it.
	Phrase *Phrase `json:"phrase,omitempty"`
}
