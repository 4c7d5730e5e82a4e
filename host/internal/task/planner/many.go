package planner

import (
	"context"
	"encoding/json"
	"slices"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/selection"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

// where puts a choice of rows as conditions. Several kinds of one field are alternatives.
func (c rowChoice) where() []protocol.Condition {
	where := []protocol.Condition{}
	for i, k := range c.kinds {
		var values []json.RawMessage
		for _, other := range c.kinds {
			if other.field == k.field {
				values = append(values, other.json())
			}
		}
		if slices.IndexFunc(c.kinds, func(other kind) bool { return other.field == k.field }) < i {
			continue
		}
		if len(values) == 1 {
			where = append(where, protocol.Condition{Field: k.field, Op: protocol.OpEq, Value: values[0]})
		} else {
			where = append(where, protocol.Condition{Field: k.field, Op: protocol.OpIn, Value: jsontext.Of(values)})
		}
	}
	return append(where, c.limits...)
}

func (k kind) json() json.RawMessage {
	if isBoolean(json.RawMessage(k.value)) {
		return json.RawMessage(k.value)
	}
	return jsontext.Of(k.value)
}

// meets leaves a row out if a limit cannot be read.
func (r row) meets(c rowChoice) bool {
	checked, err := selection.Check(protocol.Selection{Where: c.limits})
	return r.isOfKinds(c.kinds) && err == nil && selection.Holds(r.PageRecord, checked.Where)
}

// isCovered reports whether the host's own tools reach every row of a page's list.
func (t *Task) isCovered(page view.Page) bool { return t.searchOf(page.Key) == nil }

func (t *Task) ownTool(page string, isAct bool) *action {
	for _, tool := range t.Desk.Scene().Tools {
		if tool.Page == page && tool.Own && !tool.IsPoint() && tool.IsAct() == isAct {
			return &action{Tool: tool}
		}
	}
	return nil
}

// workOnAll runs an action as bulk work, and reports whether it did. A write on a short list goes row by row instead,
// since it may open a dialog, which only that way can go on into.
func (j *job) workOnAll(ctx context.Context, a *action, arguments json.RawMessage, chosen rowChoice) (bool, error) {
	page, tool := j.page(a.Rows), j.ownTool(a.Rows, true)
	if chosen.word != every || a.ReadOnly || tool == nil || !j.isCovered(page) {
		return false, nil
	}
	field, err := j.switchedBy(ctx, a)
	if err != nil || field == "" && chosen.limits == nil && j.isWhole(page) && a.Effect != protocol.Destructive {
		return false, err
	}
	if field != "" {
		// The model must name a state, which checks its choice of rows.
		wanted, err := j.wanted(ctx, j.command, field, true)
		if err != nil {
			return false, err
		} else if slices.Contains(chosen.kinds, kind{field, wanted}) {
			j.report.add(unclearRows)
			return true, nil
		}
		if other := (kind{field, opposites[wanted]}); !slices.Contains(chosen.kinds, other) {
			chosen.kinds = append(chosen.kinds, other)
		}
	}
	request := protocol.BulkRequest{Capability: a.Name, Where: chosen.where()}
	if !jsontext.IsEmpty(arguments) {
		request.Input = protocol.Object(arguments)
	}
	if err := j.call(ctx, tool, jsontext.Of(request)); err != nil {
		return true, err
	}
	if j.report.worked = j.Desk.Scene().Worked; len(j.report.worked) == 0 && !j.hasFailed() {
		j.report.add(noneMatch)
	}
	return true, nil
}
