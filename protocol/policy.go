package protocol

var (
	// BrowserPolicy notifies the host of the extension's managed storage: once it has been read, and at every change.
	BrowserPolicy = method[ManagedPolicy, None]("browser/policy")
	// PolicyGet says what a client should show as managed. The host enforces it whatever a client shows.
	PolicyGet = method[None, Managed]("policy/get")
	// PolicyBlocked maps each address that the policy blocks to the refusal, which names the rule.
	PolicyBlocked = method[[]Address, map[string]Problem]("policy/blocked")
	// PolicyChanged notifies clients when that changes.
	PolicyChanged = method[Managed, None]("policy/changed")
)

// ManagedPolicy is what the browser holds for the extension.
type ManagedPolicy struct {
	Extension string `json:"extension"`
	Values    Object `json:"values"`
	// Early means that the extension was loaded moments ago, when a browser may wrongly say that it holds nothing.
	Early bool `json:"early,omitempty"`
	// Forced means that an administrator's policy installed the extension.
	Forced bool `json:"forced,omitempty"`
}

// Managed is the administrator's policy as the person sees it.
type Managed struct {
	// Stopped says why nothing at all runs.
	Stopped *Problem `json:"stopped,omitempty"`
	// Off maps the key of each feature that is switched off to the refusal.
	Off map[string]Problem `json:"off"`
	// Provider is set if it and its address are fixed. Models is set if only these may be used.
	Provider string   `json:"provider,omitempty"`
	BaseURL  string   `json:"baseUrl,omitempty"`
	Models   []string `json:"models,omitempty"`
	// GivesKey means that the policy supplies the provider's key.
	GivesKey bool            `json:"givesKey,omitempty"`
	Sources  []ManagedSource `json:"sources"`
}

// ManagedSource is one source's keys, without those that may be secret.
type ManagedSource struct {
	Name   string `json:"name"`
	Values Object `json:"values"`
}

// Address is a document's or, with no URL, a whole site's. It is named by its URL, or else by its origin.
type Address struct {
	Origin string `json:"origin"`
	URL    string `json:"url,omitempty"`
}

// Withheld is a capability that the policy forbids.
type Withheld struct {
	ID          string  `json:"id"`
	Description string  `json:"description"`
	Refusal     Problem `json:"refusal"`
}
