package protocol

import (
	"bytes"
	"encoding/json"
	"maps"
	"testing"
)

// If two readers of one text could differ, a page could show the person one thing and the checks another.
func FuzzAllAgreesWithEncodingJSON(f *testing.F) {
	for _, seed := range []string{` { "a" : [1, {"b":2}] , "c":"d" } `, `{"a":1,"\u0061":2}`, "{\"\xff\\ud800\":\"\xff\"}", `{"a":1e999}`, `[1]`, `{"a"`, ``} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		before := bytes.Clone(text)
		got := maps.Collect(Object(text).All())
		var want map[string]json.RawMessage
		same := func(a, b json.RawMessage) bool { return bytes.Equal(a, b) }
		if !bytes.Equal(text, before) || json.Unmarshal(text, &want) == nil && !maps.EqualFunc(got, want, same) {
			t.Fatalf("%q gave %q, not %q", before, got, want)
		}
	})
}
