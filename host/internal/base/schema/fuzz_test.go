package schema

import (
	"encoding/json"
	"errors"
	"testing"
)

// A cleaned schema has nothing left to resolve or drop, and judges an input as the page's own does.
func FuzzFence(f *testing.F) {
	f.Add(`{"$id":"x","$ref":"#/$defs/a","title":"t","$defs":{"a":{"properties":{"n":{"$ref":"#"}},"required":["n"]}}}`, `{"n":{"n":1}}`)
	f.Add(`{"anyOf":[{"enum":[1,"a"]},{"items":[true,{"pattern":"^(a+)+$"}],"uniqueItems":true}],"not":{"const":null}}`, `[1,"aa"]`)
	f.Add(`{"if":{"type":"number"},"then":{"multipleOf":0.1},"else":{"format":"date-time"},"additionalProperties":false}`, `0.3`)
	f.Fuzz(func(t *testing.T, raw, input string) {
		var schema json.RawMessage
		if json.Unmarshal([]byte(raw), &schema) != nil || !json.Valid([]byte(input)) {
			return
		}
		verdict := Check(schema, []byte(input))
		clean, err := Clean(schema)
		if err != nil {
			if !errors.Is(verdict, ErrUnusable) {
				t.Fatalf("an unusable schema was used: %v", verdict)
			}
			return
		}
		// Writing out a reference can nest a schema deeper than one that a page may send.
		if again, err := Clean(clean); !json.Valid(clean) || err == nil && string(again) != string(clean) {
			t.Fatalf("cleaned to %s, then to %s", clean, again)
		}
		second := Check(clean, []byte(input))
		if !errors.Is(errors.Join(verdict, second), ErrUnusable) && (verdict == nil) != (second == nil) {
			t.Fatalf("the page's schema says %v, and %s says %v", verdict, clean, second)
		}
	})
}
