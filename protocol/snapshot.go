package protocol

import "encoding/json"

// Snapshot is the result of describe.
type Snapshot struct {
	App                   json.RawMessage `json:"app,omitempty"`
	Capabilities          []Capability    `json:"capabilities"`
	Tasks                 []PageTask      `json:"tasks,omitempty"`
	CapabilitiesUnchanged bool            `json:"capabilitiesUnchanged,omitempty"`
	CapabilitiesTotal     int             `json:"capabilitiesTotal,omitempty"`
	Context               PageContext     `json:"context"`
}

// Effect is how much harm a capability can do.
type Effect string

// The effects, mildest first.
const (
	Read        Effect = "read"
	Write       Effect = "write"
	Destructive Effect = "destructive"
)

// Approval is the page's own demand to ask the person.
type Approval string

// The approvals, mildest first.
const (
	ApprovalNone   Approval = "none"
	ApprovalAsk    Approval = "ask"
	ApprovalAlways Approval = "always"
)

// Capability is an action, or one action of many rows folded together.
type Capability struct {
	ID          string `json:"id"`
	Description string `json:"description"`
	Effect      Effect `json:"effect"`
	// InputSchema never lists a folded capability's "record".
	InputSchema json.RawMessage `json:"inputSchema,omitempty"`
	Approval    Approval        `json:"approval,omitempty"`
	Record      *Fold           `json:"record,omitempty"`
	ScopePath   []string        `json:"scopePath,omitempty"`
	Offscreen   bool            `json:"offscreen,omitempty"`
	Handoff     *Handoff        `json:"handoff,omitempty"`
	FlowSteps   json.RawMessage `json:"flowSteps,omitempty"`
	Label       string          `json:"label,omitempty"`
	Examples    []string        `json:"examples,omitempty"`
	// Summary, Playbook and SuccessHint are the site's guidance: what it is for, how to go about it, and how to tell that it worked.
	Summary     string   `json:"summary,omitempty"`
	Playbook    []string `json:"playbook,omitempty"`
	SuccessHint string   `json:"successHint,omitempty"`
}

// Fold counts the rows behind a folded capability.
type Fold struct {
	Param     string `json:"param"`
	Total     int    `json:"total"`
	Offscreen int    `json:"offscreen,omitempty"`
	// Collection holds the rows, which need not be in the document.
	Collection string `json:"collection,omitempty"`
}

// Handoff marks a step that the person does and the runtime never does.
type Handoff struct {
	Reason string `json:"reason"`
}

// PageTask describes something that the page is for. It cannot be invoked.
type PageTask struct {
	ID          string   `json:"id"`
	Title       string   `json:"title"`
	Description string   `json:"description,omitempty"`
	Examples    []string `json:"examples,omitempty"`
}

// PageContext is what a page holds at the moment.
type PageContext struct {
	Page             *PageIdentity `json:"page,omitempty"`
	Regions          []Region      `json:"regions"`
	Records          []PageRecord  `json:"records"`
	RecordWindow     *RecordWindow `json:"recordWindow,omitempty"`
	RecordIDs        []string      `json:"recordIds"`
	RecordIDsTotal   int           `json:"recordIdsTotal"`
	RecordsTotal     int           `json:"recordsTotal"`
	State            Object        `json:"state"`
	Feedback         []Feedback    `json:"feedback"`
	FeedbackTotal    int           `json:"feedbackTotal"`
	Unavailable      []Unavailable `json:"unavailable"`
	UnavailableTotal int           `json:"unavailableTotal"`
	Collections      []Collection  `json:"collections,omitempty"`
	// Faults lists bad declarations, each with its cause.
	Faults []Fault `json:"faults,omitempty"`
}

// PageIdentity says where in its site a page is.
type PageIdentity struct {
	Path   string `json:"path"`
	Title  string `json:"title,omitempty"`
	Name   string `json:"name,omitempty"`
	Params Object `json:"params,omitempty"`
	Query  Object `json:"query,omitempty"`
	Hash   string `json:"hash,omitempty"`
}

// Region is a named part of a page. Its counts are of actions.
type Region struct {
	ID          string   `json:"id"`
	Label       string   `json:"label,omitempty"`
	Description string   `json:"description,omitempty"`
	Role        string   `json:"role,omitempty"`
	Parent      string   `json:"parent,omitempty"`
	Depth       int      `json:"depth"`
	Active      bool     `json:"active"`
	Total       int      `json:"total"`
	Visible     int      `json:"visible"`
	HasMore     bool     `json:"hasMore"`
	Explore     []string `json:"explore"`
}

// PageRecord is a business object with a stable id.
type PageRecord struct {
	ID     string `json:"id"`
	Label  string `json:"label,omitempty"`
	Fields Object `json:"fields"`
	Scope  string `json:"scope,omitempty"`
	// InViewport comes with the feature "viewport".
	InViewport bool `json:"inViewport,omitempty"`
	// Position counts from 1 in the page's order of all records.
	Position int `json:"position,omitempty"`
	// Elsewhere marks a pack's record that is on another page of its list.
	Elsewhere bool `json:"elsewhere,omitempty"`
}

// RecordWindow says which of the records, or of a search's matches, a snapshot holds.
type RecordWindow struct {
	Offset   int `json:"offset"`
	Limit    int `json:"limit"`
	Returned int `json:"returned"`
	Total    int `json:"total"`
	// Next is the offset of the following window, where there is one.
	Next int `json:"next,omitempty"`
	Tally
}

// Feedback is something that the page is telling the person.
type Feedback struct {
	ID       string `json:"id"`
	Message  string `json:"message"`
	Severity string `json:"severity" jsonschema:"enum=error,enum=warning,enum=info,enum=success"`
	Field    string `json:"field,omitempty"`
	Scope    string `json:"scope,omitempty"`
	// Guessed means that the site did not declare the severity, which was read from the message's markup.
	Guessed bool `json:"guessed,omitempty"`
}

// Unavailable is an action that exists and cannot run now. A row's action has its unfolded id.
type Unavailable struct {
	ID          string   `json:"id"`
	Description string   `json:"description"`
	Reason      string   `json:"reason,omitempty"`
	ScopePath   []string `json:"scopePath,omitempty"`
}

// Fault is a declaration that the runtime could not use.
type Fault struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	ID      string `json:"id,omitempty"`
}
