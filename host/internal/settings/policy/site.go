package policy

import (
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

// Site is the rules for one address. Its zero value allows everything.
type Site struct {
	MaxEffect protocol.Effect
	// EffectRule and ConfirmRule have no key where nothing is limited.
	EffectRule, ConfirmRule Rule
	Blocked                 []Block
	RedactFields            []string
}

// Block is one pattern of blockedCapabilities.
type Block struct {
	Rule
	Glob string
}

// Site gives the rules for a document, or the reason why it may not be used at all.
func (p Policy) Site(origin, address string) (site Site, err error) {
	if err := p.Stopped(); err != nil {
		return site, err
	}
	// An about:blank or blob: frame has the origin of the page that made it.
	parsed, err := url.Parse(strings.SplitN(address, "#", 2)[0])
	if err != nil || schemesOf[parsed.Scheme] == nil {
		if parsed, err = url.Parse(origin + "/"); err != nil {
			return site, err
		}
		if path, isOwn := strings.CutPrefix(address, origin); isOwn {
			parsed.Path = path // It has a "%" that starts no escape.
		}
	}
	for _, s := range p.Sources {
		if block := matching(s.BlockedSites, parsed); block != "" {
			return site, Rule{"blockedSites", s.Name}.Refuse("%s is blocked as %q", origin, block)
		}
	}
	for _, s := range p.Sources {
		if s.AllowedSites != nil && matching(s.AllowedSites, parsed) == "" {
			return site, Rule{"allowedSites", s.Name}.Refuse("This page of %s is not among the allowed sites", origin)
		}
		site.tighten(s, parsed)
	}
	return site, nil
}

func (site *Site) tighten(s Source, address *url.URL) {
	var override Actions
	index := slices.IndexFunc(s.SiteOverrides, func(o Override) bool { return matching(o.Sites, address) != "" })
	if index >= 0 {
		override = s.SiteOverrides[index].Actions
	}
	choose := func(key string, isOverridden bool) (Actions, Rule) {
		if isOverridden {
			return override, Rule{fmt.Sprintf("siteOverrides[%d].%s", index, key), s.Name}
		}
		return s.Actions, Rule{key, s.Name}
	}
	if set, rule := choose("maxEffect", override.MaxEffect != ""); set.MaxEffect != "" && !site.exceeds(set.MaxEffect) {
		site.MaxEffect, site.EffectRule = set.MaxEffect, rule
	}
	if set, rule := choose("confirmWrites", override.ConfirmWrites != nil); set.ConfirmWrites != nil && *set.ConfirmWrites && !site.ConfirmsWrites() {
		site.ConfirmRule = rule
	}
	set, rule := choose("blockedCapabilities", override.BlockedCapabilities != nil)
	for _, glob := range set.BlockedCapabilities {
		site.Blocked = append(site.Blocked, Block{rule, glob})
	}
	site.RedactFields = append(site.RedactFields, s.RedactFields...)
}

func (site Site) exceeds(effect protocol.Effect) bool {
	return site.MaxEffect != "" && slices.Index(effectsMildestFirst, effect) > slices.Index(effectsMildestFirst, site.MaxEffect)
}

// ConfirmsWrites reports whether a person must approve every change.
func (site Site) ConfirmsWrites() bool { return site.ConfirmRule.Key != "" }

// Limits reports whether any capability could be refused.
func (site Site) Limits() bool { return len(site.Blocked) > 0 || site.exceeds(protocol.Destructive) }

// Allows gives the reason why a capability may not run, or nil. A flow may not if one of its steps may not.
func (site Site) Allows(capability protocol.Capability) error {
	ids := []string{capability.ID}
	if capability.Record != nil {
		ids = append(ids, capability.ID+"@", capability.ID+":")
	}
	var steps []json.RawMessage
	jsontext.Read(capability.FlowSteps, &steps)
	for _, step := range steps {
		if action := jsontext.Get(step, "action"); action != nil {
			step = action
		}
		ids = append(ids, jsontext.String(step))
	}
	for _, id := range ids {
		if err := site.AllowsID(id); err != nil {
			return err
		}
	}
	if site.exceeds(capability.Effect) {
		return site.EffectRule.Refuse("%.80q has the effect %s, and at most %s is allowed", capability.ID, capability.Effect, site.MaxEffect)
	}
	return nil
}

// AllowsID judges by the id alone. A row's action, such as remove@t1, is blocked with its capability.
func (site Site) AllowsID(id string) error {
	for _, block := range site.Blocked {
		for end, letter := range id + "@" {
			if (letter == '@' || letter == ':') && glob(block.Glob, id[:end]) {
				return block.Refuse("%.80q is blocked as %q", strings.TrimRight(id, "@:"), block.Glob)
			}
		}
	}
	return nil
}

// Redacts reports whether a field's value is kept from models.
func (site Site) Redacts(field string) bool {
	return slices.ContainsFunc(site.RedactFields, func(name string) bool { return glob(name, field) })
}
