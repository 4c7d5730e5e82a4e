package protocol

import "encoding/json"

// Activity is what an action did besides changing declared data. It holds facts and no verdict, and neither
// the address nor the body of any request.
type Activity struct {
	// Writes are the writing requests that the action started, those that ended alike as one.
	Writes []SentWrite `json:"writes,omitempty"`
	// Reads counts its other requests.
	Reads int `json:"reads,omitempty"`
	// Downloads counts the files that it gave to the browser.
	Downloads int `json:"downloads,omitempty"`
	// Tab is "blocked" where the browser kept the action from opening one.
	Tab string `json:"tab,omitempty" jsonschema:"enum=opened,enum=blocked"`
	// Dialog says that a dialog, a menu or a popover of the page's own came or went.
	Dialog string `json:"dialog,omitempty" jsonschema:"enum=opened,enum=closed"`
	// Asks means that the dialog which opened has a question, a field or a choice of buttons.
	Asks bool `json:"asks,omitempty"`
	// Scrolled means that something was scrolled.
	Scrolled bool            `json:"scrolled,omitempty"`
	Prompts  []BrowserPrompt `json:"prompts,omitempty"`
	// Feedback lists the messages that came up, where the result does not: those of an action that failed.
	Feedback []Feedback `json:"feedback,omitempty"`
	// Marked is the worst that the markup of any new message suggests, announced or not.
	Marked string `json:"marked,omitempty" jsonschema:"enum=error,enum=success"`
	// Restless names the values that change by themselves, each as "state KEY" or "field NAME".
	Restless []string `json:"restless,omitempty"`
	// Doubted means that the only changes came after the action's work had ended, and may not be its doing.
	Doubted bool `json:"doubted,omitempty"`
	// Departure says how the action began to load another document: by a form's "post", or by a "get".
	Departure string `json:"departure,omitempty" jsonschema:"enum=get,enum=post"`
	// Arrival is added by a client that followed the departure.
	Arrival *Arrival `json:"arrival,omitempty"`
}

// WriteState is what became of a writing request.
type WriteState string

// "rejected" is a failure's body under a status of success. "lost" got no answer that can be read, and never will.
const (
	WriteAnswered WriteState = "answered"
	WriteRejected WriteState = "rejected"
	WritePending  WriteState = "pending"
	WriteLost     WriteState = "lost"
)

// SentWrite is one writing request.
type SentWrite struct {
	State WriteState `json:"state"`
	// Status is HTTP's, where there is one.
	Status int `json:"status,omitempty"`
	// Deletes means that its method was DELETE.
	Deletes bool `json:"deletes,omitempty"`
	// Doubtful means that it may be a beacon, or not the action's own, so it proves nothing either way.
	Doubtful bool `json:"doubtful,omitempty"`
}

// BrowserPrompt is one of the browser's own dialogs. "leave" is its question whether to leave the site.
type BrowserPrompt struct {
	Kind     string `json:"kind" jsonschema:"enum=alert,enum=confirm,enum=prompt,enum=leave"`
	Message  string `json:"message,omitempty"`
	Declined bool   `json:"declined,omitempty"`
	// Early means that an alert came before any server had answered, and so does not report an answer.
	Early bool `json:"early,omitempty"`
	// Severity is an alert's, by the site's own rules.
	Severity string `json:"severity,omitempty" jsonschema:"enum=error,enum=warning,enum=info,enum=success"`
}

// Arrival is how the loading of another document ended.
type Arrival struct {
	// Ending is "stayed" if the old document is still there, as after a download, and "lost" after a network error.
	Ending string `json:"ending" jsonschema:"enum=loaded,enum=stayed,enum=pending,enum=lost"`
	// Status is HTTP's, after any redirect.
	Status     int  `json:"status,omitempty"`
	Redirected bool `json:"redirected,omitempty"`
	// Shows is the worst that the new document shows: a failure's body, a field marked as invalid, a form to
	// sign in, or markup that usually holds an error.
	Shows string `json:"shows,omitempty" jsonschema:"enum=failure,enum=invalid,enum=signIn,enum=error"`
	// Page is the key of the new document's page, if it announced one.
	Page string `json:"page,omitempty"`
	// Data is the answer that a WebMCP form leaves in the new document.
	Data json.RawMessage `json:"data,omitempty"`
}
