package recipe

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/gate"
	"plingside/protocol"
)

const mismatchCode = "recipe_mismatch"

var effectsMildestFirst = []protocol.Effect{protocol.Read, protocol.Write, protocol.Destructive}

// Pages is a task's pages, behind the gate.
type Pages interface {
	Pages() []protocol.Page
	AwaitPage(ctx context.Context, wanted func(protocol.Page) bool) bool
	Describe(ctx context.Context, page string, input protocol.DescribeInput) (protocol.Described, error)
	Search(ctx context.Context, page, query string, offset, limit int) (gate.Found, error)
	FetchFor(ctx context.Context, page, capability string, ids []string) ([]protocol.PageRecord, error)
	Check(ctx context.Context, call gate.Call) (protocol.Step, error)
	Visit(ctx context.Context, origin, address string) error
	Invoke(ctx context.Context, call gate.Call) (gate.Result, error)
	Foresee(ctx context.Context, intent protocol.Intent) error
}

// progress is how far a replay got. It is stored as JSON.
type progress struct {
	// Done counts the steps up to the last one that must not be repeated.
	Done int `json:"done"`
	// Unsure is such a step, counted from 1, that was sent and is not known to have gone as recorded.
	Unsure int `json:"unsure,omitempty"`
	// Added holds the id of the row that each step added.
	Added map[int]string `json:"added,omitempty"`
	// Way is missing from the progress that an earlier release stored.
	Way *wayBack `json:"way,omitempty"`
	// Typed means that the row has changed a field since its last write.
	Typed bool `json:"typed,omitempty"`
	// Halted means that the row ended a run.
	Halted bool `json:"halted,omitempty"`
}

// replay is one run of a recipe.
type replay struct {
	recipe protocol.Recipe
	pages  Pages
	values values
	progress
	// save stores the progress, before and after every step that must not be repeated.
	save func(progress) error
	// last is the latest step that went through the gate.
	last protocol.Step
	// leftOpen means that a write has opened something for the steps after it.
	leftOpen bool
	// sent means that the last step that took effect left the page.
	sent bool
	// fields counts those that were set since the last write, and skipped lists the steps that had nothing to do.
	fields  int
	skipped []int
	trail   trail
	// A replay that began after resumedAt steps keeps its way back, and the origins where it has yet to be checked.
	resumedAt int
	resumed   *wayBack
	unchecked map[string]bool
}

func mismatch(format string, args ...any) error {
	return problem.New(mismatchCode, "Put the page as it was when the recipe was saved, or save the recipe again.", format, args...)
}

// run stops at the first mismatch, and says where.
func (r *replay) run(ctx context.Context) error {
	if r.Done > 0 {
		if err := r.resume(ctx); err != nil {
			return err
		}
	}
	for index := r.Done; index < len(r.recipe.Steps); index++ {
		if err := r.step(ctx, index); err != nil {
			return r.at(index, err)
		}
	}
	r.progress = progress{Done: len(r.recipe.Steps)}
	return r.save(r.progress)
}

func (r *replay) at(index int, err error) error {
	return phrase.Errorf("Step %d of %d (%s): %w", index+1, len(r.recipe.Steps), r.recipe.Steps[index].Capability, err)
}

func (r *replay) step(ctx context.Context, index int) error {
	step := r.recipe.Steps[index]
	at, err := r.findPage(ctx, step)
	if err != nil {
		return err
	}
	if err := r.look(index, at.now); err != nil {
		return err
	}
	call, isFlipped, err := r.prepare(ctx, at, index)
	if isFlipped {
		r.skipped = append(r.skipped, index+1)
	}
	if isFlipped || err != nil {
		return err
	}
	if !isRepeatable(step) {
		r.Unsure = index + 1
		if err := r.save(r.progress); err != nil {
			return err
		}
	}
	result, err := r.pages.Invoke(ctx, call)
	r.last = result.Step
	// A step that comes with an error is true all the same.
	return cmp.Or(err, r.conclude(index, at.now, result, call.IsNeedless))
}

// look learns from the page what the step before did to it.
func (r *replay) look(index int, now scene) error {
	origin := r.recipe.Steps[index].Origin
	latest, pending := r.trail.latest[origin]
	delete(r.trail.latest, origin)
	if pending && !latest.wrote {
		if err := r.trail.checkOpened(latest, now); err != nil {
			return err
		}
	}
	if err := r.checkResumed(index, now); err != nil || index < r.resumedAt {
		return err
	}
	if r.trail.forget(origin, now); !latest.wrote {
		return nil
	}
	r.trail.afterWrite(latest, now)
	return r.saveWay()
}

func (r *replay) saveWay() error {
	r.Way = r.trail.wayBack(r.nextRow(r.Done) != nil)
	if last := r.recipe.Steps[r.Done-1]; setsControl(last) && last.Input == nil && !r.sent {
		r.Way.Flipped = r.Done
	}
	return r.save(r.progress)
}

// conclude judges a step that went through the gate, and stores how far the row has got.
func (r *replay) conclude(index int, before scene, result gate.Result, isNeedless bool) error {
	step, done, again := r.recipe.Steps[index], result.Step, index < r.resumedAt
	failure, wrote := verify(step, done), tookEffect(step, done)
	if done.Code == gate.CodeAlreadySo {
		r.skipped, r.Unsure, r.fields = append(r.skipped, index+1), 0, 0
		return r.save(r.progress)
	} else if isNeedless && (done.Status == protocol.StepDone || done.Status == protocol.StepUnchanged && !saysError(done)) {
		// With nothing to change, it need not change what it did when it was recorded.
		failure = nil
	}
	if again && wrote && !fillsField(step) && failure == nil {
		failure = mismatch("It took effect this time, where before it only led to the row.")
	}
	r.leftOpen = r.leftOpen || done.Status == protocol.StepOpened
	marked := r.Unsure > 0
	r.Unsure = 0
	if failure != nil {
		harmless := isRepeatable(step) || done.Status == protocol.StepOpened || again && done.Status == protocol.StepUnchanged
		if !result.WasRefused() && (wrote || !harmless) {
			r.Unsure = index + 1
		}
		return cmp.Or(r.save(r.progress), failure)
	}

	wrote, hadTyped := wrote && !again, r.Typed
	r.noteField(step, result, wrote)
	r.trail.add(footstep{number: index + 1, origin: step.Origin, before: before, wrote: wrote}, done)
	if row := addedRow(done, step.Expect); row != nil {
		if r.Added == nil {
			r.Added = map[int]string{}
		}
		r.Added[index+1] = row.ID
	}
	if wrote {
		r.Done, r.sent = index+1, done.Sent
		r.leftOpen = r.leftOpen && (r.trail.dialogs > 0 || !done.Sent && !caused(done, protocol.ChangeDialog))
		return r.saveWay()
	} else if marked || r.Typed != hadTyped {
		return r.save(r.progress)
	}
	return nil
}

// prepare finds a step's row, and checks that it is as it was recorded. flipped means that there is nothing to do.
func (r *replay) prepare(ctx context.Context, at place, index int) (call gate.Call, flipped bool, err error) {
	step := r.recipe.Steps[index]
	call = gate.Call{Page: at.key, Capability: step.Capability, Input: r.values.fill(step.Input)}
	if setsControl(step) && !at.keepsWordsApart {
		call.Input = mapLeaves(call.Input, "", onOneLine)
	}
	var record protocol.PageRecord
	if step.Record != nil {
		if record, err = r.findRecord(ctx, at, step); err != nil {
			return call, false, err
		}
		call.Input = jsontext.From(call.Input).Set("record", record.ID).JSON()
	}
	if step.Record != nil && index < r.resumedAt && cmp.Or(r.resumed.Rows[index+1], record.ID) != record.ID {
		return call, false, mismatch("%q is now another row than the one that was begun.", gate.Label(record))
	} else if isFlipped(step, record) {
		return call, true, nil
	}
	for field, wanted := range step.Before.All() {
		if found := jsontext.Get(record.Fields, field); step.Record != nil && !jsontext.Equal(found, wanted) {
			return call, false, mismatch("%q should have %s = %s before this step, and has %s.", gate.Label(record), field, wanted, jsontext.Of(found))
		}
	}
	call.IsNeedless = r.holdsAlready(step, record)
	return call, false, nil
}

func onOneLine(_ string, leaf json.RawMessage) json.RawMessage {
	if text := jsontext.String(leaf); strings.ContainsAny(text, "\r\n") {
		return jsontext.Of(strings.Join(strings.Fields(text), " "))
	}
	return leaf
}
