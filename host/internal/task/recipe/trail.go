package recipe

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"plingside/protocol"
)

// wayBack is how a half-done row gets the page back to where its last write left it. It is stored as JSON, and
// counts steps from 1.
type wayBack struct {
	// Again lists the steps that only led there, and Rows the id of the row that each of them acted on.
	Again []int          `json:"again,omitempty"`
	Rows  map[int]string `json:"rows,omitempty"`
	// Shows lists, for a step that opens a row, the facts that then name that row.
	Shows map[int][]string `json:"shows,omitempty"`
	// Left holds, by origin and fact, a digest of what the writes left open. No repeated step brings that back.
	Left map[string]string `json:"left,omitempty"`
	// Unseen lists the writes after which the page was not looked at, so that what they left open is not known.
	Unseen []int `json:"unseen,omitempty"`
	// Flipped is a step that flipped a control of a form that was never sent.
	Flipped int `json:"flipped,omitempty"`
}

// footstep is a step that has run.
type footstep struct {
	number int
	origin string
	row    *protocol.RecordRef
	before scene
	// place is the screen that it began on, with the dialogs that were open there.
	place string
	wrote bool
}

// trail follows a row's steps, to learn its way back.
type trail struct {
	// leading holds the steps that wrote nothing, and whose screens are still open.
	leading []footstep
	dialogs int
	// latest holds each origin's last step, until the page has been looked at after it.
	latest map[string]footstep
	left   map[string]leftOpen
	unseen []int
	*memory
}

type leftOpen struct {
	digest string
	// incidental is state that names no row, such as a count. It matters only to a step that names none either.
	incidental bool
}

func newTrail(shared *memory) trail {
	return trail{latest: map[string]footstep{}, left: map[string]leftOpen{}, memory: shared}
}

func (t *trail) place(origin string, now scene) string {
	return fmt.Sprint(origin, " ", t.dialogs, " ", now.screen())
}

// add notes a step that went as recorded.
func (t *trail) add(step footstep, done protocol.Step) {
	step.row, step.place = done.Record, t.place(step.origin, step.before)
	for _, change := range done.Changes {
		if change.Kind == protocol.ChangeDialog && change.Name == "opened" {
			t.dialogs++
		} else if change.Kind == protocol.ChangeDialog || change.Kind == protocol.ChangePage {
			t.dialogs = max(t.dialogs-1, 0)
		}
	}
	if t.latest[step.origin] = step; step.wrote {
		t.unseen = append(t.unseen, step.number)
	} else {
		t.leading = append(t.leading, step)
	}
}

// afterWrite notes what a write left open. If it went back to an earlier screen, as a dialog's Save does, the
// steps since that screen lead nowhere any more.
func (t *trail) afterWrite(step footstep, now scene) {
	t.unseen = slices.DeleteFunc(t.unseen, func(number int) bool { return number == step.number })
	origin, known := step.origin, step.before
	if place := t.place(origin, now); place != step.place {
		for _, earlier := range slices.Backward(t.leading) {
			if earlier.place == place {
				known = earlier.before
				t.leading = slices.DeleteFunc(t.leading, func(later footstep) bool { return later.origin == origin && later.number >= earlier.number })
				break
			}
		}
	}
	for _, fact := range now.since(step.before) {
		if slices.Contains(now.since(known), fact) && !t.showsOpenRow(fact, now) {
			t.left[origin+" "+fact] = leftOpen{digest(now[fact]), strings.HasPrefix(fact, stateFact) && !now.names(fact, step.row)}
		}
	}
}

func (t *trail) showsOpenRow(fact string, now scene) bool {
	return slices.ContainsFunc(t.leading, func(step footstep) bool {
		return slices.Contains(t.shows[step.number], fact) && now.names(fact, step.row)
	})
}

// checkOpened fails if a step that is known to open its row has left another one open.
func (t *trail) checkOpened(step footstep, now scene) error {
	changed, namesRow := now.since(step.before), func(fact string) bool { return now.names(fact, step.row) }
	if naming := slices.DeleteFunc(slices.Clone(changed), func(fact string) bool { return !namesRow(fact) }); len(naming) > 0 {
		t.shows[step.number] = naming
	}
	facts := t.shows[step.number]
	isStale := func(fact string) bool { return now[fact] != "" && !slices.Contains(changed, fact) }
	if step.row != nil && !slices.ContainsFunc(facts, namesRow) && slices.ContainsFunc(facts, isStale) {
		return mismatch("Step %d did not open row %q, and another is still open. Close it, and run the file again.", step.number, step.row.ID)
	}
	return nil
}

// forget drops what writes left open and has gone since.
func (t *trail) forget(origin string, now scene) {
	maps.DeleteFunc(t.left, func(key string, left leftOpen) bool {
		fact, ours := strings.CutPrefix(key, origin+" ")
		return ours && digest(now[fact]) != left.digest
	})
}

// wayBack gives the way back to the latest write. namesRow says that the steps after it find their own row.
func (t *trail) wayBack(namesRow bool) *wayBack {
	way := &wayBack{Rows: map[int]string{}, Shows: maps.Clone(t.shows), Left: map[string]string{}, Unseen: slices.Clone(t.unseen)}
	for _, step := range t.leading {
		if way.Again = append(way.Again, step.number); step.row != nil {
			way.Rows[step.number] = step.row.ID
		}
	}
	for key, left := range t.left {
		if !left.incidental || !namesRow {
			way.Left[key] = left.digest
		}
	}
	return way
}
