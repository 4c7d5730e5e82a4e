package planner

import (
	"context"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/words"
	"plingside/protocol"
)

// isWholeForm holds for an action that fills in a form and sends it at once.
func (a *action) isWholeForm() bool {
	return a.Effect == protocol.Write && a.Rows == "" && len(a.parameters()) > 0 && !a.isControl()
}

var changeQuestion = question{
	`Say whether the request gives a new value to be saved ("save"), or only asks to open or show something ("open").`,
	[]string{
		"Request: Bring up Ana's contact card", `"open"`,
		"Request: Give Ana the phone number 555 0100", `"save"`,
		"Request: Open the lease", `"open"`,
		"Request: Go to the form for a new folder", `"open"`,
		"Request: 新建一个叫工作的文件夹", `"save"`,
		"Request: Edit the draft", `"open"`,
	},
}

// sendForm gives the command's values to a form that the last step has only led to, and reports whether there were any.
func (j *job) sendForm(ctx context.Context, forms actions) (sent bool, err error) {
	if len(forms) == 0 || j.last().Effect != protocol.Read {
		return false, nil
	} else if wanted, err := j.pick(ctx, changeQuestion, "Request: "+j.command, "open", "save"); wanted != "save" {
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
	// The words that asked for the way here are no value.
	spent := strings.Join([]string{append(words.Of(j.command), "")[0], j.last().Capability, j.last().Description, j.rowName}, " ")
	var kept jsontext.Builder
	for name, value := range protocol.Object(values).All() {
		if text := jsontext.String(value); j.isNewValue(text) && !words.Within(text, spent) {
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
