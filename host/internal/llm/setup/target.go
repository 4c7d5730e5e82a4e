package setup

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"sync"

	"golang.org/x/net/http/httpguts"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/llm/keys"
	"plingside/host/internal/llm/model"
	"plingside/host/internal/settings/config"
	"plingside/host/internal/settings/policy"
	"plingside/protocol"
)

const (
	noModel  = protocol.CodeNoModel
	howToSet = "Choose one in the side panel's settings, or set PLINGSIDE_BASE_URL and PLINGSIDE_MODEL for any OpenAI-compatible server."
)

// settings is one reading of the environment, the file and the policy.
type settings struct {
	env    config.Environment
	file   config.File
	choice config.Choice
	fixed  policy.Model
	client *http.Client
	// noUserKeys is the refusal of a key of the user's, where they are off.
	noUserKeys error
}

// target is an endpoint, and where its key comes from.
type target struct {
	model.Endpoint
	keySource keys.Source
	// chosenAddress stays as it is when a managed server gets a port of its own.
	chosenAddress string
}

func (m *Models) read() (settings, error) {
	file, err := config.Read(m.paths.ConfigFile)
	env := config.ReadEnvironment()
	now := settings{env: env, file: file, choice: env.Over(file.Choice)}
	err = cmp.Or(now.obey(m.policy(context.Background())), err)
	return now, err
}

// address is the one in use, or "". PLINGSIDE_API_KEY is for it alone, and never for a server that we start.
func (s settings) address() string {
	preset, err := model.FindPreset(s.choice.Provider)
	if err != nil || s.choice.Managed || s.choice.Provider == "" && s.choice.BaseURL == "" {
		return ""
	}
	address, _ := preset.Address(s.choice.BaseURL)
	return address
}

func (m *Models) inUse() (settings, target, error) {
	now, err := m.read()
	if err != nil {
		return now, target{}, err
	}
	// A model's name alone must not send a page to a provider that nobody chose.
	if now.choice.Provider == "" && now.choice.BaseURL == "" {
		if now.choice.Model != "" {
			return now, target{}, problem.New(problem.Usage, "Set PLINGSIDE_PROVIDER or PLINGSIDE_BASE_URL, or provider or base_url in config.toml.",
				"The model %q has no provider or address.", now.choice.Model)
		}
		return now, target{}, problem.New(noModel, howToSet, "No model is set up.")
	}
	found, err := m.resolve(now, now.choice, "")
	if err == nil && found.Model == "" {
		err = problem.New(problem.Usage, "Choose one in the side panel's settings, or set PLINGSIDE_MODEL.", "No model is named for %s.", found.Address)
	}
	if err == nil {
		err = found.requireKey()
	}
	return now, found, err
}

// resolve gives a choice the key for its address: the one just entered, else the strongest source.
func (m *Models) resolve(now settings, choice config.Choice, entered string) (target, error) {
	preset, err := model.FindPreset(choice.Provider)
	if err != nil {
		return target{}, err
	}
	address, err := preset.Address(choice.BaseURL)
	if err != nil {
		return target{}, err
	}
	if err := now.permits(preset, address, choice.Model, entered); err != nil {
		return target{}, err
	}
	found := target{chosenAddress: address, Endpoint: model.Endpoint{
		Preset: preset, Address: address, Model: choice.Model, Tuning: now.file.Tuning, Client: now.client, Memory: &m.memory, Log: m.log,
	}}
	if found.Server, err = serverAt(now.file, preset, address); err != nil {
		return target{}, err
	}
	if entered == "" && now.env.Key != "" && address == now.address() {
		entered, found.keySource = now.env.Key, keys.FromEnvironment
	}
	if now.fixed.KeyCommand != "" {
		entered, found.KeyCommand = "", now.fixed.KeyCommand
	}
	switch command := found.KeyCommand; {
	case !keys.WellFormed(entered):
		err = problem.New(problem.Usage, "Copy the key again, with nothing before or after it.", "The key holds a space or a character that no key has.")
	case entered != "":
		found.Key, found.KeyCommand = fixedKey(entered), ""
	case command != "":
		found.keySource = keys.FromCommand
		found.Key = func(ctx context.Context, renew bool) (string, error) { return m.tokens.Get(ctx, command, renew) }
	case now.noUserKeys != nil:
		if found.requireKey() != nil {
			err = now.noUserKeys
		}
	default:
		if found.keySource, err = m.keys.Source(address); found.keySource != "" {
			found.Key = m.savedKey(address)
		}
	}
	return found, err
}

func fixedKey(key string) func(context.Context, bool) (string, error) {
	return func(context.Context, bool) (string, error) { return key, nil }
}

// savedKey opens the keychain once for a task, and not at each step.
func (m *Models) savedKey(address string) func(context.Context, bool) (string, error) {
	var mu sync.Mutex
	var key string
	return func(ctx context.Context, _ bool) (_ string, err error) {
		mu.Lock()
		defer mu.Unlock()
		if key == "" {
			key, err = m.keys.Get(ctx, address)
		}
		return key, err
	}
}

// requireKey spares a page's content a journey that can only be refused. At another address a key may not be needed.
func (t target) requireKey() error {
	if t.Key != nil || !t.Preset.NeedsKey || t.Address != t.Preset.BaseURL {
		return nil
	}
	return problem.New("model_auth", "Enter it in the model settings, or set PLINGSIDE_API_KEY.", "%s needs a key.", t.Preset.Name)
}

func serverAt(file config.File, preset model.Preset, address string) (config.Server, error) {
	var found config.Server
	for _, written := range slices.Sorted(maps.Keys(file.Servers)) {
		spelt, err := preset.Address(written)
		if err != nil {
			return found, problem.New(problem.Usage, `Write it as [servers."https://llm.example.com/v1"].`, "A [servers] table in config.toml is not named by an address.")
		}
		if spelt == address {
			found = file.Servers[written]
		}
	}
	legal := found.KeyHeader == "" || httpguts.ValidHeaderFieldName(found.KeyHeader)
	for name, value := range found.Headers {
		legal = legal && httpguts.ValidHeaderFieldName(name) && httpguts.ValidHeaderFieldValue(value)
	}
	if !legal {
		return found, problem.New(problem.Usage, "A header's name has no spaces or colon, and its value is one line.",
			"config.toml gives %s a header that HTTP does not allow.", address)
	}
	return found, nil
}

// reachManaged starts the server if need be, and points the target at it.
func (m *Models) reachManaged(ctx context.Context, t *target) error {
	server, err := m.engines.Ensure(ctx, t.Preset.ID, t.Model)
	t.Address, t.Key, t.Server = server.Address, fixedKey(server.Key), config.Server{}
	return err
}
