package protocol

import "encoding/json"

// Calls of the inspector and of `plingside check`. Only InspectRun invokes an action.
var (
	InspectLook        = method[PageRef, Look]("inspect/look")
	InspectRecords     = method[PageRef, []PageRecord]("inspect/records")
	InspectPrompt      = method[PageRef, Prompt]("inspect/prompt")
	InspectCheck       = method[CheckParams, Checked]("inspect/check")
	InspectConformance = method[PageRef, Conformance]("inspect/conformance")
	InspectPoint       = method[PointParams, Probed]("inspect/point")
	InspectCalls       = method[TabRef, []EntryEvent]("inspect/calls")
	InspectRun         = method[ActionParams, json.RawMessage]("inspect/run")
	InspectExport      = method[ExportParams, Trace]("inspect/export")
	InspectImport      = method[File, Trace]("inspect/import")

	// BrowserProbe has the extension look at a document's elements. What it learns never reaches a model.
	BrowserProbe = method[Probe, Probed]("browser/probe")
)

// PageRef names a page by its key.
type PageRef struct {
	Page string `json:"page"`
}

// Look is a page at one moment.
type Look struct {
	Snapshot Snapshot `json:"snapshot"`
	// Shown lists the records whose fields the model's view holds.
	Shown []string `json:"shown"`
	// Layout comes with the feature "inspect".
	Layout *Layout `json:"layout,omitempty"`
}

// Layout tells of every row and action, however many there are.
type Layout struct {
	// Rows gives the ids of each region's records. The key "" is for those in no region.
	Rows         map[string][]string `json:"rows"`
	InView       []string            `json:"inView"`
	Capabilities []LaidCapability    `json:"capabilities"`
	// Rules maps "action ID", "record ID" and "region ID" to the rule of a pack that declared it.
	Rules map[string]string `json:"rules,omitempty"`
}

// LaidCapability lists a capability's actions by their records. An action of no row has the record "".
type LaidCapability struct {
	ID      string   `json:"id"`
	Region  string   `json:"region,omitempty"`
	Records []string `json:"records"`
	InView  []string `json:"inView"`
	// Unavailable maps a record to the reason.
	Unavailable map[string]string `json:"unavailable"`
}

// Prompt is the first request that a model would get.
type Prompt struct {
	Parts []PromptPart `json:"parts"`
	// Cut says what the page has and the request lacks.
	Cut []string `json:"cut"`
	// CutPhrases says the same, for a screen to word.
	CutPhrases []Phrase `json:"cutPhrases,omitempty"`
}

// PromptPart is the system prompt, one tool or the message.
type PromptPart struct {
	Kind string `json:"kind" jsonschema:"enum=system,enum=tool,enum=message"`
	Name string `json:"name,omitempty"`
	Text string `json:"text"`
	// Tokens is an estimate.
	Tokens int `json:"tokens"`
}

// CheckParams checks every document of a tab. Tab 0 is the active one.
type CheckParams struct {
	Tab int `json:"tab"`
	// Exercise scrolls each region to its end and waits, to see what rendering does to its rows.
	Exercise bool `json:"exercise,omitempty"`
}

// Checked is what is wrong with a page's declarations, and the controls that have none.
type Checked struct {
	Findings   []Finding    `json:"findings"`
	Undeclared []Undeclared `json:"undeclared,omitempty"`
}

// Severity is how much a finding matters. Only an error fails `plingside check`.
type Severity string

// The severities, worst first.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
	SeverityInfo    Severity = "info"
)

// Finding is one fault of a page.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	// Message gives the cause.
	Message string `json:"message"`
	Fix     string `json:"fix"`
	// Phrase and FixPhrase are the message and the fix, where those have values in them.
	Phrase    *Phrase `json:"phrase,omitempty"`
	FixPhrase *Phrase `json:"fixPhrase,omitempty"`
	// Element is a CSS selector, in which ">>>" enters a shadow root.
	Element string `json:"element,omitempty"`
	// Origin is that of the document, and Page its key if it announced itself.
	Origin string `json:"origin,omitempty"`
	Page   string `json:"page,omitempty"`
}

// Undeclared is a control that no agent can use.
type Undeclared struct {
	Page    string `json:"page,omitempty"`
	Element string `json:"element"`
	// Name is what a person reads on it.
	Name string `json:"name"`
	// Count is how many rows have it, and 0 for a control in no row.
	Count int `json:"count,omitempty"`
}

// Conformance is how an implementation of the protocol did.
type Conformance struct {
	Findings []Finding `json:"findings"`
	Passed   []string  `json:"passed"`
	// Skipped lists the rules that the page gave no way to test.
	Skipped []string `json:"skipped"`
}

// Target is a declaration or, with Element, whatever has that selector.
type Target struct {
	Region     string `json:"region,omitempty"`
	Capability string `json:"capability,omitempty"`
	Record     string `json:"record,omitempty"`
	Element    string `json:"element,omitempty"`
}

// Pointing is all that the inspector draws on a page. It lapses unless it is sent again within five seconds.
type Pointing struct {
	Highlight *Target `json:"highlight,omitempty"`
	Overlay   bool    `json:"overlay,omitempty"`
	// Picking takes the person's next click, which a later call reports.
	Picking bool `json:"picking,omitempty"`
}

// PointParams draws on a page.
type PointParams struct {
	PageRef
	Pointing Pointing `json:"pointing"`
}

// Probe asks one of three things of a page's document. With no page, it asks for a check of those documents
// of the tab that announced nothing.
type Probe struct {
	Tab      int         `json:"tab"`
	Page     string      `json:"page,omitempty"`
	Layout   bool        `json:"layout,omitempty"`
	Check    *CheckFacts `json:"check,omitempty"`
	Pointing *Pointing   `json:"pointing,omitempty"`
}

// CheckFacts is what the host knows that the rules need.
type CheckFacts struct {
	Snapshot Snapshot `json:"snapshot"`
	// BadSchemas maps a capability to why the gate cannot use its schema.
	BadSchemas map[string]string `json:"badSchemas"`
	Exercise   bool              `json:"exercise,omitempty"`
}

// Probed answers a Probe.
type Probed struct {
	Layout  *Layout  `json:"layout,omitempty"`
	Checked *Checked `json:"checked,omitempty"`
	// Picked ends a picking. It is empty if the person pressed Escape.
	Picked *Target `json:"picked,omitempty"`
}

// Timings gives the milliseconds that each stage of a call took.
type Timings struct {
	Validate float64 `json:"validate,omitempty"`
	Approve  float64 `json:"approve,omitempty"`
	Reveal   float64 `json:"reveal,omitempty"`
	Run      float64 `json:"run,omitempty"`
	Settle   float64 `json:"settle,omitempty"`
}

// TraceFormat is the value of a trace's "format".
const TraceFormat = "plingside.trace/1"

// Trace is what the inspector saw, as a file for a bug report.
type Trace struct {
	Format string `json:"format"`
	Origin string `json:"origin"`
	// HasValues is false if the values of fields, state and inputs were left out.
	HasValues bool         `json:"hasValues"`
	Look      Look         `json:"look"`
	Records   []PageRecord `json:"records"`
	Calls     []TracedCall `json:"calls"`
	Findings  []Finding    `json:"findings"`
}

// TracedCall is a step of any caller.
type TracedCall struct {
	// At is in Unix milliseconds.
	At   int64 `json:"at"`
	Step Step  `json:"step"`
}

// ExportParams prepares a trace for saving.
type ExportParams struct {
	Trace      Trace `json:"trace"`
	WithValues bool  `json:"withValues,omitempty"`
}
