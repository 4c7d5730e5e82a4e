package recipe

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"plingside/host/internal/gate"
	"plingside/host/internal/jsontext"
	"plingside/host/internal/problem"
	"plingside/protocol"
)

const (
	mismatchCode = "recipe_mismatch"
	mostMatches  = 100
)

var effectsMildestFirst = []protocol.Effect{protocol.Read, protocol.Write, protocol.Destructive}

// expectations holds the changes that a step can expect, as they are put when one fails to come.
var expectations = map[protocol.ChangeKind]string{
	protocol.ChangeAdded:   "added no row",
	protocol.ChangeRemoved: "removed no row",
	protocol.ChangeUpdated: "updated no row",
	protocol.ChangePage:    "led to no other page",
	protocol.ChangeControl: "set no control",
}

// Pages is a task's pages, behind the gate.
type Pages interface {
	Pages() []protocol.Page
	AwaitPage(ctx context.Context, wanted func(protocol.Page) bool) bool
	Describe(ctx context.Context, page string, input protocol.DescribeInput) (protocol.Described, error)
	Search(ctx context.Context, page, query string, offset, limit int) (gate.Found, error)
	Fetch(ctx context.Context, page string, ids []string) ([]protocol.PageRecord, error)
	Invoke(ctx context.Context, call gate.Call) (gate.Result, error)
}

// progress is how far a replay got. It is stored as JSON.
type progress struct {
	// Done counts the steps up to the last one that must not be repeated.
	Done int `json:"done"`
	// Unsure is such a step, counted from 1, that was sent and is not known to have gone as recorded.
	Unsure int `json:"unsure,omitempty"`
	// Added holds the id of the row that each step added.
	Added map[int]string `json:"added,omitempty"`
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
}

func mismatch(format string, args ...any) error {
	return problem.New(mismatchCode, "Put the page as it was when the recipe was saved, or save the recipe again.", format, args...)
}

// run stops at the first mismatch, and says where.
func (r *replay) run(ctx context.Context) error {
	for index := r.Done; index < len(r.recipe.Steps); index++ {
		if err := r.step(ctx, index); err != nil {
			return fmt.Errorf("Step %d of %d (%s): %w", index+1, len(r.recipe.Steps), r.recipe.Steps[index].Capability, err)
		}
	}
	r.Done = len(r.recipe.Steps)
	return r.save(r.progress)
}

// isRepeatable holds for a step that only reads, or only puts a value into a field.
func isRepeatable(step protocol.RecipeStep) bool {
	return step.Effect == protocol.Read || step.Input != nil && slices.Equal(step.Expect, []protocol.ChangeKind{protocol.ChangeControl})
}

func (r *replay) step(ctx context.Context, index int) error {
	step := r.recipe.Steps[index]
	call, err := r.prepare(ctx, step)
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
	if err == nil {
		err = verify(step, result.Step)
	}
	if isRepeatable(step) || err != nil && result.MayHaveRun {
		return err
	}
	r.Unsure = 0
	if err == nil {
		r.Done = index + 1
		if row := addedRow(result.Step); row != nil {
			if r.Added == nil {
				r.Added = map[int]string{}
			}
			r.Added[index+1] = row.ID
		}
	}
	if unsaved := r.save(r.progress); unsaved != nil {
		return unsaved
	}
	return err
}

// prepare finds a step's page and row, and checks that they are as they were recorded.
func (r *replay) prepare(ctx context.Context, step protocol.RecipeStep) (gate.Call, error) {
	page, err := r.findPage(ctx, step)
	if err != nil {
		return gate.Call{}, err
	}
	call := gate.Call{Page: page, Capability: step.Capability, Input: r.values.fill(step.Input)}
	if step.Record == nil {
		return call, nil
	}
	record, err := r.findRecord(ctx, page, *step.Record)
	if err != nil {
		return call, err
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
func (r *replay) findPage(ctx context.Context, step protocol.RecipeStep) (key string, err error) {
	ofOrigin := func(page protocol.Page) bool { return page.Origin == step.Origin }
	if !r.pages.AwaitPage(ctx, ofOrigin) {
		return "", problem.New("no_page", "Open "+r.recipe.URL+", or add its tab to the task.", "No page of %s is open here.", step.Origin)
	}
	for _, page := range r.pages.Pages() {
		if !ofOrigin(page) {
			continue
		}
		described, err := r.pages.Describe(ctx, page.Key, protocol.DescribeInput{Limit: 1})
		if err != nil {
			return "", err
		}
		for _, capability := range described.Snapshot.Capabilities {
			if !gate.IsFormOf(capability.ID, step.Capability) {
				continue
			}
			if slices.Index(effectsMildestFirst, capability.Effect) > slices.Index(effectsMildestFirst, step.Effect) {
				return "", mismatch("The action is now %s, and was %s when the recipe was saved.", capability.Effect, step.Effect)
			}
			return page.Key, nil
		}
		if key == "" {
			key = page.Key
		}
	}
	return key, nil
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

// verify compares what a step did with what it did when it was recorded.
func verify(step protocol.RecipeStep, done protocol.Step) error {
	caused := func(kind protocol.ChangeKind) bool {
		return slices.ContainsFunc(done.Changes, func(change protocol.Change) bool { return change.Kind == kind })
	}
	switch {
	// The field may hold the value already.
	case done.Status == protocol.StepUnchanged && isRepeatable(step) && !caused(protocol.ChangeFeedback):
		return nil
	case done.Status == protocol.StepUnchanged:
		return mismatch("It ran and changed nothing. %s", done.Message)
	case done.Status != protocol.StepDone:
		return mismatch("%s", done.Message)
	}
	for _, kind := range step.Expect {
		if !caused(kind) && kind != protocol.ChangeControl && done.ChangesOmitted == 0 {
			return mismatch("It ran, and %s.", expectations[kind])
		}
	}
	return nil
}
