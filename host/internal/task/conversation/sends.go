package conversation

import (
	"bytes"
	"cmp"
	"encoding/json"
	"hash/maphash"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

var seed = maphash.MakeSeed()

// sends knows which writes of a conversation have left their page, and so which calls would be repeats.
//
// One button saves many different things, so a call is the same only if what was set up for it is the same: the
// fields that were filled, the row that was opened, and the address.
type sends struct {
	// prepared and opened hold, for each action, the row and input of its last step that sent nothing.
	prepared, opened setup
	// sent maps a call with its setup to how it ended.
	sent map[uint64]protocol.StepStatus
	// unsure holds the calls whose last end is unknown, which no other setup makes safe.
	unsure map[uint64]bool
	// sentFrom is the place of the last step, if that was sent. places maps the addresses that such steps led to back to it.
	sentFrom string
	places   map[string]string
}

type setup map[string]uint64

func (s setup) sum() (sum uint64) {
	for _, value := range s {
		sum ^= value
	}
	return sum
}

func newSends(entries []protocol.Entry) *sends {
	s := &sends{prepared: setup{}, opened: setup{}, sent: map[uint64]protocol.StepStatus{}, unsure: map[uint64]bool{}, places: map[string]string{}}
	for _, entry := range entries {
		s.note(entry)
	}
	return s
}

// callOf names a call, with its input in one spelling.
func callOf(intent protocol.Intent) uint64 {
	var input any
	if !jsontext.IsEmpty(intent.Input) {
		jsontext.Read(intent.Input, &input)
	}
	text, _ := json.Marshal(input)
	row := ""
	if intent.Record != nil {
		row = intent.Record.ID
	}
	spelling := bytes.Join(bytes.Fields(bytes.ToLower(bytes.ReplaceAll(text, []byte(`"`), nil))), nil)
	return maphash.Comparable(seed, [4]string{intent.Origin, intent.Capability, row, string(spelling)})
}

// placeOf does not count the address that a write itself led to as another place.
func (s *sends) placeOf(url string) string { return cmp.Or(s.sentFrom, s.places[url], url) }

func (s *sends) keyOf(intent protocol.Intent, place string, opened uint64) uint64 {
	key := callOf(intent) ^ s.prepared.sum()
	if intent.Record == nil {
		key ^= opened ^ maphash.String(seed, place)
	}
	return key
}

func (s *sends) note(entry protocol.Entry) {
	// A new request of the person's may well ask for the same again. An MCP client's is a model's.
	if entry.Kind == protocol.EntryRequest && entry.Caller != protocol.CallerMCP {
		for key, status := range s.sent {
			if status != protocol.StepUnknown {
				delete(s.sent, key)
			}
		}
	}
	step := entry.Step
	if step == nil || isPassing(step.Status) {
		return
	}
	place := s.placeOf(step.URL)
	if step.URL != "" {
		s.sentFrom, s.places[step.URL] = "", place
	}
	isRead, hasSucceeded := step.Effect == protocol.Read, step.Status == protocol.StepDone || step.Status == protocol.StepOpened
	switch action := step.Origin + " " + step.Capability; {
	case !isRead && (step.Sent || step.Status == protocol.StepUnknown):
		s.sent[s.keyOf(step.Intent, place, s.opened.sum())], s.sentFrom = step.Status, place
		if delete(s.unsure, callOf(step.Intent)); step.Status == protocol.StepUnknown {
			s.unsure[callOf(step.Intent)] = true
		}
	case hasSucceeded && isRead && step.Record != nil && len(step.Changes) > 0:
		s.opened[action] = callOf(step.Intent)
	case hasSucceeded && !isRead && step.Basis == protocol.BasisField:
		// What a switch holds is in its evidence alone.
		s.prepared[action] = callOf(step.Intent) ^ maphash.Bytes(seed, heldBy(*step))
	case hasSucceeded && !isRead && (step.Record != nil || !jsontext.IsEmpty(step.Input)):
		s.prepared[action] = callOf(step.Intent)
	}
}

func heldBy(step protocol.Step) []byte {
	for _, change := range step.Changes {
		if change.Kind == protocol.ChangeControl && jsontext.IsEmpty(step.Input) {
			return change.To
		}
	}
	return nil
}

// earlier gives how the same write ended when it was last sent, or "" if it would be no repeat.
func (s *sends) earlier(intent protocol.Intent) protocol.StepStatus {
	if s.unsure[callOf(intent)] {
		return protocol.StepUnknown
	}
	place := s.placeOf(intent.URL)
	// What needed no row opened the first time is no other write with one open.
	return cmp.Or(s.sent[s.keyOf(intent, place, s.opened.sum())], s.sent[s.keyOf(intent, place, 0)])
}
