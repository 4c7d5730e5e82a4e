package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/base/schema"
	"plingside/host/internal/gate"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

func decode(tool view.Tool, input json.RawMessage, into any) error {
	if err := schema.Check(tool.Schema, input); err != nil {
		return err
	}
	return json.Unmarshal(input, into)
}

// read runs the host's own tool.
func (a *Agent) read(ctx context.Context, tool view.Tool, input json.RawMessage) (result string, ok bool, err error) {
	page := a.pageOf(tool)
	step := protocol.Step{Status: protocol.StepDone, Tab: page.Tab, Intent: protocol.Intent{
		Origin: page.Origin, Capability: view.ReadTool, Description: "Read records", Effect: protocol.Read,
	}}
	var wanted protocol.RecordQuery
	var found gate.Found
	if err = decode(tool, input, &wanted); err == nil {
		step.Input = jsontext.From(input).Object()
		found, err = a.Pages.Read(ctx, page.Key, wanted)
	}
	if a.found = found.Table(page.Key, wanted); err == nil {
		a.records.note(page.Key, nil, found.Records)
		step.Table, result = new(a.found), view.Table(a.found)
	} else {
		if step.Status = protocol.StepFailed; errors.Is(err, context.Canceled) {
			step.Status, err = protocol.StepRefused, errStopped
		}
		step.Message, step.Phrase = phrase.Say(problem.Whole(err))
		a.found, result = protocol.Table{}, view.Step(step)
	}
	a.noteStep(step)
	return result, err == nil, a.Person.Show(&protocol.Entry{Kind: protocol.EntryStep, Step: &step})
}

// actOnRecords runs one capability on many records, as one step of the model's.
func (a *Agent) actOnRecords(ctx context.Context, own view.Tool, input json.RawMessage, made attempt) (result string, ok bool, err error) {
	var wanted protocol.BulkRequest
	if err := decode(own, input, &wanted); err != nil {
		step, err := a.showUnsent(a.pageOf(own).Origin, view.Tool{Capability: view.ActTool, Effect: protocol.Read}, err)
		a.repeats.note(made, gate.Result{Step: step})
		return view.Step(step), false, err
	}
	// The model knows a capability by the name of its tool.
	tool := view.Tool{Page: own.Page, Capability: wanted.Capability}
	if named := a.tools.Named(wanted.Capability); named != nil && named.Page == own.Page && !named.Own {
		tool = *named
	}
	values := a.tidy(tool, jsontext.Of(wanted.Input))
	call := gate.Call{Page: tool.Page, Capability: tool.Capability, Input: values, Guessed: a.guessed(tool, values)}
	if a.Model.Small {
		call.Rows = 1
	}
	worked, err := a.Bulk.Act(ctx, gate.Proposal{Call: call, Where: wanted.Where, IDs: wanted.IDs})
	if worked.Step.Status == "" {
		return "", false, cmp.Or(err, ctx.Err())
	}
	a.worked = worked.Rows
	a.records.note(tool.Page, nil, worked.Batch.Records)
	a.repeats.note(made, gate.Result{Step: worked.Step})
	a.noteStep(worked.Step)
	return view.Bulk(worked.Step, worked.Batch, worked.Rows, worked.Halt), worked.Step.Status == protocol.StepDone, err
}
