// Package setup decides which model is in use, and lets a person choose, test and save another.
// It reads the settings at each use, so the next message works once a fault in them is mended.
package setup

import (
	"cmp"
	"context"

	"github.com/sirupsen/logrus"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/llm/chat"
	"plingside/host/internal/llm/keys"
	"plingside/host/internal/llm/local"
	"plingside/host/internal/llm/model"
	"plingside/host/internal/settings/config"
	"plingside/host/internal/settings/policy"
	"plingside/protocol"
)

// Models is safe for concurrent use, and several processes may share its folders.
type Models struct {
	*common
	meter Meter
}

// common is the same for every user.
type common struct {
	paths   config.Paths
	policy  func(context.Context) policy.Policy
	log     logrus.FieldLogger
	keys    keys.Store
	tokens  keys.Tokens
	memory  model.Memory
	engines *local.Engines
}

// New touches no keychain, network or process.
func New(paths config.Paths, policy func(context.Context) policy.Policy, meter Meter, log logrus.FieldLogger) *Models {
	return &Models{&common{paths: paths, policy: policy, log: log, keys: keys.NewStore(paths.DataDir), engines: local.New(paths.DataDir)}, meter}
}

// For gives the same models, with their tokens counted by another meter.
func (m *Models) For(meter Meter) *Models { return &Models{m.common, meter} }

// Status reads only files, so it says nothing of whether the server is up.
func (m *Models) Status() protocol.Status {
	status := protocol.Status{ConfigPath: m.paths.ConfigFile}
	now, target, err := m.inUse()
	if err == nil {
		status.Model = &protocol.ModelInUse{
			Provider:   target.Preset.ID,
			BaseURL:    target.Address,
			Model:      target.Model,
			KeySource:  string(target.keySource),
			Overridden: now.env.Choice != config.Choice{} && now.fixed.Provider == "",
		}
	} else if !problem.Is(err, noModel) {
		status.Problem = problem.From(err)
	}
	return status
}

// IsLocal reports whether Open would give a local model, and reads only files.
func (m *Models) IsLocal() bool {
	_, target, err := m.inUse()
	return err == nil && target.Preset.Local
}

// Open gives the model in use. It starts a managed server that is not running.
func (m *Models) Open(ctx context.Context) (chat.Opened, error) {
	now, found, err := m.reachInUse(ctx)
	if err != nil {
		return chat.Opened{}, err
	}
	return m.open(ctx, now, found), nil
}

func (m *Models) reachInUse(ctx context.Context) (settings, target, error) {
	now, found, err := m.inUse()
	if err == nil && now.choice.Managed {
		err = m.reachManaged(ctx, &found)
	}
	return now, found, err
}

func (m *Models) open(ctx context.Context, now settings, found target) chat.Opened {
	opened := found.Open(ctx)
	opened.Model = governed{opened.Model, m, now, found}
	return opened
}

// Providers lists the presets.
func (m *Models) Providers() []protocol.Provider {
	var providers []protocol.Provider
	for _, preset := range model.Presets() {
		providers = append(providers, preset.Provider)
	}
	return providers
}

// LocalOffer lists the recommended model of each engine that is installed.
func (m *Models) LocalOffer() []protocol.LocalModel {
	if now, _ := m.read(); now.allowsLocal() != nil {
		return nil
	}
	return m.engines.Offer()
}

// LocalStart fetches, starts and saves an engine's recommended model. A download that was cancelled goes on next time.
func (m *Models) LocalStart(ctx context.Context, engine string, progress func(protocol.Progress)) (protocol.Status, error) {
	// Settings that cannot be saved are better found before the download than after it.
	if now, err := m.read(); cmp.Or(err, now.allowsLocal()) != nil {
		return protocol.Status{}, cmp.Or(err, now.allowsLocal())
	}
	if progress == nil {
		progress = func(protocol.Progress) {}
	}
	choice, err := m.engines.Install(ctx, engine, progress)
	if err == nil {
		err = config.Save(m.paths.ConfigFile, choice)
	}
	if err != nil {
		return protocol.Status{}, err
	}
	return m.Status(), nil
}

// Close ends a server that this process started.
func (m *Models) Close() { m.engines.Close() }
