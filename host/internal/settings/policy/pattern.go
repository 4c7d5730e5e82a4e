package policy

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"plingside/host/internal/base/phrase"

	"golang.org/x/net/idna"
)

// pattern is a browser's match pattern. With no path, or "/" alone, it is the whole site.
type pattern struct {
	schemes []string
	// host is "" for any, and port "*".
	host, port, path string
	subdomains       bool
}

var (
	patternParts = regexp.MustCompile(`^([^:/]+)://(\[[^\]/]+\]|[^:/]*)(?::([^/]*))?(/.*)?$`)
	hostName     = regexp.MustCompile(`^([a-z0-9_-]+\.)*[a-z0-9_-]+$|^[0-9a-f:.]+$`)
	portNumber   = regexp.MustCompile(`^(\*|[1-9]\d{0,4})$`)
	schemesOf    = map[string][]string{"*": {"http", "https"}, "http": {"http"}, "https": {"https"}, "file": {"file"}}
	usualPorts   = map[string]string{"http": "80", "https": "443"}
)

func parsePattern(text string) (pattern, error) {
	if strings.EqualFold(text, "<all_urls>") {
		return pattern{port: "*", path: "*"}, nil
	}
	parts := patternParts.FindStringSubmatch(text)
	if parts == nil || schemesOf[strings.ToLower(parts[1])] == nil {
		return pattern{}, phrase.Errorf("it must start with https://, http://, *:// or file://")
	}
	p := pattern{schemes: schemesOf[strings.ToLower(parts[1])], port: cmp.Or(parts[3], "*"), path: parts[4]}
	if p.path == "" || p.path == "/" {
		p.path = "*"
	}
	host, subdomains := strings.CutPrefix(parts[2], "*.")
	if host != "*" {
		p.host, p.subdomains = spellHost(strings.Trim(host, "[]")), subdomains
	}
	switch {
	case strings.Contains(p.host, "*"):
		return p, phrase.Errorf("in a host, * must come first and be followed by a dot")
	case host != "*" && p.schemes[0] != "file" && !hostName.MatchString(p.host):
		return p, phrase.Errorf("its host is not a name or an address")
	case !portNumber.MatchString(p.port):
		return p, phrase.Errorf("its port must be a number or *")
	case strings.ContainsAny(p.path, "# \t\n") || strings.Contains(p.path, "://"):
		return p, phrase.Errorf("its path holds a space, a # or a second address")
	}
	return p, nil
}

// spellHost gives the name that a browser would connect to.
func spellHost(host string) string {
	ascii, _ := idna.ToASCII(strings.ToLower(host))
	return strings.TrimSuffix(ascii, ".")
}

// matches ignores the case of a path and its escapes, since many servers do.
func (p pattern) matches(address *url.URL) bool {
	host := spellHost(address.Hostname())
	if p.schemes != nil && !slices.Contains(p.schemes, address.Scheme) ||
		p.host != "" && host != p.host && (!p.subdomains || !strings.HasSuffix(host, "."+p.host)) ||
		p.port != "*" && p.port != cmp.Or(address.Port(), usualPorts[address.Scheme]) {
		return false
	}
	wanted, path := p.path, cmp.Or(address.Path, "/")
	if unescaped, err := url.PathUnescape(wanted); err == nil {
		wanted = unescaped
	}
	// In a path, "?" starts the query and is no wildcard.
	literal := func(text string) string { return strings.ReplaceAll(text, "?", "\x00") }
	return wanted == path+"/*" || glob(literal(wanted), literal(path)) || glob(literal(wanted), literal(path+"?"+address.RawQuery))
}

// matching gives the first of some checked patterns that matches, or "".
func matching(patterns []string, address *url.URL) string {
	for _, text := range patterns {
		if p, _ := parsePattern(text); p.matches(address) {
			return text
		}
	}
	return ""
}

// glob matches in any letter case. "*" stands for any text, slashes included, and "?" for one character.
func glob(pattern, text string) bool {
	wanted, have := []rune(strings.ToLower(pattern)), []rune(strings.ToLower(text))
	w, h, star, resume := 0, 0, -1, 0
	for h < len(have) {
		switch {
		case w < len(wanted) && wanted[w] == '*':
			star, resume = w, h
			w++
		case w < len(wanted) && (wanted[w] == '?' || wanted[w] == have[h]):
			w, h = w+1, h+1
		case star >= 0:
			resume++
			w, h = star+1, resume
		default:
			return false
		}
	}
	return strings.Trim(string(wanted[w:]), "*") == ""
}

// Pattern is a match pattern, for a site pack.
type Pattern struct{ pattern }

// ParsePattern says what is wrong with a text that is none.
func ParsePattern(text string) (Pattern, error) {
	p, err := parsePattern(text)
	return Pattern{p}, err
}

// Matches reports whether it holds for an address.
func (p Pattern) Matches(address *url.URL) bool { return p.matches(address) }

// PathOn gives its path, if it can match on the site of an address.
func (p Pattern) PathOn(address *url.URL) (path string, can bool) {
	path, p.path = p.path, "*"
	return path, p.matches(address)
}

// Sites gives the patterns, in a browser's spelling, of the whole sites that it can match on.
func (p Pattern) Sites() (sites []string) {
	if p.schemes == nil {
		return []string{"<all_urls>"}
	}
	host := cmp.Or(p.host, "*")
	if p.subdomains {
		host = "*." + host
	} else if strings.Contains(host, ":") {
		host = "[" + host + "]"
	}
	if p.port != "*" {
		host += ":" + p.port
	}
	for _, scheme := range p.schemes {
		if scheme == "file" {
			host = ""
		}
		sites = append(sites, scheme+"://"+host+"/*")
	}
	return sites
}
