package protocol

import "encoding/json"

// ConversationRef names a conversation. A client starts one by making up an id, such as a UUID.
type ConversationRef struct {
	Conversation string `json:"conversation"`
}

// TabsParams gives the tabs that a task may use. Only the person changes them.
type TabsParams struct {
	ConversationRef
	Tabs []int `json:"tabs"`
}

// TaskParams hands the person's request to the agent.
type TaskParams struct {
	TabsParams
	Text string `json:"text"`
}

// ActionParams runs one capability with no model. A folded capability's row is input.record.
type ActionParams struct {
	ConversationRef
	Page       string `json:"page"`
	Capability string `json:"capability"`
	Input      Object `json:"input,omitempty"`
}

// AnswerParams answers the question in the entry Seq.
type AnswerParams struct {
	ConversationRef
	Seq    int    `json:"seq"`
	Answer Answer `json:"answer"`
	// Input goes with a yes to a question of the kind "input". It is the whole input, with its record.
	Input Object `json:"input,omitempty"`
	// Without goes with a yes to a batch, and holds the ids of the rows that the person unticked.
	Without []string `json:"without,omitempty"`
}

// SearchParams pages through conversations, newest first and 50 at a time.
type SearchParams struct {
	Query  string `json:"query,omitempty"`
	Offset int    `json:"offset,omitempty"`
}

// ConversationInfo is a line of the history.
type ConversationInfo struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Origins are the sites whose data the conversation holds.
	Origins []string `json:"origins"`
	// UpdatedAt is in Unix milliseconds.
	UpdatedAt int64 `json:"updatedAt"`
	// Job is the latest run of a job in it. Only a list gives it.
	Job *Job `json:"job,omitempty"`
}

// Conversation is everything that was shown. An unknown id gives an empty one.
type Conversation struct {
	ConversationInfo
	Entries []Entry `json:"entries"`
	// Running holds from a "request" entry until its "summary".
	Running bool `json:"running"`
	// Tabs are those of the running task.
	Tabs []int `json:"tabs,omitempty"`
}

// RunningTask is a task that has not ended.
type RunningTask struct {
	ConversationRef
	Caller Caller `json:"caller"`
	// Waiting means that it waits for the person.
	Waiting bool `json:"waiting,omitempty"`
}

// EntryEvent reports a new or changed entry, which is already stored.
type EntryEvent struct {
	ConversationRef
	Entry Entry `json:"entry"`
}

// EntryKind says which of an entry's fields is set.
type EntryKind string

// Every task, typed action and replay opens with a request and closes with a summary.
const (
	EntryRequest  EntryKind = "request"
	EntryAnswer   EntryKind = "answer"
	EntryStep     EntryKind = "step"
	EntryQuestion EntryKind = "question"
	EntryProblem  EntryKind = "problem"
	EntryJob      EntryKind = "job"
	EntryRow      EntryKind = "row"
	EntrySummary  EntryKind = "summary"
)

// Caller is what asked the gate to act.
type Caller string

// The callers.
const (
	CallerAgent     Caller = "agent"
	CallerAction    Caller = "action"
	CallerRecipe    Caller = "recipe"
	CallerMCP       Caller = "mcp"
	CallerInspector Caller = "inspector"
)

// Entry is one thing shown in a conversation.
type Entry struct {
	// Seq counts from 1.
	Seq  int       `json:"seq"`
	Kind EntryKind `json:"kind"`
	// At is in Unix milliseconds.
	At int64 `json:"at"`
	// Caller is set on a request, whose text is then the person's words, a capability or a recipe's name.
	Caller Caller `json:"caller,omitempty"`
	// Text is a request's, or an answer's Markdown so far.
	Text      string `json:"text,omitempty"`
	Streaming bool   `json:"streaming,omitempty"`
	// Unfinished marks an answer that ends a task short of its request.
	Unfinished bool `json:"unfinished,omitempty"`
	// Citations are the records that an answer names as [id].
	Citations []RecordRef `json:"citations,omitempty"`
	Step      *Step       `json:"step,omitempty"`
	Question  *Question   `json:"question,omitempty"`
	Problem   *Problem    `json:"problem,omitempty"`
	Job       *Job        `json:"job,omitempty"`
	Row       *RowResult  `json:"row,omitempty"`
	Summary   *Summary    `json:"summary,omitempty"`
}

// RecordRef names a record for the person.
type RecordRef struct {
	Page  string `json:"page"`
	ID    string `json:"id"`
	Label string `json:"label,omitempty"`
	// CitedAs is what an answer has between the brackets, where that is more than the id.
	CitedAs string `json:"citedAs,omitempty"`
}

// Intent is exactly what would be sent to a page.
type Intent struct {
	Origin string `json:"origin"`
	// URL is the address of the document.
	URL         string     `json:"url,omitempty"`
	Capability  string     `json:"capability,omitempty"`
	Description string     `json:"description,omitempty"`
	Effect      Effect     `json:"effect,omitempty"`
	Record      *RecordRef `json:"record,omitempty"`
	// Input leaves out the record.
	Input Object `json:"input,omitempty"`
	// Pack is set if a site pack made the declaration.
	Pack *PackRef `json:"pack,omitempty"`
}

// StepStatus is how far a step got, by the page's evidence.
type StepStatus string

// The first three are passing states.
const (
	StepRunning    StepStatus = "running"
	StepConfirming StepStatus = "confirming"
	StepHandoff    StepStatus = "handoff"
	StepDone       StepStatus = "done"
	StepOpened     StepStatus = "opened"
	StepUnchanged  StepStatus = "unchanged"
	StepFailed     StepStatus = "failed"
	StepRefused    StepStatus = "refused"
	StepUnknown    StepStatus = "unknown"
)

// Step is one attempt at a capability. "confirming" means that the page is asking with its own dialog,
// "handoff" that the person must do it, "opened" that a write only opened a dialog or a tab, "unchanged" that
// it sent nothing and changed nothing declared, and "unknown" that it may or may not have been applied.
type Step struct {
	Intent
	Status StepStatus `json:"status"`
	// Basis is the best evidence that a write is done.
	Basis Basis `json:"basis,omitempty"`
	// Sent means that something left the page, or may have, so that a repeat could double it.
	Sent bool `json:"sent,omitempty"`
	// Code is the failure's.
	Code string `json:"code,omitempty"`
	// Message is a failure's cause, a handoff's reason, or the page's warning.
	Message string `json:"message,omitempty"`
	// Phrase is the message, where that is the host's and has values in it.
	Phrase  *Phrase  `json:"phrase,omitempty"`
	Changes []Change `json:"changes,omitempty"`
	// ChangesOmitted counts those that are not listed.
	ChangesOmitted int `json:"changesOmitted,omitempty"`
	// Data is what the action returned.
	Data json.RawMessage `json:"data,omitempty"`
	// Table is what the read tool found.
	Table *Table `json:"table,omitempty"`
	// Tab is where it ran.
	Tab     int     `json:"tab,omitempty"`
	Timings Timings `json:"timings,omitzero"`
}

// Basis is a kind of evidence that can prove a write.
type Basis string

// The site's declared word, the server's answer, a change of declared data or of the page, and a field that
// was filled in and holds what was asked.
const (
	BasisSite   Basis = "site"
	BasisServer Basis = "server"
	BasisData   Basis = "data"
	BasisField  Basis = "field"
)

// ChangeKind sorts the evidence of a step.
type ChangeKind string

// "entered" and "left" are rows that only came into the view or left it. "request" is a writing request, and
// "prompt" one of the browser's own dialogs.
const (
	ChangeAdded    ChangeKind = "added"
	ChangeRemoved  ChangeKind = "removed"
	ChangeUpdated  ChangeKind = "updated"
	ChangeState    ChangeKind = "state"
	ChangeFeedback ChangeKind = "feedback"
	ChangePage     ChangeKind = "page"
	ChangeControl  ChangeKind = "control"
	ChangeScrolled ChangeKind = "scrolled"
	ChangeActions  ChangeKind = "actions"
	ChangeEntered  ChangeKind = "entered"
	ChangeLeft     ChangeKind = "left"
	ChangeRequest  ChangeKind = "request"
	ChangeDialog   ChangeKind = "dialog"
	ChangePrompt   ChangeKind = "prompt"
	ChangeDownload ChangeKind = "download"
	ChangeTab      ChangeKind = "tab"
)

// Change is one piece of evidence.
type Change struct {
	Kind ChangeKind `json:"kind"`
	// Record is set for added, removed and updated, and where just one row entered or left.
	Record *RecordRef `json:"record,omitempty"`
	// Name is the field, state key, severity, control or region, or what became of a request, dialog, prompt or tab.
	Name string `json:"name,omitempty"`
	// From is the old value, where it is known.
	From json.RawMessage `json:"from,omitempty"`
	// To is the new value: a field's, the feedback's text, the page's path, the ids of new actions, a request's
	// status, or how many rows entered or left.
	To json.RawMessage `json:"to,omitempty"`
}

// QuestionKind says what the person is asked.
type QuestionKind string

// Whether to use a new site, to run an action, to send a search to another site than the data came from,
// and to go on past the step budget; or for the values that an action needs and nobody gave.
const (
	AskSite     QuestionKind = "site"
	AskApproval QuestionKind = "approval"
	AskShare    QuestionKind = "share"
	AskContinue QuestionKind = "continue"
	AskInput    QuestionKind = "input"
)

// Reason is why an approval is needed.
type Reason string

// The action is destructive, the page demands it, the person or the administrator wants every change approved,
// the input goes to another site than the conversation's data came from, or a model repeats a write that left the page.
// "guess" is a small model's value that came from neither the person nor the page, and "many" a model that keeps
// calling one write with new values. "rows" is for rows that a small model picked by their kind, and "bulk" for
// any work on many rows at once. "unsure" is an action that a small model may have chosen or aimed wrongly.
const (
	ReasonDestructive Reason = "destructive"
	ReasonPage        Reason = "page"
	ReasonMode        Reason = "mode"
	ReasonPolicy      Reason = "policy"
	ReasonCrossOrigin Reason = "crossOrigin"
	ReasonRepeat      Reason = "repeat"
	ReasonGuess       Reason = "guess"
	ReasonMany        Reason = "many"
	ReasonRows        Reason = "rows"
	ReasonBulk        Reason = "bulk"
	ReasonUnsure      Reason = "unsure"
)

// Answer is the person's reply to a question.
type Answer string

// "expired" is the host's own, for a question that was stopped or never answered. It counts as no.
// "advance" is a yes that was given before the question, which never satisfies the reasons "policy", "repeat",
// "guess", "many", "rows" and "unsure".
const (
	AnswerYes     Answer = "yes"
	AnswerAlways  Answer = "always"
	AnswerAdvance Answer = "advance"
	AnswerNo      Answer = "no"
	AnswerExpired Answer = "expired"
)

// Question waits for the person until it has an answer.
type Question struct {
	Intent
	Kind    QuestionKind `json:"kind"`
	Reasons []Reason     `json:"reasons,omitempty"`
	// Sources are the other origins whose data the conversation holds.
	Sources []string `json:"sources,omitempty"`
	// Earlier is how the call ended the last time, for the reason "repeat".
	Earlier StepStatus `json:"earlier,omitempty"`
	// OfferAlways says whether "always" is an answer.
	OfferAlways bool `json:"offerAlways,omitempty"`
	// Guessed holds the paths in the input, such as "address.city", of the values that came from nobody.
	Guessed []string `json:"guessed,omitempty"`
	// Form is set for "input". The intent then holds what is known.
	Form *Form `json:"form,omitempty"`
	// Batch is set for the reason "bulk". The intent then names no record.
	Batch *Batch `json:"batch,omitempty"`
	// Without holds the ids of the rows that the person left out of it.
	Without []string `json:"without,omitempty"`
	// Rows is how many are to change, for the reason "rows".
	Rows int `json:"rows,omitempty"`
	// Steps is how many were taken, for "continue", and how many of this write, for the reason "many".
	Steps int `json:"steps,omitempty"`
	// Tab is where the action or the search would run.
	Tab    int    `json:"tab,omitempty"`
	Answer Answer `json:"answer,omitempty"`
}

// Form is an action that waits for values.
type Form struct {
	Page       Page       `json:"page"`
	Capability Capability `json:"capability"`
	// Missing holds their paths in the input. A row's is "record".
	Missing []string `json:"missing"`
}

// Outcome is how a task ended, by its steps and never by the model's words.
type Outcome string

// "done": the page changed and nothing was left failed. "answered": nothing failed, and nothing changed.
// "waiting": it ended on a question, or with fields filled in or a dialog open and the work still to do.
// "stopped": the person stopped it, or said no to the site or to going on.
// "incomplete": a step failed, was refused, changed nothing or is unknown. "failed": see the problem entry.
const (
	OutcomeDone       Outcome = "done"
	OutcomeAnswered   Outcome = "answered"
	OutcomeWaiting    Outcome = "waiting"
	OutcomeIncomplete Outcome = "incomplete"
	OutcomeStopped    Outcome = "stopped"
	OutcomeFailed     Outcome = "failed"
)

// Summary closes a task.
type Summary struct {
	Outcome Outcome `json:"outcome"`
	Steps   int     `json:"steps"`
	// Writes counts the steps that changed something.
	Writes       int   `json:"writes"`
	InputTokens  int   `json:"inputTokens"`
	OutputTokens int   `json:"outputTokens"`
	DurationMs   int64 `json:"durationMs"`
}
