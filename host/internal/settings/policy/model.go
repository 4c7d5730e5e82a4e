package policy

import (
	"cmp"
	"slices"
	"strings"
)

// Model is what a policy fixes of the model. Its zero value fixes nothing.
type Model struct {
	// Provider is set if the provider and its address are fixed. BaseURL is "" for the provider's usual one.
	Provider, BaseURL, KeyCommand string
	ProviderRule                  Rule
	// Names is nil if any model may be used.
	Names     []string
	NamesRule Rule
}

// Model joins the sources. It fails if no model satisfies them all.
func (p Policy) Model() (m Model, err error) {
	if err := p.Stopped(); err != nil {
		return m, err
	}
	for _, s := range p.Sources {
		if s.Provider != "" || s.BaseURL != "" {
			provider, rule := cmp.Or(s.Provider, "gateway"), Rule{"provider", s.Name}
			if s.BaseURL != "" {
				rule.Key = "baseUrl"
			}
			address := strings.TrimRight(s.BaseURL, "/")
			if m.Provider == "" {
				m.Provider, m.BaseURL, m.ProviderRule = provider, address, rule
			} else if m.Provider != provider || m.BaseURL != address {
				return m, rule.Refuse("No model can be used: %s fixes one provider, and another is fixed", m.ProviderRule)
			}
			if p.mayGrant(s) {
				m.KeyCommand = cmp.Or(m.KeyCommand, s.KeyCommand)
			}
		}
		if s.AllowedModels == nil {
			continue
		}
		if m.Names == nil {
			m.Names = slices.Clone(s.AllowedModels)
		}
		m.Names = slices.DeleteFunc(m.Names, func(name string) bool { return !slices.Contains(s.AllowedModels, name) })
		if m.NamesRule = (Rule{"allowedModels", s.Name}); len(m.Names) == 0 {
			return m, m.NamesRule.Refuse("No model is allowed")
		}
	}
	return m, nil
}

// Allows gives the reason why a model may not be used, or nil.
func (m Model) Allows(name string) error {
	if m.Names != nil && !slices.Contains(m.Names, name) {
		return m.NamesRule.Refuse("The model %.100q is not allowed", name)
	}
	return nil
}
