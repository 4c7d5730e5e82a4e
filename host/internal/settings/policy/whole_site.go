package policy

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"plingside/protocol"
)

// Blocks gives the reason why a document may not be used at all or, for an address with no URL, why none of the
// site's may. It is nil where the whole policy is stopped, which has a reason of its own.
func (p Policy) Blocks(address protocol.Address) error {
	if p.Stopped() != nil {
		return nil //nolint:nilerr // Being stopped is no rule about this address.
	} else if address.URL != "" {
		_, err := p.Site(address.Origin, address.URL)
		return err
	}
	return p.Everywhere(address.Origin, func(Site) error { return nil })
}

// Everywhere gives check's first refusal if it holds on every page of an origin, and nil if any page would pass.
func (p Policy) Everywhere(origin string, check func(Site) error) (refusal error) {
	for _, address := range p.samples(origin) {
		site, err := p.Site(origin, address)
		if err == nil {
			err = check(site)
		}
		if err == nil {
			return nil
		}
		refusal = cmp.Or(refusal, err)
	}
	return refusal
}

// samples gives an address for each part of a site that has rules of its own, and one for the rest.
func (p Policy) samples(origin string) []string {
	const unnamed = "-"
	addresses := []string{origin + "/" + unnamed}
	for _, s := range p.Sources {
		texts := slices.Clone(s.AllowedSites)
		for _, override := range s.SiteOverrides {
			texts = append(texts, override.Sites...)
		}
		for _, text := range texts {
			pattern, _ := parsePattern(text)
			address := origin + "/" + strings.TrimPrefix(strings.ReplaceAll(pattern.path, "*", unnamed), "/")
			if parsed, err := url.Parse(address); err == nil && pattern.matches(parsed) {
				addresses = append(addresses, address)
			}
		}
	}
	return addresses
}

// Varies reports whether some pages of an origin, among those that the paths stand for, may have rules of their own.
func (p Policy) Varies(origin string, paths []string) bool {
	site, err := url.Parse(origin)
	var texts []string
	for _, s := range p.Sources {
		texts = slices.Concat(texts, s.AllowedSites, s.BlockedSites)
		for _, override := range s.SiteOverrides {
			texts = append(texts, override.Sites...)
		}
	}
	return err != nil || slices.ContainsFunc(texts, func(text string) bool {
		pattern, _ := ParsePattern(text)
		named, can := pattern.PathOn(site)
		return can && slices.ContainsFunc(paths, func(path string) bool { return !glob(named, path) })
	})
}
