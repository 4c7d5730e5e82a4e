package planner

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/words"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

// A small model chooses well among this many.
const mostOffered = 20

// action is a tool that its page offers now.
type action struct {
	view.Tool
	// example is a request that the site says it serves.
	example string
	// isConfirmed means that the person is asked before it runs.
	isConfirmed bool
}

type actions []*action

func (t *Task) actions() (all actions) {
	scene := t.Desk.Scene()
	for _, page := range scene.Pages {
		declared := map[string]protocol.Capability{}
		for _, capability := range page.Snapshot.Capabilities {
			declared[capability.ID] = capability
		}
		for _, tool := range scene.Tools {
			if capability, isOffered := declared[tool.Capability]; isOffered && tool.Page == page.Key && !tool.Own {
				all = append(all, &action{tool, append(slices.Clip(capability.Examples), "")[0], capability.Effect == protocol.Destructive || capability.Approval == "always"})
			}
		}
	}
	return all
}

func (all actions) where(holds func(*action) bool) actions {
	return slices.DeleteFunc(slices.Clone(all), func(a *action) bool { return !holds(a) })
}

// has goes by the description too, since each page of a form may call its button "next".
func (all actions) has(a *action) bool {
	return a != nil && slices.ContainsFunc(all, func(other *action) bool { return other.Name == a.Name && other.Description == a.Description })
}

func (all actions) named(name string) *action {
	if i := slices.IndexFunc(all, func(a *action) bool { return a.Name == name }); i >= 0 {
		return all[i]
	}
	return nil
}

func (all actions) names() (names []string) {
	for _, a := range all {
		names = append(names, a.Name)
	}
	return names
}

// fitting keeps, in their order, the actions whose words are nearest to a request.
func (all actions) fitting(request string) actions {
	if len(all) <= mostOffered {
		return all
	}
	var texts []string
	for _, a := range all {
		texts = append(texts, a.about()+" "+a.example)
	}
	scores := map[*action]float64{}
	for i, score := range words.Scores(request, texts) {
		scores[all[i]] = score
	}
	best := slices.SortedStableFunc(slices.Values(all), func(a, b *action) int { return cmp.Compare(scores[b], scores[a]) })[:mostOffered]
	return all.where(func(a *action) bool { return slices.Contains(best, a) })
}

func (a *action) about() string { return a.Capability + " " + a.Description }

// parameter is one value that an action takes.
type parameter struct {
	name     string
	schema   json.RawMessage
	required bool
	// isExtra means that its action has a use without it, unlike a control without its one value.
	isExtra bool
	// label stands in for a name that says nothing.
	label string
}

func parametersOf(object json.RawMessage) (all []parameter) {
	var required []string
	jsontext.Read(jsontext.Get(object, "required"), &required)
	for name, schema := range protocol.Object(jsontext.Get(object, "properties")).All() {
		isRequired := slices.Contains(required, name)
		all = append(all, parameter{name: name, schema: schema, required: isRequired, isExtra: !isRequired})
	}
	return all
}

// parameters leaves out the row, which code finds.
func (a *action) parameters() []parameter {
	all := slices.DeleteFunc(parametersOf(a.Schema), func(p parameter) bool { return p.name == "record" && a.Rows != "" })
	for i, p := range all {
		if p.name == "text" || p.name == "value" {
			all[i].label, all[i].isExtra = firstSentence(a.Description), false
		} else if len(all) == 1 {
			all[i].isExtra = false
		}
	}
	return all
}

func (p parameter) options() (options []string) {
	var values []json.RawMessage
	jsontext.Read(jsontext.Get(p.schema, "enum"), &values)
	if items := jsontext.Get(p.schema, "items"); values == nil && items != nil {
		return parameter{schema: items}.options()
	}
	for _, value := range values {
		options = append(options, jsontext.String(value))
	}
	return options
}

// signature names what an action takes. A parameter that is its only one is better known by a few options.
func (a *action) signature() string {
	var names []string
	if a.Rows != "" {
		names = append(names, "item")
	}
	all := a.parameters()
	for _, p := range all {
		if options := p.options(); len(all) == 1 && len(options) > 0 && len(options) <= 4 {
			p.name = strings.Join(options, "|")
		}
		names = append(names, p.name)
	}
	return a.Name + "(" + view.Inert(strings.Join(names, ", "), mostLineRunes) + ")"
}

// withRow leaves out a row that is not known, so that the person is asked for it.
func withRow(arguments json.RawMessage, a *action, id string) json.RawMessage {
	if a.Rows == "" || id == "" {
		return arguments
	}
	return jsontext.From(arguments).Set("record", id).JSON()
}
