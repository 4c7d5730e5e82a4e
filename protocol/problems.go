package protocol

// Problem is an error in a form fit to show: its cause and its remedy.
type Problem struct {
	// Code is stable, so that a client can branch on it.
	Code    string `json:"code"`
	Message string `json:"message"`
	Hint    string `json:"hint,omitempty"`
	// Phrase and HintPhrase are the message and the hint, where those have values in them.
	Phrase     *Phrase `json:"phrase,omitempty"`
	HintPhrase *Phrase `json:"hintPhrase,omitempty"`
	// Until is when a limit lifts, in Unix milliseconds.
	Until int64 `json:"until,omitempty"`
}

func (p *Problem) Error() string { return p.Message }

// ProblemCode is a problem's code.
type ProblemCode string

// The codes that the host and its clients both make or branch on. There are others.
const (
	CodeInternal       ProblemCode = "internal"
	CodeHostExited     ProblemCode = "host_exited"
	CodeHostVersion    ProblemCode = "host_version"
	CodeNoPage         ProblemCode = "no_page"
	CodePageGone       ProblemCode = "page_gone"
	CodeSiteNotAllowed ProblemCode = "site_not_allowed"
	CodeNoModel        ProblemCode = "no_model"
	CodeModelUnlisted  ProblemCode = "model_unlisted"
	CodeStepBudget     ProblemCode = "step_budget"
	CodeNotRecorded    ProblemCode = "not_recorded"
	CodeStoreDamaged   ProblemCode = "store_damaged"
	CodeRecipeExists   ProblemCode = "recipe_exists"
	CodeCancelled      ProblemCode = "cancelled"
	CodeStoreDown      ProblemCode = "store_down"
	CodeLimit          ProblemCode = "limit"
	CodeTokenRefused   ProblemCode = "token_refused"
	CodeGatewayBusy    ProblemCode = "gateway_busy"
)

// Phrase is a message as a code with values, which a screen words in its own language. A message that comes with
// no phrase has no values, and is its own code.
type Phrase struct {
	// Code is the message in English, with {0}, {1} and so on in place of its values. It changes when the words do.
	Code   string   `json:"code,omitempty"`
	Values []Phrase `json:"values,omitempty"`
	// Text is a value that no language changes, and comes with no code.
	Text string `json:"text,omitempty"`
}
