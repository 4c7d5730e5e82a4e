package guided

import (
	"context"
	"slices"
	"strings"

	"plingside/host/internal/chat"
	"plingside/host/internal/jsontext"
	"plingside/host/internal/model/grammar"
)

// supplement queues a call that the request has words for and the plan left out, as a small model's plans do.
// Values and switches come before buttons, which may send the form.
func (t *turn) supplement(ctx context.Context, orButtons bool) (queued bool, err error) {
	left := t.leftOf(t.request + " " + t.English)
	for _, a := range t.actions {
		if a.Own || a.button && !a.flips || slices.Contains(t.Tried, a.Name) || !t.callsFor(a, left) {
			continue
		}
		t.Tried = append(t.Tried, a.Name)
		calls, err := t.callsTo(ctx, a)
		if err != nil {
			return false, err
		}
		if accepted := t.accept(calls); len(accepted) > 0 {
			t.Pending = append(accepted, t.Pending...)
			return true, nil
		}
	}
	return orButtons && (t.anotherRow() || t.press(left)), nil
}

func (t *turn) callsFor(a action, left []string) bool {
	switch {
	case a.field && a.inputs[0].date:
		return len(datesIn(t.request, t.Digest.Today)) > 0 && !slices.ContainsFunc(t.steps, func(done step) bool { return datePattern.MatchString(done.Arguments) })
	case a.field:
		return share(left, a.key) || slices.ContainsFunc(t.optionsSaid(a.inputs[0]), func(option string) bool { return share(left, senses(option)) })
	case a.ReadOnly && a.Rows != "":
		// It may lead to the action that is wanted, unless that is there already.
		leads := share(left, a.about) || len(left) > 0 && len(t.Touched)+len(t.Pending) == 0 && slices.Contains(a.key, "open")
		return share(left, a.key) || leads && !t.Wrote && !slices.ContainsFunc(t.actions, func(other action) bool {
			return !other.ReadOnly && share(left, other.key)
		})
	}
	return share(left, a.key) || !a.ReadOnly && !t.Wrote && slices.ContainsFunc(t.asked(t.request), func(word string) bool {
		return slices.Contains(a.key, loosely[word]) && !slices.Contains(t.Verbs, word) && !slices.Contains(t.Given, word)
	})
}

// callsTo asks the model only for the arguments that the request does not spell out.
func (t *turn) callsTo(ctx context.Context, a action) ([]grammar.Call, error) {
	var arguments jsontext.Builder
	switch {
	case a.button, a.field && a.inputs[0].date:
	case a.field && len(t.optionsSaid(a.inputs[0])) == 1:
		arguments.Set(a.inputs[0].name, t.optionsSaid(a.inputs[0])[0])
	default:
		return t.choose(ctx, t.offered(), []chat.Tool{a.Tool})
	}
	return []grammar.Call{{Name: a.Name, Arguments: arguments.JSON()}}, nil
}

// anotherRow does to "the parcel" what was done to "the dentist" in "Complete the dentist and the parcel".
func (t *turn) anotherRow() bool {
	clause := t.untouchedClause()
	if clause == "" || len(t.steps) == 0 {
		return false
	}
	a, _ := t.action(t.steps[len(t.steps)-1].Name)
	if a.Rows == "" || a.ReadOnly || len(a.inputs) > 0 {
		return false
	}
	// A clause with a verb of its own is another request.
	if first := t.asked(clause)[0]; (firmly[first] != "" || loosely[first] != "") && !slices.Contains(a.key, first) {
		return false
	}
	t.Pending = append(t.Pending, t.account(a, jsontext.Of(map[string]string{"record": strings.TrimSpace(clause)})))
	return true
}

// untouchedClause gives a part of a request of several that has gone into no call.
func (t *turn) untouchedClause() string {
	clauses := clauseBreak.Split(t.request, -1)
	for _, clause := range clauses {
		if len(clauses) > 1 && len(t.leftOf(clause)) > 0 && !share(without(t.asked(clause), t.generic, neutral), t.Given) &&
			!datePattern.MatchString(clause) && !share(t.asked(clause), t.Pressed) {
			return clause
		}
	}
	return ""
}

// press queues the button that the request names, that confirms the field just filled, or that leads on to the goal.
func (t *turn) press(left []string) bool {
	var last action
	if len(t.steps) > 0 {
		last, _ = t.action(t.steps[len(t.steps)-1].Name)
	}
	goals := []string{"submit", stem("continue")}
	for _, line := range t.Digest.Lines {
		if title, is := strings.CutPrefix(line, "page: "); is {
			goals = append(goals, senses(title)...)
		}
	}
	for _, wanted := range []func(a action) bool{
		func(a action) bool {
			return last.field && !slices.Contains(t.Before, a.Name) && slices.Contains(a.key, "submit") && share(last.key, a.key)
		},
		func(a action) bool { return !a.forward && len(a.key) > 0 && len(without(a.key, left)) == 0 },
		func(a action) bool { return a.forward && (share(left, a.about) || share(left, goals)) },
	} {
		for _, a := range t.actions {
			if !a.button || a.flips || slices.Contains(t.Tried, a.Name) || !wanted(a) {
				continue
			}
			if a.forward {
				// Its description names what the next page holds, which is still to be done.
				a.about = append(without(a.key, goals), stem("continue"))
				t.Forwarded = true
			}
			t.Pending = append(t.Pending, t.account(a, jsontext.Of(struct{}{})))
			return true
		}
	}
	return false
}

// unmet reports whether the request asks for more than the calls have done.
func (t *turn) unmet() bool {
	if t.untouchedClause() != "" {
		return true
	}
	// Reading and filling in are only a way towards what the request's verb asks for.
	asked := without(t.asked(t.request), neutral)
	return !t.Acted && len(asked) > 0 && slices.Contains(t.leftOf(t.request), asked[0])
}
