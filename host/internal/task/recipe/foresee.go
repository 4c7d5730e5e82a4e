package recipe

import (
	"context"
	"slices"

	"plingside/host/internal/base/phrase"
	"plingside/protocol"
)

// foresee refuses a recipe that could not get through its last step, before its first makes a write.
func foresee(ctx context.Context, pages Pages, recipe protocol.Recipe) error {
	hasMoved := false
	for index, step := range recipe.Steps {
		intent := protocol.Intent{Origin: step.Origin, Capability: step.Capability, Effect: step.Effect}
		open := slices.DeleteFunc(pages.Pages(), func(page protocol.Page) bool { return page.Origin != step.Origin })
		if recipe.Open != "" && step.Origin == originOf(recipe) && !hasMoved {
			intent.URL = recipe.URL
		} else if len(open) == 1 && !hasMoved {
			intent.URL = open[0].URL
		}
		if err := pages.Foresee(ctx, intent); err != nil {
			return phrase.Errorf("Nothing was run, because step %d of %d (%s) is not allowed. %w", index+1, len(recipe.Steps), step.Capability, err)
		}
		hasMoved = hasMoved || slices.Contains(step.Expect, protocol.ChangePage)
	}
	return nil
}
