package recipe

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

func task(t *testing.T, steps ...string) []protocol.Entry {
	text := `[{"kind":"request","text":"Restock"},`
	for _, step := range steps {
		text += `{"step":{"origin":"https://shop.example","url":"https://shop.example/","effect":"write","status":"done",` + step + `}},`
	}
	var entries []protocol.Entry
	if err := json.Unmarshal([]byte(text+`{"summary":{"outcome":"done"}}]`), &entries); err != nil {
		t.Fatal(err)
	}
	return entries
}

func TestATaskBecomesARecipeWithTheChosenInputs(t *testing.T) {
	entries := task(t,
		`"capability":"pling_scroll_list"`,
		`"capability":"add","status":"failed"`,
		`"capability":"add","input":{"name":"Tea","size":{"count":1},"rank":1},"changes":[{"kind":"added","record":{"id":"t25"}}]`,
		`"capability":"toggle","record":{"id":"t25"},"changes":[{"kind":"updated","record":{"id":"t25"},"name":"done","from":false}]`,
		`"capability":"note@t1","record":{"id":"t1","label":"Milk"},"input":{"text":"Tea"}`)
	draft, err := Draft(entries, len(entries))
	if got := string(jsontext.Of(draft.Values)); err != nil || strings.Count(got, `"key"`) != 4 {
		t.Fatalf("%s, %v", got, err)
	}
	recipe, err := Finish(draft, "Restock", []protocol.DraftValue{{Key: "name", Name: "商品"}, {Key: "count", Name: "how many"}, {Key: "row", Name: "row"}})
	if err != nil {
		t.Fatal(err)
	}
	got := strings.ReplaceAll(string(jsontext.Of(recipe.Steps)), `"origin":"https://shop.example",`, "")
	want := `[{"capability":"add","effect":"write","input":{"name":"{{商品}}","size":{"count":"{{how many}}"},"rank":1},"expect":["added"]},` +
		`{"capability":"toggle","effect":"write","record":{"addedBy":1},"before":{"done":false},"expect":["updated"]},` +
		`{"capability":"note","effect":"write","record":{"match":"{{row}}"},"input":{"text":"{{商品}}"}}]`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}

	given, err := readValues(recipe.Inputs, map[string]string{"商品": `"{{row}}"`, "How_Many": "3", "row": "Milk"}, false)
	if got := string(given.fill(recipe.Steps[0].Input)); err != nil || got != `{"name":"\"{{row}}\"","size":{"count":3},"rank":1}` {
		t.Errorf("%s, %v", got, err)
	}
}

func TestRecipeFiles(t *testing.T) {
	const file = `{"format":"plingside.recipe/1","name":"Add","url":"https://shop.example/","inputs":[{"name":"text","type":"string"}],
"steps":[{"origin":"https://shop.example","capability":"add","effect":"write","input":{"text":"{{text}}"}}]}`
	for _, c := range []struct{ from, to, want string }{
		{`{"format"`, "\ufeff{\r\n\"Format\"", "<nil>"},
		{`"write"`, `"Write"`, "<nil>"},
		{`recipe/1","name"`, `recipe/2","title":"","name"`, "this release reads"},
		{`"input":`, `"record":{"addedBy":"1"},"input":`, `at line 2, "steps.record.addedBy" cannot be this string`},
		{`"input":`, `"inptu":`, `unknown field "inptu"`},
		{`"}}]}`, `"}},]}`, "line 2"},
		{`{{text}}`, `{{txet}}`, "Step 1 uses {{txet}}"},
		{`{{text}}`, `{{stra\u00dfe}}`, "Step 1 uses {{straße}}"},
		{`"input":`, `"record":{"addedBy":1},"input":`, "earlier step"},
		{`https://shop.example/`, `javascript:void(0)`, "not the address of a web page"},
	} {
		if _, err := Parse(protocol.File{Content: []byte(strings.Replace(file, c.from, c.to, 1))}); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s: got %v, want %q", c.to, err, c.want)
		}
	}
}

func TestADraftKeepsTheStepsThatOnlyLeadToAWrite(t *testing.T) {
	entries := task(t,
		`"capability":"edit","status":"opened"`,
		`"capability":"note","basis":"field","input":{"text":"Tea"}`,
		`"capability":"nudge","status":"unchanged"`,
		`"capability":"save","sent":true,"changes":[{"kind":"request"}]`,
		`"capability":"close","status":"unchanged","changes":[{"kind":"dialog"}]`)
	entries[len(entries)-1].Summary.Outcome = protocol.OutcomeWaiting
	draft, err := Draft(entries, len(entries))
	got := strings.NewReplacer(`"origin":"https://shop.example",`, "", `,"effect":"write"`, "").Replace(string(jsontext.Of(draft.Recipe.Steps)))
	want := `[{"capability":"edit"},{"capability":"note","input":{"text":"Tea"},"expect":["control"]},{"capability":"save","sends":true},{"capability":"close"}]`
	if err != nil || got != want {
		t.Errorf("%s, %v", got, err)
	}
}

func TestOneInputServesTheSearchAndTheRow(t *testing.T) {
	for record, want := range map[string]string{
		`{"id":"2750","label":"Order 2750, Alder"}`: `{"match":"{{text}}"}`,
		`{"id":"o17","label":"Order 2750, Alder"}`:  `{"match":"{{text}}","inLabel":true}`,
	} {
		entries := task(t, `"capability":"find","effect":"read","input":{"text":"2750"}`,
			`"capability":"ship","record":`+record+`,"changes":[{"kind":"updated","record":`+record+`,"name":"status","to":"shipped"}]`)
		draft, _ := Draft(entries, len(entries))
		recipe, err := Finish(draft, "Ship", draft.Values)
		if ship := recipe.Steps[1]; err != nil || len(recipe.Inputs) != 1 || string(jsontext.Of(ship.Record)) != want || string(ship.After) != `{"status":"shipped"}` {
			t.Errorf("%s, %v", jsontext.Of(recipe), err)
		}
	}
}
