package setup

import (
	"context"
	"strings"
	"unicode"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/config"
	"plingside/protocol"
)

const maxNameBytes = 1024

// List names the models at a choice's address.
func (m *Models) List(ctx context.Context, choice protocol.ModelChoice) ([]string, error) {
	now, found, err := m.reach(ctx, choice)
	if err != nil || now.fixed.Names != nil {
		return now.fixed.Names, err
	}
	return found.List(ctx)
}

// Save makes a choice the model in use, and keeps its key for its address.
func (m *Models) Save(ctx context.Context, choice protocol.ModelChoice) (protocol.Status, error) {
	now, found, err := m.chosen(choice)
	if err == nil {
		err = found.requireName()
	}
	if err != nil {
		return protocol.Status{}, err
	}
	saved := config.Choice{Provider: found.Preset.ID, Model: found.Model, Managed: now.manages(found) && found.Model == now.choice.Model}
	if found.Address != found.Preset.BaseURL {
		saved.BaseURL = found.Address
	}
	after := settings{choice: now.env.Over(saved)}
	if was := now.address(); now.env.Key != "" && was != "" && after.address() != was {
		return protocol.Status{}, problem.New(problem.Usage, "Unset PLINGSIDE_API_KEY and restart the browser, then choose again.",
			"PLINGSIDE_API_KEY is in use for %s, and would go to the new address.", was)
	}
	if key := strings.TrimSpace(choice.APIKey); key != "" {
		if err := m.keys.Set(ctx, found.Address, key); err != nil {
			return protocol.Status{}, err
		}
	}
	if err := config.Save(m.paths.ConfigFile, saved); err != nil {
		return protocol.Status{}, err
	}
	return m.Status(), nil
}

func (m *Models) chosen(choice protocol.ModelChoice) (settings, target, error) {
	now, err := m.read()
	if err != nil {
		return now, target{}, err
	}
	entered := config.Choice{Provider: choice.Provider, BaseURL: choice.BaseURL, Model: strings.TrimSpace(choice.Model)}
	found, err := m.resolve(now, entered, strings.TrimSpace(choice.APIKey))
	// The environment's key goes to the first model that is saved, so that choice need not bring one.
	if err == nil && (now.env.Key == "" || now.address() != "") {
		err = found.requireKey()
	}
	return now, found, err
}

func (m *Models) reach(ctx context.Context, choice protocol.ModelChoice) (settings, target, error) {
	now, found, err := m.chosen(choice)
	if err == nil && now.manages(found) {
		name := found.Model
		found.Model = now.choice.Model
		err = m.reachManaged(ctx, &found)
		found.Model = name
	}
	return now, found, err
}

// manages reports whether a choice means the server that we start, which Status shows at its preset's address.
func (s settings) manages(t target) bool {
	return s.choice.Managed && strings.EqualFold(s.choice.Provider, t.Preset.ID) && t.Address == t.Preset.BaseURL
}

func (t target) requireName() error {
	if t.Model == "" || len(t.Model) > maxNameBytes || strings.ContainsFunc(t.Model, unicode.IsControl) {
		return problem.New(problem.Usage, "Pick one from the list, or type its name on one line.", "No model is named.")
	}
	return nil
}
