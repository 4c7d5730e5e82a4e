package recipe

import (
	"slices"

	"plingside/host/internal/base/phrase"
	"plingside/protocol"
)

// expectations holds the changes that a step can expect, as they are put when one fails to come.
var expectations = map[protocol.ChangeKind]error{
	protocol.ChangeAdded:   phrase.Errorf("added no row"),
	protocol.ChangeRemoved: phrase.Errorf("removed no row"),
	protocol.ChangeUpdated: phrase.Errorf("updated no row"),
	protocol.ChangePage:    phrase.Errorf("led to no other page"),
	protocol.ChangeControl: phrase.Errorf("set no control"),
}

// Earlier recipes expect a row that only comes into the view, or leaves it, to be added or removed.
var inViewOnly = map[protocol.ChangeKind]protocol.ChangeKind{protocol.ChangeAdded: protocol.ChangeEntered, protocol.ChangeRemoved: protocol.ChangeLeft}

func caused(done protocol.Step, kinds ...protocol.ChangeKind) bool {
	return slices.ContainsFunc(done.Changes, func(change protocol.Change) bool { return slices.Contains(kinds, change.Kind) })
}

// movedView holds for a write that changed no data, and did something all the same, such as closing a dialog.
func movedView(done protocol.Step) bool {
	return done.Status == protocol.StepUnchanged &&
		caused(done, protocol.ChangeDialog, protocol.ChangeActions, protocol.ChangeEntered, protocol.ChangeLeft, protocol.ChangeScrolled) && !saysError(done)
}

func saysError(done protocol.Step) bool {
	return slices.ContainsFunc(done.Changes, func(change protocol.Change) bool {
		return change.Kind == protocol.ChangeFeedback && change.Name == "error"
	})
}

func setsControl(step protocol.RecipeStep) bool {
	return slices.Equal(step.Expect, []protocol.ChangeKind{protocol.ChangeControl})
}

func fillsField(step protocol.RecipeStep) bool { return step.Input != nil && setsControl(step) }

// isRepeatable holds for a step that was recorded as only reading, or only putting a value into a field.
func isRepeatable(step protocol.RecipeStep) bool {
	return step.Effect == protocol.Read || fillsField(step) && !step.Sends
}

// tookEffect holds for a step that must not be repeated, given how it went.
func tookEffect(step protocol.RecipeStep, done protocol.Step) bool {
	if step.Effect == protocol.Read {
		return false
	}
	filled := fillsField(step) || step.Input != nil && done.Basis == protocol.BasisField
	return done.Sent || done.Status == protocol.StepDone && !filled
}

// verify compares what a step did with what it did when it was recorded.
func verify(step protocol.RecipeStep, done protocol.Step) error {
	switch {
	// The field may hold the value already.
	case done.Status == protocol.StepUnchanged && (step.Effect == protocol.Read || fillsField(step)) && !caused(done, protocol.ChangeFeedback):
		return nil
	case done.Status == protocol.StepUnchanged && !movedView(done):
		return mismatch("It ran and changed nothing. %v", messageOf(done))
	case !slices.Contains([]protocol.StepStatus{protocol.StepDone, protocol.StepOpened, protocol.StepUnchanged}, done.Status):
		return mismatch("%v", messageOf(done))
	case step.Sends && done.Status == protocol.StepOpened && !done.Sent:
		return mismatch("It only opened a dialog or a tab, and sent a request when it was recorded.")
	case step.Sends && !done.Sent && !fillsField(step):
		return mismatch("It ran and sent no request, as it did when it was recorded.")
	}
	for _, kind := range step.Expect {
		if !caused(done, kind, inViewOnly[kind]) && kind != protocol.ChangeControl && done.ChangesOmitted == 0 {
			return mismatch("It ran, and %v.", expectations[kind])
		}
	}
	return nil
}

func messageOf(done protocol.Step) error {
	return &protocol.Problem{Message: done.Message, Phrase: done.Phrase}
}
