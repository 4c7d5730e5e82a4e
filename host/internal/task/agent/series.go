package agent

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/gate"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

// One write may run with this many sets of values that the person did not give. Then they are asked.
const mostOwnValues = 3

// series is a task's calls of one write with values of the model's own choosing.
type series struct {
	origin, capability string
	// values has one text for each different set.
	values []string
	// agreed means that the person has let it go on.
	agreed bool
}

// ownValues spells the values of an input that the person did not give, in one order.
func (a *Agent) ownValues(tool view.Tool, input json.RawMessage) string {
	if tool.ReadOnly {
		return ""
	}
	var own []string
	given := sourceOf(a.memory.personsWords())
	for _, l := range leavesOf(tool, input) {
		if !given.holds(l.value) {
			own = append(own, l.path+"="+jsontext.String(l.value))
		}
	}
	slices.Sort(own)
	return strings.Join(own, "\n")
}

func (a *Agent) seriesOf(origin, capability string) *series {
	for _, s := range a.series {
		// A model may name a row's action with its row.
		if s.origin == origin && gate.IsFormOf(capability, s.capability) {
			return s
		}
	}
	return nil
}

// tooMany gives the length of a series that these values would take past the limit, or else 0.
func (s *series) tooMany(values string) int {
	if s == nil || s.agreed || values == "" || len(s.values) < mostOwnValues || slices.Contains(s.values, values) {
		return 0
	}
	return len(s.values)
}

// noteValues counts a write that reached its page.
func (a *Agent) noteValues(origin, capability, values string, result gate.Result) {
	if values == "" || result.Step.Effect == protocol.Read || !result.Succeeded() && !result.MayHaveRun && !result.Step.Sent {
		return
	}
	s := a.seriesOf(origin, capability)
	if s == nil {
		s = &series{origin: origin, capability: cmp.Or(result.Step.Capability, capability)}
		a.series = append(a.series, s)
	}
	if !slices.Contains(s.values, values) {
		s.values = append(s.values, values)
	}
}
