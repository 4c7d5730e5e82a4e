package pack

import (
	"net/url"
	"slices"

	"plingside/host/internal/settings/policy"
	"plingside/protocol"
)

// patternsOf is for a pack that has been checked.
func patternsOf(texts []string) (patterns []policy.Pattern) {
	for _, text := range texts {
		pattern, _ := policy.ParsePattern(text)
		patterns = append(patterns, pattern)
	}
	return patterns
}

// Sites gives the browser's patterns for the whole sites that some packs are for.
func Sites(packs []protocol.ListedPack) []string {
	sites := []string{}
	for _, listed := range packs {
		for _, pattern := range patternsOf(listed.Pack.Match) {
			sites = append(sites, pattern.Sites()...)
		}
	}
	slices.Sort(sites)
	return slices.Compact(sites)
}

// Matches reports whether a pack is for the page at an address.
func Matches(pack protocol.Pack, address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && slices.ContainsFunc(patternsOf(pack.Match), func(pattern policy.Pattern) bool { return pattern.Matches(parsed) })
}

// pathsOn leaves, of some patterns, the paths of those that can match at an origin.
func pathsOn(origin string, texts []string) (paths []string) {
	site, err := url.Parse(origin)
	for _, text := range texts {
		if isPath(text) {
			paths = append(paths, text)
		} else if pattern, _ := policy.ParsePattern(text); err == nil {
			if path, can := pattern.PathOn(site); can {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// On gives a pack as one origin's documents get it. Their runtime follows the path, which can change without a load.
func On(origin string, listed protocol.ListedPack, now policy.Policy) protocol.AppliedPack {
	pack := *listed.Pack
	pack.Match, pack.Declare = pathsOn(origin, pack.Match), rulesOn(origin, pack.Declare)
	// A collection reads pages that the gate never judges.
	if now.Varies(origin, pack.Match) {
		walk(pack.Declare, func(rule *protocol.PackRule, _ []*protocol.PackRule) { rule.Collection = nil })
	}
	return protocol.AppliedPack{PackRef: listed.PackRef, Pack: pack}
}

// rulesOn keeps each rule in its place, by which faults and the inspector name it.
func rulesOn(origin string, rules []protocol.PackRule) []protocol.PackRule {
	rules = slices.Clone(rules)
	for i := range rules {
		rule := &rules[i]
		if paths := pathsOn(origin, rule.Match); len(paths) == 0 && len(rule.Match) > 0 {
			// No path is empty.
			*rule = protocol.PackRule{Select: rule.Select, Match: []string{""}}
		} else {
			rule.Match, rule.Declare = paths, rulesOn(origin, rule.Declare)
		}
	}
	return rules
}
