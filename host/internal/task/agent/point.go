package agent

import (
	"context"
	"encoding/json"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/phrase"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

// point runs the host's tool that shows the person a control.
func (a *Agent) point(ctx context.Context, own view.Tool, input json.RawMessage) (result string, ok bool, err error) {
	page := a.pageOf(own)
	step := protocol.Step{Status: protocol.StepDone, Tab: page.Tab, Intent: protocol.Intent{
		Origin: page.Origin, Capability: view.PointTool, Description: "Show where", Effect: protocol.Read,
	}}
	var wanted protocol.BoundPoint
	if err = decode(own, input, &wanted); err == nil {
		// The model knows a capability by the name of its tool.
		if named := a.tools.Named(wanted.Capability); named != nil && named.Page == own.Page {
			wanted.Capability = named.Capability
		}
		step.Input = jsontext.From(input).Object()
		step.Message, err = a.Pages.Point(ctx, page.Key, wanted)
	}
	if result = "The control is pointed out on the page. It was not pressed."; err != nil {
		step.Status = protocol.StepFailed
		step.Message, step.Phrase = phrase.Say(err)
		result = view.Step(step)
	}
	return result, err == nil, a.Person.Show(&protocol.Entry{Kind: protocol.EntryStep, Step: &step})
}
