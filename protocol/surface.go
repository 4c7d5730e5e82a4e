// Package protocol holds every type that crosses a wire: pling.surface/0.1, the page binding, and the
// JSON-RPC messages between the extension, the host and the command line. The TypeScript types are
// generated from it with `make generate`. Names here are only ever added to.
package protocol

import "encoding/json"

// Surface is the version of the page protocol, carried by every envelope.
const Surface = "pling.surface/0.1"

// SurfaceMethod is what a request asks of a page.
type SurfaceMethod string

// The two things that a page can be asked.
const (
	Describe SurfaceMethod = "describe"
	Invoke   SurfaceMethod = "invoke"
)

// SurfaceRequest is the envelope sent to a page.
type SurfaceRequest struct {
	Protocol string `json:"protocol"`
	// ID is never empty and never reused.
	ID         string        `json:"id"`
	Method     SurfaceMethod `json:"method"`
	Capability string        `json:"capability,omitempty"`
	Input      Object        `json:"input,omitempty"`
}

// DescribeInput chooses the records of a snapshot. With none of it, a page gives its first 30.
type DescribeInput struct {
	// Record is one id, or 1 to 20. It excludes every other way of choosing.
	Record IDs `json:"record,omitempty"`
	Offset int `json:"offset,omitempty"`
	// Limit is 8 by default and at most 100, or 1,000 with "where".
	Limit int `json:"limit,omitempty"`
	// Capabilities "changed" leaves them out when they are the same as in the last describe.
	Capabilities string `json:"capabilities,omitempty" jsonschema:"enum=full,enum=changed"`
	// Query searches all records' text; offset and limit page through the matches. Feature "query".
	Query string `json:"query,omitempty"`
	// Window "viewport" keeps only the records that the person can see, and "overview" adds the first 30
	// and the last 15 to those. Each needs the feature of its name.
	Window string `json:"window,omitempty" jsonschema:"enum=viewport,enum=overview"`
	// Focus leaves out the other declared capabilities. Feature "overview". With the feature "select" it may go with
	// "record" or "where", which then look only among the rows of that capability.
	Focus string `json:"focus,omitempty"`
	Selection
}

// SurfaceResponse is the envelope that a page answers with.
type SurfaceResponse struct {
	Protocol string `json:"protocol"`
	ID       string `json:"id"`
	OK       bool   `json:"ok"`
	// Result is a Snapshot for describe. For invoke it may be any JSON; ours is an InvokeResult.
	Result json.RawMessage `json:"result,omitempty"`
	After  *After          `json:"after,omitempty"`
	Error  *Failure        `json:"error,omitempty"`
	// Overview is a Snapshot of the page once an invoke has settled, if it was asked for. A page may leave it out.
	Overview json.RawMessage `json:"overview,omitempty"`
	// Timings comes with the feature "inspect", for an invoke.
	Timings *Timings `json:"timings,omitempty"`
	// Activity is told by a client's witness in the page, for an invoke that ran, whether or not it succeeded.
	Activity *Activity `json:"activity,omitempty"`
}

// Failure is a protocol failure or a business failure. Branch on its code, never on its message.
type Failure struct {
	Code         string  `json:"code"`
	Message      string  `json:"message"`
	RetryAfterMs float64 `json:"retryAfterMs,omitempty"`
}

// InvokeResult holds either a business failure or the action's result.
type InvokeResult struct {
	Error  *Failure      `json:"error,omitempty"`
	Result *ActionResult `json:"result,omitempty"`
}

// ActionResult reports an action that ran.
type ActionResult struct {
	OK      bool            `json:"ok"`
	Action  ActionRef       `json:"action"`
	Data    json.RawMessage `json:"data,omitempty"`
	Expect  json.RawMessage `json:"expect,omitempty"`
	Warning string          `json:"warning,omitempty"`
	Changed *Changed        `json:"changed,omitempty"`
	// Unsettled means that the page gave up waiting for work that the action started.
	Unsettled bool `json:"unsettled,omitempty"`
	// Navigating means that the action started loading another document, so this one is about to go.
	Navigating bool `json:"navigating,omitempty"`
	// Returned means that the site's own function gave a result, or that the person did a handoff.
	Returned bool `json:"returned,omitempty"`
	// Control is the control that the action set, read back once the page had settled.
	Control *ControlReading `json:"control,omitempty"`
}

// ControlReading is what a control holds after it was set.
type ControlReading struct {
	// Value is as a person reads it. A secret has none.
	Value json.RawMessage `json:"value,omitempty"`
	// Holds means that this is what was asked for, however the control formats it.
	Holds bool `json:"holds"`
	// Already means that it held the same before.
	Already bool `json:"already,omitempty"`
	// InForm means that the control is in a form or a dialog, which is still to be submitted.
	InForm bool `json:"inForm,omitempty"`
}

// ActionRef names the action that ran, unfolded.
type ActionRef struct {
	ID          string `json:"id"`
	Description string `json:"description"`
}

// Changed names what an action changed. The new values are in After.
type Changed struct {
	// Observed is false when the page saw no change at all.
	Observed bool           `json:"observed"`
	Page     *PageIdentity  `json:"page,omitempty"`
	Records  *RecordChanges `json:"records,omitempty"`
	Actions  *IDChanges     `json:"actions,omitempty"`
	// State lists the keys whose values changed.
	State []string `json:"state,omitempty"`
	// Feedback lists the items that are new or reworded.
	Feedback []Feedback `json:"feedback,omitempty"`
	// Controls lists the acted-on controls whose own value changed, such as a field that was filled.
	Controls []string `json:"controls,omitempty"`
	// Scrolled lists the regions that a generated scroll or reveal action moved.
	Scrolled []string `json:"scrolled,omitempty"`
}

// IDChanges lists ids that came and went.
type IDChanges struct {
	Added   []string `json:"added"`
	Removed []string `json:"removed"`
}

// RecordChanges lists the records that came, went or were edited.
type RecordChanges struct {
	IDChanges
	Updated []RecordUpdate `json:"updated"`
	// Omitted counts the changes that the lists had no room for.
	Omitted int `json:"omitted,omitempty"`
}

// RecordUpdate names the fields of one record that changed.
type RecordUpdate struct {
	ID     string   `json:"id"`
	Fields []string `json:"fields"`
}

// After holds the new values of what an action changed. It is partial.
type After struct {
	Capabilities        []Capability `json:"capabilities,omitempty"`
	Records             []PageRecord `json:"records,omitempty"`
	State               Object       `json:"state,omitempty"`
	CapabilitiesOmitted int          `json:"capabilitiesOmitted,omitempty"`
	RecordsOmitted      int          `json:"recordsOmitted,omitempty"`
}
