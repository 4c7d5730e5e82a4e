package policy

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"plingside/host/internal/base/phrase"
	"plingside/protocol"
)

var (
	effectsMildestFirst = []protocol.Effect{protocol.Read, protocol.Write, protocol.Destructive}
	// Providers are the ids that a policy can name.
	Providers = []string{"openai", "anthropic", "azure", "gemini", "deepseek", "openrouter", "ollama", "lmstudio", "llamacpp", "gateway"}
	// Ollama's usual address comes from the user's environment, so a policy must give one.
	providersWithNoAddress = []string{"azure", "ollama", "gateway"}
	// A policy may be checked on another system than the one that it is for.
	fullPath = regexp.MustCompile(`^(/|\\\\|[A-Za-z]:[\\/]|\$\{home\})`)
)

// tidy gives every value its one spelling, and says what is wrong with the first that has none.
func (d *Document) tidy() error {
	d.Provider = strings.ToLower(strings.TrimSpace(d.Provider))
	failure := cmp.Or(
		tidyPatterns("allowedSites", d.AllowedSites), tidyPatterns("blockedSites", d.BlockedSites), d.Actions.tidy(),
		tidyList("allowedModels", d.AllowedModels), tidyList("redactFields", d.RedactFields), d.checkModel(),
		tidyAddress("baseUrl", &d.BaseURL), tidyAddress("proxy", &d.Proxy, "socks5"), tidyAddress("auditEndpoint", &d.AuditEndpoint),
		checkPath("caFile", d.CAFile), checkPath("dataFolder", d.DataFolder), checkPlaceholders(d.DataFolder),
		checkRange("dailyTokenBudget", d.DailyTokenBudget, 0, 1<<31-1), checkRange("historyDays", d.HistoryDays, 1, 36_500),
		d.checkHeaders(), tidyPacks(d.Packs))
	for i := range d.SiteOverrides {
		override := &d.SiteOverrides[i]
		err := cmp.Or(tidyPatterns("sites", override.Sites), override.tidy())
		if len(override.Sites) == 0 {
			err = phrase.Errorf("sites must list at least one match pattern")
		}
		if err != nil {
			return cmp.Or(failure, phrase.Errorf("in %s[%d], %w", "siteOverrides", i, err))
		}
	}
	return failure
}

func (a *Actions) tidy() error {
	if a.MaxEffect != "" {
		a.MaxEffect = protocol.Effect(strings.ToLower(strings.TrimSpace(string(a.MaxEffect))))
		if !slices.Contains(effectsMildestFirst, a.MaxEffect) {
			return phrase.Errorf("maxEffect is %.40q, and must be read, write or destructive", a.MaxEffect)
		}
	}
	return tidyList("blockedCapabilities", a.BlockedCapabilities)
}

func tidyList(key string, list []string) error {
	for i := range list {
		if list[i] = strings.TrimSpace(list[i]); list[i] == "" {
			return phrase.Errorf("%s has an empty entry", key)
		}
	}
	return nil
}

func tidyPatterns(key string, patterns []string) error {
	if err := tidyList(key, patterns); err != nil {
		return err
	}
	for _, text := range patterns {
		if _, err := parsePattern(text); err != nil {
			return phrase.Errorf("%.200q in %s is not a match pattern such as https://*.example.com/*: %w", text, key, err)
		}
	}
	return nil
}

// tidyAddress never quotes the address, which may hold a password.
func tidyAddress(key string, address *string, otherSchemes ...string) error {
	if *address == "" {
		return nil
	}
	*address = strings.TrimSpace(*address)
	parsed, err := url.Parse(*address)
	if err != nil || parsed.Hostname() == "" || !slices.Contains(append(otherSchemes, "http", "https"), parsed.Scheme) {
		return phrase.Errorf("%s must be an address that starts with https:// or http://", key)
	}
	return nil
}

func checkPath(key, path string) error {
	if path != "" && !fullPath.MatchString(path) {
		return phrase.Errorf("%s must be a full path", key)
	}
	return nil
}

func checkRange(key string, value *int, least, most int) error {
	if value != nil && (*value < least || *value > most) {
		return phrase.Errorf("%s must be from %d to %d", key, least, most)
	}
	return nil
}

func (d *Document) checkModel() error {
	switch {
	case d.Provider != "" && !slices.Contains(Providers, d.Provider):
		return phrase.Errorf("provider is %.40q, and must be one of %s", d.Provider, strings.Join(Providers, ", "))
	case d.BaseURL == "" && slices.Contains(providersWithNoAddress, d.Provider):
		return phrase.Errorf("the provider %s needs a baseUrl", d.Provider)
	case d.KeyCommand != "" && d.Provider == "" && d.BaseURL == "":
		return phrase.Errorf("keyCommand needs a provider or a baseUrl, so that the key goes nowhere else")
	}
	return nil
}

func (d *Document) checkHeaders() error {
	if len(d.AuditHeaders) > 0 && d.AuditEndpoint == "" {
		return phrase.Errorf("auditHeaders needs an auditEndpoint")
	}
	for _, line := range d.AuditHeaders {
		if name, value, ok := strings.Cut(line, ":"); !ok || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return phrase.Errorf(`each of auditHeaders must be one line, written as "Name: value"`)
		}
	}
	return nil
}
