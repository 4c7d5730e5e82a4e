package view

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	mostNameBytes = 64
	// Past this many, the names that a model has no way to remember are forgotten.
	mostNames = 2000
)

var (
	illegalInName = regexp.MustCompile(`[^A-Za-z0-9_-]+`)
	pagePrefix    = regexp.MustCompile(`^page(\d+)_(.+)`)
)

// Names holds what each tool's name has meant in a conversation, so that none comes to mean something else.
// It is stored as JSON, and its zero value is ready for use.
type Names struct {
	Places []place `json:"places,omitempty"`
	// Numbered counts the places that there have ever been.
	Numbered int                `json:"numbered,omitempty"`
	Given    map[string]meaning `json:"given,omitempty"`
}

// place is a page, and those that follow it in its tab and origin.
type place struct {
	Number int    `json:"number"`
	Key    string `json:"key"`
	Tab    int    `json:"tab"`
	Origin string `json:"origin"`
	Top    bool   `json:"top"`
	// Bare means that its tools go without the page's number, where their names are free.
	Bare bool `json:"bare,omitempty"`
}

type meaning struct {
	Place int `json:"place"`
	// Capability is empty for the read tool.
	Capability string `json:"capability,omitempty"`
}

func (p place) suits(page Page) bool {
	return p.Tab == page.Tab && p.Origin == page.Origin && p.Top == page.Top
}

func (p place) pageIn(pages []Page) int {
	return slices.IndexFunc(pages, func(page Page) bool { return page.Key == p.Key })
}

func only[T any](all []T, fits func(T) bool) int {
	first := slices.IndexFunc(all, fits)
	if first >= 0 && slices.ContainsFunc(all[first+1:], fits) {
		return -1
	}
	return first
}

func (n *Names) indexOf(page Page) int {
	return slices.IndexFunc(n.Places, func(p place) bool { return p.Key == page.Key })
}

// number gives each page the number of its place. A new page takes the place of one that is gone only if there
// is no doubt which it follows.
func (n *Names) number(pages []Page) {
	fresh := slices.DeleteFunc(slices.Clone(pages), func(page Page) bool { return n.indexOf(page) >= 0 })
	for _, page := range fresh {
		left := only(n.Places, func(p place) bool { return p.suits(page) && p.pageIn(pages) < 0 })
		if left >= 0 && only(fresh, n.Places[left].suits) >= 0 {
			n.Places[left].Key = page.Key
		}
	}
	for i, page := range pages {
		if n.indexOf(page) < 0 {
			n.Numbered++
			bare := i == 0 && n.mayGoBare(page, pages)
			n.Places = append(n.Places, place{n.Numbered, page.Key, page.Tab, page.Origin, page.Top, bare})
		}
		pages[i].number = n.Places[n.indexOf(page)].Number
	}
}

// mayGoBare is false beside a bare page, and in a tab that began as another's second.
func (n *Names) mayGoBare(page Page, pages []Page) bool {
	first := slices.IndexFunc(n.Places, func(p place) bool { return p.Tab == page.Tab })
	return (first < 0 || n.Places[first].Bare) && !slices.ContainsFunc(n.Places, func(p place) bool { return p.Bare && p.pageIn(pages) >= 0 })
}

// namer gives the names of a page's tools, as they were given before or else new.
func (n *Names) namer(page Page) func(Tool) string {
	where, known := n.Places[n.indexOf(page)], map[string]string{}
	for name, meant := range n.Given {
		if meant.Place == where.Number {
			known[meant.Capability] = name
		}
	}
	return func(tool Tool) string {
		if known[tool.Capability] == "" {
			wanted := tool.Name
			if other, taken := n.Given[legalName(wanted)]; !where.Bare || taken && other.Place != where.Number {
				wanted = fmt.Sprintf("page%d_%s", where.Number, wanted)
			}
			known[tool.Capability] = n.give(wanted, meaning{where.Number, tool.Capability})
		}
		return known[tool.Capability]
	}
}

// legalName makes a name that every provider accepts.
func legalName(wanted string) string {
	name := illegalInName.ReplaceAllString(wanted, "_")
	if strings.IndexAny(name, "0123456789-") == 0 {
		name = "_" + name
	}
	return name[:min(len(name), mostNameBytes)]
}

func (n *Names) give(wanted string, meant meaning) string {
	base := legalName(wanted)
	name := base
	for count := 2; n.Given[name] != (meaning{}); count++ {
		suffix := fmt.Sprint("_", count)
		name = base[:min(len(base), mostNameBytes-len(suffix))] + suffix
	}
	if n.Given == nil {
		n.Given = map[string]meaning{}
	}
	n.Given[name] = meant
	return name
}

// Find says where the call of a name that is not on offer goes. The tool has no page if its own is gone, or if
// it cannot be told which page is meant.
func (n *Names) Find(name string, pages []Page) (tool Tool, origin string) {
	meant := n.meaningOf(name, pages)
	if tool.Capability = meant.Capability; tool.Capability == "" {
		tool.Capability = ReadTool
	}
	for _, where := range n.Places {
		if where.Number != meant.Place {
			continue
		}
		if origin = where.Origin; where.pageIn(pages) >= 0 {
			tool.Page = where.Key
		}
	}
	return tool, origin
}

func (n *Names) meaningOf(name string, pages []Page) meaning {
	if meant, known := n.Given[name]; known {
		return meant
	}
	meant := meaning{Capability: fmt.Sprintf("%.200s", name)}
	if match := pagePrefix.FindStringSubmatch(meant.Capability); match != nil {
		meant.Place, _ = strconv.Atoi(match[1])
		meant.Capability = match[2]
		return meant
	}
	// A model may spell an id as the page does, or with its row.
	folded, _, _ := strings.Cut(strings.ReplaceAll(name, ":", "@"), "@")
	for _, spelling := range []string{name, folded} {
		if like, known := n.Given[legalName(spelling)]; known {
			meant.Place = like.Place
			return meant
		}
	}
	if bare := only(n.Places, func(p place) bool { return p.Bare && p.pageIn(pages) >= 0 }); bare >= 0 {
		meant.Place = n.Places[bare].Number
	}
	return meant
}

// Keep makes a name that was never offered, and has run, mean from now on what it meant then.
func (n *Names) Keep(name string, pages []Page) {
	meant := n.meaningOf(name, pages)
	if legalName(name) == name && !slices.Contains(slices.Collect(maps.Values(n.Given)), meant) {
		n.give(name, meant)
	}
}

// Trim keeps the names from growing with a page that is always declaring new actions. It spares those that were called.
func (n *Names) Trim(wasCalled func(name string) bool) {
	if len(n.Given)+len(n.Places) <= mostNames {
		return
	}
	maps.DeleteFunc(n.Given, func(name string, _ meaning) bool { return !wasCalled(name) })
	kept := map[int]bool{}
	for _, meant := range n.Given {
		kept[meant.Place] = true
	}
	n.Places = slices.DeleteFunc(n.Places, func(p place) bool { return !kept[p.Number] })
}
