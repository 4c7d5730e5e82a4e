package planner

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/words"
	"plingside/protocol"
)

// job is the work on one command.
type job struct {
	*Task
	// details is the command with all that follows it in the request.
	command, details string
	tookDetails      bool
	wants            string
	// seen holds the actions that have been on offer, so that those of a dialog or a next page stand out.
	seen actions
	// row is the one that is being worked on, and values are those that have been used for it.
	row, rowName string
	values       []string
	// picked holds the command's rows, if they were chosen ahead of its action.
	picked *rowChoice
	// byKind means that the model picked the rows by their kind, and the person named none.
	byKind bool
	// arguments are the action's, if they were needed to tell that it fits. isUnsure means that nothing else says so.
	arguments json.RawMessage
	isUnsure  bool
	// hasActed means that an action which does what is wanted has run.
	hasActed bool
}

// carryOut does the command, and then whatever the dialog or page that it opens still needs.
func (j *job) carryOut(ctx context.Context) error {
	j.seen = j.actions()
	choice, fits, err := j.chooseForCommand(ctx, j.command, j.seen)
	if err != nil {
		return err
	}
	chosen := choice.action
	j.wants = choice.wants
	if form := formIn(j.seen); form != nil && (!fits || form.has(chosen)) {
		if filled, err := j.fillIn(ctx, form); err != nil || j.hasFailed() {
			return err
		} else if filled && choice.isExact() && chosen.isField() {
			return nil
		} else if filled {
			return j.goOn(ctx, form.buttons(), true)
		}
	}
	// A model takes a condition on the rows for another kind of work. The person is shown the action and its rows first.
	if !fits && choice.hasVerb() && !chosen.ReadOnly {
		picked, err := j.selectRows(ctx, j.command, j.page(chosen.Rows), "")
		if err != nil {
			return err
		} else if fits = picked.word == every; fits {
			j.picked = &picked
		}
	}
	if !fits && j.isTool(chosen) {
		if chosen, fits, err = j.reconsider(ctx, choice); err != nil {
			return err
		}
	}
	// A tool with no values has only its name to speak for it, so the person is asked.
	if !fits && chosen != nil && len(chosen.parameters()) == 0 && j.hasOnlyTools() && words.Within(chosen.Capability, j.wants) {
		fits, j.isUnsure = true, true
	}
	// An action that only opens a row is harmless to try, and what it opens may be the way.
	if !fits && (chosen == nil || !chosen.ReadOnly || chosen.Rows == "") {
		j.report.noWay(chosen)
		return nil
	}
	if err := j.run(ctx, chosen); err != nil {
		return err
	}
	if !fits && len(j.values) == 0 && !j.hasFailed() {
		j.report.noWay(nil)
	}
	return j.goFurther(ctx, chosen)
}

// run calls an action once, or once for each row that the command names.
func (j *job) run(ctx context.Context, chosen *action) (err error) {
	arguments := j.arguments
	if arguments == nil {
		arguments, err = j.fillFromDetails(ctx, chosen.Description, chosen.parameters())
	}
	if err != nil || j.isDone(chosen, arguments) {
		return err
	}
	arguments, isFound, err := j.findIDs(ctx, j.command, chosen, arguments)
	if err != nil || j.hasFailed() {
		return err
	}
	rows := []row{{}}
	if chosen.Rows != "" {
		if rows, err = j.targets(ctx, chosen, arguments); err != nil {
			return err
		}
	}
	doubts := Doubts{Unsure: j.isUnsure || isFound || j.mayMeanRow(chosen)}
	if j.byKind {
		doubts.Rows = len(rows)
	}
	for _, target := range rows {
		if err := j.reach(ctx, chosen.Rows, target); err != nil {
			return err
		}
		j.seen, j.row, j.rowName, j.values = j.actions(), target.ID, target.ID+" "+target.Label, nil
		j.noteValues(arguments)
		if err := j.callDoubting(ctx, chosen, withRow(arguments, chosen, j.row), doubts); err != nil || j.hasFailed() {
			return err
		}
		doubts, j.hasActed = Doubts{}, true
		if j.searches.has(chosen) {
			j.showSearch(chosen.Page)
		}
		if err := j.goOn(ctx, nil, false); err != nil || j.hasFailed() {
			return err
		}
	}
	return nil
}

// mayMeanRow holds where a command speaks of a row, and the chosen write takes a text and no row. A model that finds
// no action for that row makes a new one of the command's words.
func (j *job) mayMeanRow(a *action) bool {
	if a.Rows != "" || a.ReadOnly || len(a.parameters()) == 0 || formIn(j.seen).has(a) {
		return false
	}
	page, said := j.page(a.Page), words.Of(j.command)
	common := j.vocabulary(page) + " " + a.about()
	return slices.ContainsFunc(page.Records, func(record protocol.PageRecord) bool {
		own := words.Of(record.Label)
		shared := slices.DeleteFunc(slices.Clone(own), func(word string) bool { return !words.Has(said, word) })
		return 2*len(shared) > len(own) && mentionsRow(strings.Join(shared, " "), common, page)
	})
}

// noteValues knows a switch by its name, which is all that a request says of it.
func (j *job) noteValues(arguments json.RawMessage) {
	for name, value := range protocol.Object(arguments).All() {
		if text := string(value); text == "true" || text == "false" {
			j.values = append(j.values, name)
		} else {
			j.values = append(j.values, jsontext.String(value))
		}
	}
}

// fillFromDetails looks beyond the command where there are several values to find. One text would swallow it all.
func (j *job) fillFromDetails(ctx context.Context, description string, parameters []parameter) (json.RawMessage, error) {
	if len(parameters) < 2 {
		return j.fill(ctx, j.command, description, parameters)
	}
	if j.tookDetails = true; j.details != j.command && j.hasOnlyTools() {
		// An option that a later command names is that command's.
		parameters = narrowed(parameters, j.command)
	}
	return j.fill(ctx, j.details, description, parameters)
}

// isDone reports whether an earlier command made this call. One that changes none of its values only words it anew.
func (j *job) isDone(a *action, arguments json.RawMessage) bool {
	return a.Rows == "" && len(a.parameters()) > 0 && slices.ContainsFunc(j.Steps, func(step protocol.Step) bool {
		for name, value := range step.Input.All() {
			if now := jsontext.Get(arguments, name); now != nil && !jsontext.Equal(now, value) {
				return false
			}
		}
		return step.Capability == a.Capability && !jsontext.IsEmpty(step.Input)
	})
}
