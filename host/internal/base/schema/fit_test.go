package schema

import (
	"strings"
	"testing"
)

const order = `{"required":["to","count","note"],"properties":{"count":{"type":"integer"},"gift":{"type":"boolean"},"code":{"type":"string"},
	"either":{"type":["string","number"]},"size":{"enum":[1,2]},"note":{"anyOf":[{"type":"number"},{"type":"null"}]},"any":{},
	"lines":{"type":"array","items":{"type":"number"}},
	"to":{"type":"object","required":["city"],"properties":{"city":{"type":"string"},"floor":{"type":"integer"}}}}}`

func TestCoerceMendsOnlyWhatLeavesNoDoubt(t *testing.T) {
	for input, want := range map[string]string{
		`{"count":" 3","gift":"true","size":"2","note":"1.5"}`:              `{"count":3,"gift":true,"size":2,"note":1.5}`,
		`{"gift":null,"to":{"floor":"2","city":null},"lines":"[\"1\", 2]"}`: `{"to":{"floor":2,"city":null},"lines":[1,2]}`,
		`{"count":"3.5","gift":"yes","code":7,"either":"3","any":"3"}`:      "",
		`{"count":"1,200","note":null,"any":null,"stray":null,"size":"02"}`: "",
		`{broken`: "",
	} {
		if want == "" {
			want = input
		}
		if got := string(Coerce([]byte(order), []byte(input))); got != want {
			t.Errorf("%s became %s", input, got)
		}
	}
}

func TestMissingNamesEachRequiredValue(t *testing.T) {
	for input, want := range map[string]string{
		`{}`: "count note to.city",
		`{"count":null,"note":null,"to":{"floor":1}}`: "count to.city",
		`{"count":0,"note":0,"to":{"city":""}}`:       "",
	} {
		if got := strings.Join(Missing([]byte(order), []byte(input)), " "); got != want {
			t.Errorf("%s lacks %q", input, got)
		}
	}
}
