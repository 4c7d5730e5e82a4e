package protocol

// Status says whether the host can run a task.
type Status struct {
	// Model is absent until one is set up.
	Model *ModelInUse `json:"model,omitempty"`
	// Problem is set when the settings cannot be used.
	Problem    *Problem `json:"problem,omitempty"`
	ConfigPath string   `json:"configPath"`
}

// ModelInUse describes the current model. It never holds the key.
type ModelInUse struct {
	Provider string `json:"provider"`
	BaseURL  string `json:"baseUrl"`
	Model    string `json:"model"`
	// KeySource says where the key for this address comes from, if there is one.
	KeySource string `json:"keySource,omitempty" jsonschema:"enum=environment,enum=command,enum=keychain,enum=file"`
	// Overridden means that a flag or the environment chose it, so saving another has no effect in this browser.
	Overridden bool `json:"overridden,omitempty"`
}

// Provider is a preset.
type Provider struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// BaseURL is empty where the person must give one.
	BaseURL string `json:"baseUrl"`
	// Example shows the form of such an address.
	Example  string `json:"example,omitempty"`
	NeedsKey bool   `json:"needsKey"`
	// Local providers run on the person's own machine.
	Local bool `json:"local"`
}

// ModelChoice is what the person entered. With no key, the one saved for that address is used.
type ModelChoice struct {
	Provider string `json:"provider"`
	BaseURL  string `json:"baseUrl,omitempty"`
	Model    string `json:"model,omitempty"`
	APIKey   string `json:"apiKey,omitempty"`
}

// ModelCheck reports a connection that worked.
type ModelCheck struct {
	LatencyMs int64 `json:"latencyMs"`
	// CallsTools is false when the model answered and did not call the test's tool.
	CallsTools bool `json:"callsTools"`
}

// LocalModel is a recommended model for an engine that is installed on this machine.
type LocalModel struct {
	// Engine is the provider's id.
	Engine string `json:"engine"`
	Name   string `json:"name"`
	Model  string `json:"model"`
	// Bytes is roughly how much must be downloaded.
	Bytes int64 `json:"bytes"`
}

// LocalParams fetches, starts and saves an engine's recommended model.
type LocalParams struct {
	Engine string `json:"engine"`
}

// Progress reports on local/start. Total is 0 while it is unknown.
type Progress struct {
	Stage     string `json:"stage" jsonschema:"enum=downloading,enum=starting"`
	Completed int64  `json:"completed"`
	Total     int64  `json:"total"`
}

// WarmParams gives the tabs that the next task is likely to use, so that a local model can read their tools ahead.
type WarmParams struct {
	Tabs []int `json:"tabs"`
}
