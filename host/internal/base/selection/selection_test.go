package selection

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"testing"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

func TestTheVectorsThatThePageRunsToo(t *testing.T) {
	var vectors []struct {
		protocol.Selection
		Name, Refused string
		Cells         []json.RawMessage
		Picks         []int
		Groups        json.RawMessage
		Uncompared    int
	}
	text, err := os.ReadFile("../../../../protocol/vectors/selections.json")
	if err != nil || json.Unmarshal(text, &vectors) != nil || len(vectors) == 0 {
		t.Fatal("no vectors", err)
	}
	for _, v := range vectors {
		var list List
		for i, cell := range v.Cells {
			list = append(list, protocol.PageRecord{ID: fmt.Sprint(i), Fields: new(jsontext.Builder).Set("f", cell).Object()})
		}
		var matches []protocol.PageRecord
		var tally protocol.Tally
		checked, err := Check(v.Selection)
		if err == nil {
			matches, tally, err = list.Select(checked)
		}
		var ids []string
		for _, match := range matches {
			ids = append(ids, match.ID)
		}
		isRight := fmt.Sprint(ids) == fmt.Sprint(v.Picks) || jsontext.Equal(jsontext.Of(tally.Groups), v.Groups)
		if v.Refused != "" && !regexp.MustCompile(v.Refused).MatchString(fmt.Sprint(err)) || v.Refused == "" && (err != nil || !isRight || tally.Uncompared != v.Uncompared) {
			t.Errorf("%s: %v %s %v", v.Name, ids, jsontext.Of(tally), err)
		}
	}
}

func TestAConditionIsRewrittenSoThatAllReadItAlike(t *testing.T) {
	var given protocol.Selection
	jsontext.Read([]byte(`{"where":[{"field":"total","op":"gt","value":"$1,204.50"},{"field":"due","op":"eq","value":"5 March 2026"},
		{"field":"id","op":"in","value":"1002"}]}`), &given)
	checked, err := Check(given)
	const wanted = `[{"field":"due","op":"eq","value":"2026-03-05"},{"field":"id","op":"in","value":["1002"]},{"field":"total","op":"gt","value":1204.5}]`
	if got := string(jsontext.Of(checked.Where)); err != nil || got != wanted {
		t.Errorf("%s, %v", got, err)
	}
	for _, bad := range []string{`{"field":"a","op":"like","value":1}`, `{"op":"eq","value":1}`, `{"field":"a","op":"eq","value":[1]}`, `{"field":"a","op":"in","value":[{}]}`} {
		given = protocol.Selection{}
		if jsontext.Read([]byte(`{"where":[`+bad+`]}`), &given); len(given.Where) != 1 {
			t.Fatal(bad)
		} else if _, err := Check(given); err == nil {
			t.Errorf("%s passed", bad)
		}
	}
}
