package agent

import (
	"encoding/json"
	"fmt"
	"slices"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/schema"
	"plingside/host/internal/gate"
	"plingside/host/internal/llm/chat"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

const (
	// Providers refuse more than 128.
	mostTools = 120
	// Of more than there is room for, this many are offered: models choose worse among more.
	mostChosen = 40
	// One search, or one change of the page, brings this many to the front.
	mostFound = 15
)

var findSchema = json.RawMessage(`{"type":"object","properties":{"query":{"type":"string","maxLength":200},"offset":{"type":"integer","minimum":0}}}`)

// offer decides which tools a request holds where not all fit. It changes only with the page or at the model's
// wish, because any change empties the provider's cache.
type offer struct {
	// request is what the tools should fit.
	request string
	// wanted holds the names of the pages' actions, the most wanted first.
	wanted []string
}

// follow ranks the actions that are new. The best of them come first, since a dialog's are likely to be needed next.
func (o *offer) follow(tools view.Tools) {
	o.wanted = slices.DeleteFunc(o.wanted, func(name string) bool { return tools.Named(name) == nil })
	fresh := slices.DeleteFunc(slices.Clone(tools), func(tool view.Tool) bool { return slices.Contains(o.wanted, tool.Name) })
	ranked, _ := fresh.Ranked(o.request)
	for _, tool := range ranked {
		o.wanted = append(o.wanted, tool.Name)
	}
	o.promote(ranked[:min(len(ranked), mostFound)])
}

func (o *offer) promote(tools view.Tools) {
	for _, tool := range slices.Backward(tools) {
		o.wanted = slices.Insert(slices.DeleteFunc(o.wanted, func(name string) bool { return name == tool.Name }), 0, tool.Name)
	}
}

// within gives the tools for a request, in the pages' order. They take at most half of a budget.
func (o *offer) within(tools view.Tools, budget int) []chat.Tool {
	fits := func(offered []chat.Tool) bool {
		return budget <= 0 || estimate(chat.Request{Tools: offered}) <= budget/2
	}
	all := tools.Offered()
	if len(all) <= mostTools && fits(all) {
		return all
	}
	o.follow(tools)
	taken := append(slices.DeleteFunc(slices.Clone(all), func(tool chat.Tool) bool { return !tool.Own }), findTool(tools, len(all)))
	own := len(taken)
	for _, name := range o.wanted {
		// The first is taken whatever its size, or an action with a large schema could never be offered.
		if more := append(slices.Clip(taken), tools.Named(name).Tool); len(taken) == own || len(taken) < own+mostChosen && fits(more) {
			taken = more
		}
	}
	offered := slices.DeleteFunc(slices.Clone(all), func(tool chat.Tool) bool {
		return !slices.ContainsFunc(taken, func(other chat.Tool) bool { return other.Name == tool.Name })
	})
	if len(offered) == len(all) {
		return all
	}
	return append(offered, findTool(tools, len(all)-len(offered)))
}

// findName gives way to a page's action of the same name.
func findName(tools view.Tools) string {
	name := view.FindTool
	for n := 2; tools.Named(name) != nil; n++ {
		name = fmt.Sprint(view.FindTool, "_", n)
	}
	return name
}

func findTool(tools view.Tools, leftOut int) chat.Tool {
	return chat.Tool{Name: findName(tools), Schema: findSchema, ReadOnly: true, Own: true, Description: fmt.Sprintf(
		"%d more actions have no tool yet. Search them by words in the page's language, or list them from an offset, to get their tools", leftOut)}
}

// find runs the tool that finds actions, which asks no page.
func (a *Agent) find(input json.RawMessage) (result string, ok bool, err error) {
	input = schema.Coerce(findSchema, input)
	call := attemptOf("", view.Tool{Capability: view.FindTool}, input)
	if objection := a.repeats.objection(call); objection != "" {
		return objection, false, nil
	}
	step := protocol.Step{Status: protocol.StepDone, Intent: protocol.Intent{
		Origin: a.pages[0].Origin, Capability: view.FindTool, Description: "Find actions", Effect: protocol.Read,
	}}
	var wanted protocol.RecordQuery
	if err = schema.Check(findSchema, input); err == nil {
		step.Input = jsontext.From(input).Object()
		err = json.Unmarshal(input, &wanted)
	}
	if err == nil {
		found, matching := a.tools.Ranked(wanted.Query)
		if wanted.Query != "" {
			found = found[:matching]
		}
		first := min(wanted.Offset, len(found))
		shown := found[first:min(first+mostFound, len(found))]
		a.offer.promote(shown)
		result = view.Actions(shown, first, len(found))
	} else {
		step.Status, step.Message = protocol.StepFailed, err.Error()
		result = view.Step(step)
	}
	a.repeats.note(call, gate.Result{Step: step})
	return result, err == nil, a.Person.Show(&protocol.Entry{Kind: protocol.EntryStep, Step: &step})
}
