package planner

import (
	"context"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

// isWholeForm holds for an action that fills in a form and sends it at once.
func (a *action) isWholeForm() bool {
	return a.Effect == protocol.Write && a.Rows == "" && len(a.parameters()) > 0 && !a.isControl()
}

var changeQuestion = question{
	`Say whether the request asks only to "see" something, or to "change" something by adding or editing.`,
	[]string{
		"Request: Bring up Ana's contact card", `"see"`,
		"Request: Give Ana the phone number 555 0100", `"change"`,
		"Request: Go to the form for a new folder", `"see"`,
		"Request: 新建一个叫工作的文件夹", `"change"`,
		"Request: Find the mail about the lease and show it", `"see"`,
	},
}

// sendForm gives the command's values to a form that the last step has only led to, and reports whether there were any.
func (j *job) sendForm(ctx context.Context, forms actions) (sent bool, err error) {
	if len(forms) == 0 || j.last().Effect != protocol.Read {
		return false, nil
	} else if wanted, err := j.pick(ctx, changeQuestion, "Request: "+j.command, "see", "change"); wanted != "change" {
		return false, err
	}
	form := forms[0]
	if len(forms) > 1 {
		chosen, err := j.choose(ctx, j.command, j.actions(), forms.has, nothing)
		if form = chosen.action; form == nil {
			return false, err
		}
	}
	values, err := j.fillFromDetails(ctx, form.Description, form.parameters())
	var kept jsontext.Builder
	for name, value := range protocol.Object(values).All() {
		if j.isNewValue(jsontext.String(value)) {
			kept.Set(name, value)
			sent = true
		}
	}
	if !sent || err != nil {
		return false, err
	}
	j.noteValues(kept.JSON())
	return true, j.call(ctx, form, kept.JSON())
}
