// Package policy is what an administrator allows. It has up to three sources: the machine's file, the browser's
// managed storage and a command's --policy. Each is asked in turn and any can refuse, so the stricter wins.
//
// Read checks one file, Load gives the policy as a command can know it, and a Watcher follows it in a host.
package policy

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/transport/network"
)

// The codes of the problems: a rule refused, the policy cannot be used, and managed storage has not answered.
const (
	Refused = "policy_refused"
	Invalid = "policy_invalid"
	Pending = "policy_pending"
)

// Source is a document and where it came from.
type Source struct {
	// Name is a file's path, or words for managed storage.
	Name string
	Document
	// folder is where the files of its packs are.
	folder string
	// isUsers marks --policy, which can only restrict.
	isUsers bool
}

// Policy is every source at one moment. Its zero value allows everything.
type Policy struct {
	Sources []Source
	// broken stops everything.
	broken error
}

// Rule names a key of one source.
type Rule struct{ Key, Source string }

func (r Rule) String() string { return r.Key + " in " + r.Source }

// Refusal is a problem that names the rule and its source.
type Refusal struct {
	Rule
	problem error
}

// Refuse makes a refusal from the start of a sentence.
func (r Rule) Refuse(format string, args ...any) error {
	return &Refusal{r, problem.New(Refused, "Ask your administrator if you need it.",
		"%v, by the policy rule %s in %v.", phrase.Errorf(format, args...), r.Key, errors.New(r.Source))}
}

func (r *Refusal) Error() string { return r.problem.Error() }

func (r *Refusal) Unwrap() error { return r.problem }

// Stopped gives the reason why nothing at all may run, or nil.
func (p Policy) Stopped() error {
	if index := slices.IndexFunc(p.Sources, func(s Source) bool { return s.Disabled }); index >= 0 {
		return Rule{"disabled", p.Sources[index].Name}.Refuse("Plingside is turned off")
	}
	return p.broken
}

// Feature is something that a policy can switch off. Its value is the key.
type Feature string

// The features.
const (
	UserKeys  Feature = "allowUserKeys"
	MCP       Feature = "allowMcp"
	Recipes   Feature = "allowRecipes"
	Inspector Feature = "allowInspector"
	Attach    Feature = "allowAttach"
	UserPacks Feature = "allowUserPacks"
)

// Features lists them all.
var Features = []Feature{UserKeys, MCP, Recipes, Inspector, Attach, UserPacks}

var featureIsOff = map[Feature]error{
	UserKeys: phrase.Errorf("Your own keys are off"), MCP: phrase.Errorf("MCP is off"), Recipes: phrase.Errorf("Recipes are off"),
	Inspector: phrase.Errorf("The inspector is off"), Attach: phrase.Errorf("Connecting to unmodified upstream pages is off"),
	UserPacks: phrase.Errorf("Your own site packs are off"),
}

// Allows gives the reason why a feature is off, or nil.
func (p Policy) Allows(feature Feature) error {
	if err := p.Stopped(); err != nil {
		return err
	}
	granted := false
	// A person's own pack could give a redacted field another name.
	needsGrant := slices.IndexFunc(p.Sources, func(s Source) bool {
		return feature == Attach || feature == UserPacks && len(s.RedactFields) > 0
	})
	for _, s := range p.Sources {
		allowed := map[Feature]*bool{UserKeys: s.AllowUserKeys, MCP: s.AllowMCP, Recipes: s.AllowRecipes, Inspector: s.AllowInspector, Attach: s.AllowAttach,
			UserPacks: s.AllowUserPacks}[feature]
		if allowed != nil && !*allowed {
			return Rule{string(feature), s.Name}.Refuse("%v", featureIsOff[feature])
		}
		granted = granted || allowed != nil && p.mayGrant(s)
	}
	if needsGrant >= 0 && !granted {
		return Rule{string(feature), p.Sources[needsGrant].Name}.Refuse("%v unless it is allowed", featureIsOff[feature])
	}
	return nil
}

// mayGrant is false for --policy beside an administrator's, where only its restrictions count.
func (p Policy) mayGrant(s Source) bool { return !s.isUsers || len(p.Sources) == 1 }

// least gives the lowest of a limit among the sources, and a rule with no key if none sets it.
func (p Policy) least(key string, limitOf func(Source) *int) (limit int, rule Rule) {
	for _, s := range p.Sources {
		if set := limitOf(s); set != nil && (rule.Key == "" || *set < limit) {
			limit, rule = *set, Rule{key, s.Name}
		}
	}
	return limit, rule
}

// TokenBudget gives the tokens of a day. The rule has no key if there is no budget.
func (p Policy) TokenBudget() (int, Rule) {
	return p.least("dailyTokenBudget", func(s Source) *int { return s.DailyTokenBudget })
}

// HistoryDays gives how long an administrator keeps conversations, or 0 for ever. A flag of one command deletes nothing.
func (p Policy) HistoryDays() int {
	days, _ := p.least("historyDays", func(s Source) *int {
		if s.isUsers {
			return nil
		}
		return s.HistoryDays
	})
	return days
}

// Client gives the HTTP client for models and the audit log. The first source that names a proxy or a CA decides it.
func (p Policy) Client() (*http.Client, error) {
	var route network.Route
	for _, s := range slices.Backward(p.Sources) {
		if s.Proxy != "" && p.mayGrant(s) {
			route.Proxy = s.Proxy
		}
		if s.CAFile != "" && p.mayGrant(s) {
			route.CAFile = s.CAFile
		}
	}
	client, err := route.Client()
	if err != nil {
		return nil, invalid("The policy's caFile cannot be used: %v.", err)
	}
	return client, nil
}

// Destination is where the audit log goes.
type Destination struct {
	Endpoint string
	Header   http.Header
}

// AuditDestinations gives one for each source that names one.
func (p Policy) AuditDestinations() (destinations []Destination) {
	for _, s := range p.Sources {
		if s.AuditEndpoint == "" || !p.mayGrant(s) {
			continue
		}
		header := http.Header{}
		for _, line := range s.AuditHeaders {
			name, value, _ := strings.Cut(line, ":")
			header.Add(name, strings.TrimSpace(value))
		}
		destinations = append(destinations, Destination{s.AuditEndpoint, header})
	}
	return destinations
}
