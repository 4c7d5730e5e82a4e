package recipe

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/gate"
	"plingside/protocol"
)

const (
	mismatchCode = "recipe_mismatch"
	mostMatches  = 100
)

var effectsMildestFirst = []protocol.Effect{protocol.Read, protocol.Write, protocol.Destructive}

// Pages is a task's pages, behind the gate.
type Pages interface {
	Pages() []protocol.Page
	AwaitPage(ctx context.Context, wanted func(protocol.Page) bool) bool
	Describe(ctx context.Context, page string, input protocol.DescribeInput) (protocol.Described, error)
	Search(ctx context.Context, page, query string, offset, limit int) (gate.Found, error)
	Fetch(ctx context.Context, page string, ids []string) ([]protocol.PageRecord, error)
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
	sent  bool
	trail trail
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
	page, now, err := r.findPage(ctx, step)
	if err != nil {
		return err
	}
	if err := r.look(index, now); err != nil {
		return err
	}
	call, err := r.prepare(ctx, page, index)
	if err != nil {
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
	return cmp.Or(err, r.conclude(index, now, result))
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
func (r *replay) conclude(index int, before scene, result gate.Result) error {
	step, done, again := r.recipe.Steps[index], result.Step, index < r.resumedAt
	failure, wrote := verify(step, done), tookEffect(step, done)
	if again && wrote && !fillsField(step) && failure == nil {
		failure = mismatch("It took effect this time, where before it only led to the row.")
	}
	r.leftOpen = r.leftOpen || done.Status == protocol.StepOpened
	marked := r.Unsure > 0
	r.Unsure = 0
	if failure != nil {
		harmless := isRepeatable(step) || done.Status == protocol.StepOpened || again && done.Status == protocol.StepUnchanged
		if result.MayHaveRun && (wrote || !harmless) {
			r.Unsure = index + 1
		}
		return cmp.Or(r.save(r.progress), failure)
	}

	wrote = wrote && !again
	r.trail.add(footstep{number: index + 1, origin: step.Origin, before: before, wrote: wrote}, done)
	if row := addedRow(done, step.Expect); row != nil {
		if r.Added == nil {
			r.Added = map[int]string{}
		}
		r.Added[index+1] = row.ID
	}
	if wrote {
		r.Done, r.sent = index+1, done.Sent
		return r.saveWay()
	} else if marked {
		return r.save(r.progress)
	}
	return nil
}

// prepare finds a step's row, and checks that it is as it was recorded.
func (r *replay) prepare(ctx context.Context, page string, index int) (gate.Call, error) {
	step := r.recipe.Steps[index]
	call := gate.Call{Page: page, Capability: step.Capability, Input: r.values.fill(step.Input)}
	if step.Record == nil {
		return call, nil
	}
	record, err := r.findRecord(ctx, page, *step.Record)
	if err != nil {
		return call, err
	}
	if index < r.resumedAt && cmp.Or(r.resumed.Rows[index+1], record.ID) != record.ID {
		return call, mismatch("%q is now another row than the one that was begun.", gate.Label(record))
	}
	for field, wanted := range step.Before.All() {
		if found := jsontext.Get(record.Fields, field); !jsontext.Equal(found, wanted) {
			return call, mismatch("%q should have %s = %s before this step, and has %s.", gate.Label(record), field, wanted, jsontext.Of(found))
		}
	}
	call.Input = jsontext.From(call.Input).Set("record", record.ID).JSON()
	return call, nil
}

// findPage gives the origin's page that offers the capability, or its first, where the gate will say why not.
func (r *replay) findPage(ctx context.Context, step protocol.RecipeStep) (key string, now scene, err error) {
	ofOrigin := func(page protocol.Page) bool { return page.Origin == step.Origin }
	if !r.pages.AwaitPage(ctx, ofOrigin) {
		return "", nil, problem.WithHint(problem.New(protocol.CodeNoPage, "", "No page of %s is open here.", step.Origin),
			"Open %s, or add its tab to the task.", r.recipe.URL)
	}
	for _, page := range r.pages.Pages() {
		if !ofOrigin(page) {
			continue
		}
		described, err := r.pages.Describe(ctx, page.Key, protocol.DescribeInput{Limit: 1})
		if err != nil {
			return "", nil, err
		}
		for _, capability := range described.Snapshot.Capabilities {
			if !gate.IsFormOf(capability.ID, step.Capability) {
				continue
			}
			if slices.Index(effectsMildestFirst, capability.Effect) > slices.Index(effectsMildestFirst, step.Effect) {
				return "", nil, mismatch("The action is now %s, and was %s when the recipe was saved.", capability.Effect, step.Effect)
			}
			return page.Key, sceneOf(described.Snapshot.Context), nil
		}
		if key == "" {
			key, now = page.Key, sceneOf(described.Snapshot.Context)
		}
	}
	return key, now, nil
}

func (r *replay) findRecord(ctx context.Context, page string, row protocol.RecipeRow) (protocol.PageRecord, error) {
	if row.AddedBy > 0 {
		if id := r.Added[row.AddedBy]; id != "" {
			if records, err := r.pages.Fetch(ctx, page, []string{id}); err != nil {
				return protocol.PageRecord{}, err
			} else if len(records) > 0 {
				return records[0], nil
			}
		}
		return protocol.PageRecord{}, mismatch("The row that step %d added is not on the page.", row.AddedBy)
	}

	wanted := r.values.fillText(row.Match)
	if wanted == "" {
		return protocol.PageRecord{}, mismatch("The row's name is empty.")
	}
	var matches []protocol.PageRecord
	for offset, total := 0, 1; offset < total; offset += mostMatches {
		found, err := r.pages.Search(ctx, page, wanted, offset, mostMatches)
		if err != nil {
			return protocol.PageRecord{}, err
		}
		total = min(found.Total, 50*mostMatches)
		for _, record := range found.Records {
			labelled := strings.EqualFold(gate.Label(record), wanted)
			if labelled && record.ID == row.ID {
				return record, nil
			} else if labelled || record.ID == wanted {
				matches = append(matches, record)
			}
		}
	}
	if len(matches) == 0 {
		return protocol.PageRecord{}, mismatch("The page has no row %q.", wanted)
	} else if len(matches) > 1 {
		return protocol.PageRecord{}, mismatch("The page has %d rows named %q; give the id of one.", len(matches), wanted)
	}
	return matches[0], nil
}
