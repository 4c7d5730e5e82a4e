package recipe

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"plingside/protocol"
)

const (
	addressFact = "address"
	regionFact  = "region "
	stateFact   = "state "
)

// scene is what a page declares about what is open on it: its address, its regions and its state.
type scene map[string]string

func sceneOf(held protocol.PageContext) scene {
	facts := scene{}
	if page := held.Page; page != nil {
		facts[addressFact] = page.Path + " " + string(page.Query) + " " + page.Hash
	}
	for _, region := range held.Regions {
		if region.Active {
			facts[regionFact+region.ID] = region.Label
		}
	}
	for key, value := range held.State.All() {
		facts[stateFact+key] = string(value)
	}
	return facts
}

// since lists the facts that are new or different.
func (s scene) since(earlier scene) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s)), func(fact string) bool {
		was, held := earlier[fact]
		return held && was == s[fact]
	})
}

// names reports whether a fact holds a row's id or label, as whole words.
func (s scene) names(fact string, row *protocol.RecordRef) bool {
	return row != nil && (hasWords(s[fact], row.ID) || hasWords(s[fact], row.Label))
}

func hasWords(text, words string) bool {
	found, _ := regexp.MatchString(`(?i)(^|[^\pL\pN])`+regexp.QuoteMeta(words)+`($|[^\pL\pN])`, text)
	return words != "" && found
}

// screen tells one screen of a site from another, whichever row it shows.
func (s scene) screen() string {
	regions := slices.DeleteFunc(slices.Sorted(maps.Keys(s)), func(fact string) bool { return !strings.HasPrefix(fact, regionFact) })
	return s[addressFact] + "\n" + strings.Join(regions, "\n")
}
