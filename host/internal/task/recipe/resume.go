package recipe

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

func cannotResume(format string, args ...any) error {
	return problem.New(mismatchCode, "Finish this row by hand, and take it out of the file.",
		"This row is half done, and was not resumed. %v", phrase.Errorf(format, args...))
}

// resume runs again the steps that led to a half-done row's last write, and none that took effect.
func (r *replay) resume(ctx context.Context) error {
	if r.Way == nil {
		r.Way = r.guessWay()
	}
	way := r.Way
	if way.Flipped > 0 {
		return cannotResume("Step %d flipped a control, and whether it is still so cannot be told.", way.Flipped)
	}
	r.resumed, r.resumedAt, r.unchecked = way, r.Done, map[string]bool{}
	for _, step := range r.recipe.Steps[:r.Done] {
		r.unchecked[step.Origin] = true
	}
	maps.Copy(r.trail.shows, way.Shows)
	r.trail.unseen = slices.Clone(way.Unseen)
	for key, left := range way.Left {
		r.trail.left[key] = leftOpen{digest: left}
	}
	for _, number := range way.Again {
		// A later step may have been noted before the page was looked at.
		if number > r.resumedAt {
			break
		}
		if err := r.step(ctx, number-1); err != nil {
			return phrase.Errorf("This row is half done, and the way back to it failed. %w", r.at(number-1, err))
		}
	}
	return nil
}

// guessWay serves progress that was stored without a way back, from what the recipe says of its steps.
func (r *replay) guessWay() *wayBack {
	way := &wayBack{}
	for index, step := range r.recipe.Steps[:r.Done] {
		if isRepeatable(step) {
			way.Again = append(way.Again, index+1)
		} else {
			way.Unseen = append(way.Unseen, index+1)
		}
	}
	if setsControl(r.recipe.Steps[r.Done-1]) {
		way.Flipped = r.Done
	}
	return way
}

// checkResumed holds back the first new step on a site unless the page is as the row's writes left it.
func (r *replay) checkResumed(index int, now scene) error {
	origin := r.recipe.Steps[index].Origin
	if index < r.resumedAt || !r.unchecked[origin] {
		return nil
	}
	delete(r.unchecked, origin)
	for _, key := range slices.Sorted(maps.Keys(r.resumed.Left)) {
		if fact, ours := strings.CutPrefix(key, origin+" "); ours && digest(now[fact]) != r.resumed.Left[key] {
			return cannotResume("The page's %.80s is not as its last write left it, so the rest could go to another record.", fact)
		}
	}
	for _, number := range r.resumed.Unseen {
		if write := r.recipe.Steps[number-1]; write.Origin == origin && !r.canDoWithout(write, index, now) {
			return cannotResume("Step %d cannot be repeated, and may have opened what the rest acts on.", number)
		}
	}
	return nil
}

// canDoWithout judges, by the recipe alone, whether the steps from index on need nothing that a write opened.
func (r *replay) canDoWithout(write protocol.RecipeStep, index int, now scene) bool {
	expects := func(kinds ...protocol.ChangeKind) bool {
		return slices.ContainsFunc(kinds, func(kind protocol.ChangeKind) bool { return slices.Contains(write.Expect, kind) })
	}
	next, row := r.recipe.Steps[index], r.nextRow(index)
	switch {
	case row != nil && (row.AddedBy > 0 || write.Record != nil && *row == *write.Record):
		return true
	case expects(protocol.ChangePage), write.Record != nil && !expects(protocol.ChangeUpdated, protocol.ChangeRemoved):
		return false
	case row != nil:
		return true
	case slices.ContainsFunc(r.trail.leading, func(step footstep) bool { return step.row != nil }):
		return !expects(protocol.ChangeAdded)
	}
	// What is left is a call that says in its input what it acts on.
	return next.Input != nil && !setsControl(next) && (haveCommonInput(write, next) || !couldShowRecord(now))
}

// nextRow gives the row that the steps from index on name before they write, if they name one.
func (r *replay) nextRow(index int) *protocol.RecipeRow {
	for _, step := range r.recipe.Steps[index:] {
		if step.Record != nil || step.Effect != protocol.Read {
			return step.Record
		}
	}
	return nil
}

func haveCommonInput(a, b protocol.RecipeStep) bool {
	return slices.ContainsFunc(slot.FindAllString(string(a.Input), -1), func(name string) bool { return strings.Contains(string(b.Input), name) })
}

// couldShowRecord is false for a page that declares nothing but its address and counts.
func couldShowRecord(now scene) bool {
	for fact, value := range now {
		if _, err := strconv.ParseFloat(value, 64); err != nil && fact != addressFact {
			return true
		}
	}
	return false
}
