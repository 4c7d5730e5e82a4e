package model

import (
	"cmp"
	"net"
	"net/url"
	"os"
	"strings"

	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

// The providers that differ from plain OpenAI by more than their address.
const (
	OpenAI    = "openai"
	Anthropic = "anthropic"
	Azure     = "azure"
	Gemini    = "gemini"
	Ollama    = "ollama"
	LMStudio  = "lmstudio"
	LlamaCpp  = "llamacpp"
)

const openaiHost = "api.openai.com"

// Preset is what is known about a provider in advance.
type Preset struct {
	protocol.Provider
	// path completes an address that has none.
	path string
	// start is the remedy when its server does not answer.
	start string
}

// Presets lists the providers in the order that they are offered.
func Presets() []Preset {
	hosted := func(id, name, address, path string) Preset {
		return Preset{Provider: protocol.Provider{ID: id, Name: name, BaseURL: address, NeedsKey: true}, path: path}
	}
	local := func(id, name, address, start string) Preset {
		return Preset{Provider: protocol.Provider{ID: id, Name: name, BaseURL: address, Local: true}, path: "/v1", start: start}
	}
	azure := hosted(Azure, "Azure OpenAI", "", "/openai/v1")
	azure.Example = "https://RESOURCE.openai.azure.com/openai/v1"
	return []Preset{
		hosted(OpenAI, "OpenAI", "https://"+openaiHost+"/v1", ""),
		hosted(Anthropic, "Anthropic", "https://api.anthropic.com/v1", "/v1"),
		azure,
		hosted(Gemini, "Gemini", "https://generativelanguage.googleapis.com/v1beta/openai", "/v1beta/openai"),
		hosted("deepseek", "DeepSeek", "https://api.deepseek.com/v1", "/v1"),
		hosted("openrouter", "OpenRouter", "https://openrouter.ai/api/v1", "/api/v1"),
		local(Ollama, "Ollama", OllamaRoot()+"/v1", "Open Ollama, or run `ollama serve`."),
		local(LMStudio, "LM Studio", "http://127.0.0.1:1234/v1", "Start LM Studio's server, or run `lms server start`."),
		local(LlamaCpp, "llama.cpp", "http://127.0.0.1:8080/v1", "Start it with `llama-server -m MODEL.gguf`."),
		{Provider: protocol.Provider{ID: "gateway", Name: "Other (OpenAI-compatible)", Example: "https://llm.example.com/v1"}},
	}
}

var separators = strings.NewReplacer(" ", "", ".", "", "-", "", "_", "")

// FindPreset accepts a provider's id or name, however it is capitalised and spaced. No name means OpenAI.
func FindPreset(name string) (Preset, error) {
	fold := func(s string) string { return separators.Replace(strings.ToLower(s)) }
	wanted := fold(cmp.Or(name, OpenAI))
	var ids []string
	for _, preset := range Presets() {
		if wanted == preset.ID || wanted == fold(preset.Name) {
			return preset, nil
		}
		ids = append(ids, preset.ID)
	}
	return Preset{}, problem.WithHint(problem.New(problem.Usage, "", "There is no provider %q.", name), "The providers are %s.", strings.Join(ids, ", "))
}

// Address gives the one spelling of what a person entered, under which its key is saved.
func (p Preset) Address(entered string) (string, error) {
	withExample := func(err error) error {
		return problem.WithHint(err, "Give an address such as %s.", cmp.Or(p.Example, p.BaseURL))
	}
	entered = cmp.Or(strings.TrimSpace(entered), p.BaseURL)
	if entered == "" {
		return "", withExample(problem.New(problem.Usage, "", "%s needs the address of its server.", p.Name))
	}
	address, err := url.Parse(entered)
	if err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https" {
		// It is not quoted, since a key is easily pasted into the wrong field.
		return "", withExample(problem.New(problem.Usage, "", "The model server's address is not a URL that starts with http:// or https://."))
	}
	query := address.Query()
	query.Del("api-version")
	if address.User != nil || len(query) > 0 {
		return "", problem.New(problem.Usage, "Enter the key on its own, so that it is kept secret.",
			"The model server's address may hold no user name, password or query other than api-version.")
	}
	address.Host = strings.TrimSuffix(strings.ToLower(address.Host), map[string]string{"http": ":80", "https": ":443"}[address.Scheme])
	path := strings.TrimRight(address.Path, "/")
	path = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(path, "/chat/completions"), "/messages"), "/responses")
	address.Path, address.RawPath, address.Fragment = cmp.Or(path, p.path), "", ""
	return address.String(), nil
}

// OllamaRoot is Ollama's address, from OLLAMA_HOST as Ollama itself reads it.
func OllamaRoot() string {
	host := strings.Trim(os.Getenv("OLLAMA_HOST"), "\"' /")
	port := ""
	if !strings.Contains(host, "://") {
		host, port = "http://"+host, "11434"
	}
	root, err := url.Parse(host)
	if err != nil {
		return host
	}
	name := root.Hostname()
	if name == "" || net.ParseIP(name).IsUnspecified() {
		name = "127.0.0.1"
	}
	if port = cmp.Or(root.Port(), port); port != "" {
		root.Host = net.JoinHostPort(name, port)
	}
	return root.String()
}
