package gate

import (
	"encoding/json"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

// stopwatch times the stages of one call.
type stopwatch struct {
	protocol.Timings
	last time.Time
}

func startWatch() *stopwatch { return &stopwatch{last: time.Now()} }

func (w *stopwatch) lap(stage *float64) {
	now := time.Now()
	*stage += float64(now.Sub(w.last).Microseconds()) / 1000
	w.last = now
}

// lapInPage counts the whole round trip as running, unless the page says how it was spent.
func (w *stopwatch) lapInPage(response json.RawMessage) {
	w.lap(&w.Run)
	var told struct{ Timings *protocol.Timings }
	if jsontext.Read(response, &told); told.Timings == nil {
		return
	}
	trip := w.Run
	within := func(ms float64) float64 { return min(max(ms, 0), trip) }
	w.Validate += within(told.Timings.Validate)
	w.Approve += within(told.Timings.Approve)
	w.Reveal, w.Run, w.Settle = within(told.Timings.Reveal), within(told.Timings.Run), within(told.Timings.Settle)
}
