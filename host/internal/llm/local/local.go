// Package local fetches and starts a recommended model on an engine that is installed on this machine.
package local

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/llm/model"
	"plingside/host/internal/settings/config"
	"plingside/protocol"
)

const (
	modelName = "Granite 3.3 2B"
	// window is the context that both engines are given, in tokens.
	window = 8192
)

// Engines starts servers and ends those that it started. It is safe for concurrent use, and
// processes that share a folder share its servers.
type Engines struct {
	dataDir string
	mu      sync.Mutex
	started []*process
	closed  bool
}

// Server says how to reach an engine that is running.
type Server struct {
	Address string
	Key     string
}

// New touches nothing until it is used.
func New(dataDir string) *Engines { return &Engines{dataDir: dataDir} }

// Offer lists the recommended model of each engine that is installed.
func (e *Engines) Offer() []protocol.LocalModel {
	offers := []protocol.LocalModel{}
	if _, found := findProgram("ollama"); found || os.Getenv("OLLAMA_HOST") != "" {
		offers = append(offers, protocol.LocalModel{Engine: model.Ollama, Name: modelName, Model: ollamaBase, Bytes: ollamaBytes})
	}
	if _, found := findProgram("llama-server"); found {
		offer := protocol.LocalModel{Engine: model.LlamaCpp, Name: modelName, Model: ggufFile, Bytes: ggufBytes}
		if _, err := os.Stat(e.modelPath(ggufFile)); err == nil {
			offer.Bytes = 0
		}
		offers = append(offers, offer)
	}
	return offers
}

// Install fetches an engine's recommended model and starts it. It gives the choice to save.
func (e *Engines) Install(ctx context.Context, engine string, progress func(protocol.Progress)) (config.Choice, error) {
	choice := config.Choice{Provider: engine, Managed: true}
	var err error
	switch engine {
	case model.Ollama:
		choice.Model, err = ollamaModel, e.installOllama(ctx, progress)
	case model.LlamaCpp:
		choice.Model, err = ggufFile, e.installLlamaCpp(ctx, progress)
	default:
		err = unknownEngine(engine)
	}
	if ctx.Err() != nil {
		return choice, ctx.Err()
	}
	return choice, err
}

// Ensure starts the server of a managed choice, unless it is running.
func (e *Engines) Ensure(ctx context.Context, engine, name string) (Server, error) {
	switch engine {
	case model.Ollama:
		return Server{Address: model.OllamaRoot() + "/v1"}, e.ensureOllama(ctx)
	case model.LlamaCpp:
		return e.ensureLlamaCpp(ctx, name)
	}
	return Server{}, unknownEngine(engine)
}

// Close ends the servers that this process started.
func (e *Engines) Close() {
	e.mu.Lock()
	started := e.started
	e.started, e.closed = nil, true
	e.mu.Unlock()
	for _, server := range started {
		server.stop()
	}
}

func unknownEngine(engine string) error {
	return problem.New(problem.Usage, "Choose ollama or llamacpp.", "Plingside cannot start a server for %q.", engine)
}

// findProgram also looks where installers put it, since a browser started from the Dock has a bare PATH.
func findProgram(name string) (string, bool) {
	candidates := []string{name}
	for _, dir := range installDirs() {
		candidates = append(candidates, filepath.Join(dir, name))
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, true
		}
	}
	return "", false
}

func notInstalled(name string) error {
	return problem.New("local_missing", "Install it, see that it is on the PATH, and restart the browser.", "%s is not installed.", name)
}
