package setup

import (
	"strings"

	"plingside/host/internal/llm/model"
	"plingside/host/internal/settings/config"
	"plingside/host/internal/settings/policy"
)

// obey lays an administrator's policy over the flags, the environment and the file.
func (s *settings) obey(p policy.Policy) (err error) {
	if s.fixed, err = p.Model(); err != nil {
		return err
	}
	if s.client, err = p.Client(); err != nil {
		return err
	}
	if s.fixed.Provider != "" {
		was := s.address()
		s.choice = config.Choice{Provider: s.fixed.Provider, BaseURL: s.fixed.BaseURL, Model: s.choice.Model}
		if was != "" && was != s.address() {
			s.env.Key = "" // It is for another address.
		}
	}
	if s.fixed.Allows(s.choice.Model) != nil {
		s.choice.Model = s.fixed.Names[0]
	}
	if s.noUserKeys = p.Allows(policy.UserKeys); s.noUserKeys != nil {
		s.env.Key, s.file.Servers = "", nil
	}
	return nil
}

// permits gives the reason why a choice, or a key that was entered for it, may not be used.
func (s settings) permits(preset model.Preset, address, name, entered string) error {
	if s.fixed.Provider != "" && (!strings.EqualFold(preset.ID, s.fixed.Provider) || address != s.address()) {
		return s.fixed.ProviderRule.Refuse("Only the provider at %s can be used", s.address())
	}
	if entered != "" && s.noUserKeys != nil {
		return s.noUserKeys
	}
	if name == "" {
		return nil
	}
	return s.fixed.Allows(name)
}

// allowsLocal gives the reason why no model of the user's choosing may be fetched and started.
func (s settings) allowsLocal() error {
	if s.fixed.Provider != "" {
		return s.fixed.ProviderRule.Refuse("The provider is fixed")
	} else if s.fixed.Names != nil {
		return s.fixed.NamesRule.Refuse("The models are fixed")
	}
	return nil
}
