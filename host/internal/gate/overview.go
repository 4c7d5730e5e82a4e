package gate

import (
	"encoding/json"
	"slices"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

// Overview is the feature, and the window, that gives the first rows, the last rows and those in the viewport.
// A page without it gives the first.
const Overview = "overview"

// Reading a task's other pages may take long, or wait for the person.
const overviewLasts = time.Second

// overview is the snapshot that came with an invoke's response. It stands in for one describe, which would
// cost a round trip, and passes the same filters.
type overview struct {
	page     string
	snapshot json.RawMessage
	came     time.Time
}

// takeFrom keeps a response's overview, and gives the response without it: no policy has filtered it yet.
func (o *overview) takeFrom(response json.RawMessage, page protocol.Page) json.RawMessage {
	if *o = (overview{page.Key, jsontext.Get(response, Overview), time.Now()}); o.snapshot == nil {
		return response
	}
	return jsontext.From(response, Overview).JSON()
}

// use gives it as the answer to a describe, once, or else nil.
func (o *overview) use(page protocol.Page) json.RawMessage {
	if o.snapshot == nil || o.page != page.Key || time.Since(o.came) > overviewLasts {
		return nil
	}
	defer func() { *o = overview{} }()
	return slices.Concat([]byte(`{"protocol":"`+protocol.Surface+`","ok":true,"result":`), o.snapshot, []byte("}"))
}
