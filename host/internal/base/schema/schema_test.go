package schema

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

func field(schema string) string { return `{"type":"object","properties":{"x":` + schema + `}}` }

func TestCheck(t *testing.T) {
	closed := `{"properties":{"address":{"properties":{"city":{}}}},"additionalProperties":false}`
	tree := `{"properties":{"n":{"type":"number"},"child":{"$ref":"#"}}}`
	for _, c := range []struct{ schema, input, want string }{
		{``, `{"any":1}`, ""},
		{field(`{"type":"string"}`), `{"x":7}`, `"x" type should be string`},
		{`{"required":["text"]}`, `{}`, `"text" value is required`},
		{field(`{"enum":["a","b"]}`), `{"x":"c"}`, `one of ["a", "b"]`},
		{field(`{"multipleOf":0.01}`), `{"x":19.99}`, ""},
		{field(`{"multipleOf":0.01}`), `{"x":19.995}`, "multiple of 0.01"},
		{field(`{"format":"time"}`), `{"x":"10:00"}`, ""},
		{field(`{"format":"time"}`), `{"x":"25:00"}`, "invalid time"},
		{field(`{"format":"date-time"}`), `{"x":"2026-02-03T10:00"}`, ""},
		{field(`{"format":"date-time"}`), `{"x":"2026-02-30T10:00"}`, "invalid date"},
		{field(`{"uniqueItems":false}`), `{"x":[1,1]}`, ""},
		{field(`{"uniqueItems":true}`), `{"x":[1,1]}`, "unique"},
		{field(`{"pattern":"^(?!admin)\\w+$"}`), `{"x":"guest"}`, ""},
		{field(`{"pattern":"^(?!admin)\\w+$"}`), `{"x":"admin"}`, "must match"},
		{field(`{"pattern":"^\\p{L}+$"}`), `{"x":"Zoë"}`, ""},
		{field(`{"maxLength":2}`), `{"x":"你好"}`, ""},
		{field(`{"format":"email","pattern":"@","minLength":20,"maxLength":5}`), `{"x":"{{p:abc1234}}"}`, ""},
		{field(`{"type":"number"}`), `{"x":"{{p:abc1234}}"}`, "should be number"},
		{closed, `{"address":{"city":"A"}}`, ""},
		{closed, `{"address":{"city":"A"},"city":"B"}`, `"city" is not an accepted input`},
		{`{"additionalProperties":{"type":"number"}}`, `{"a":1,"b":"2"}`, `"b" type should be number`},
		{`{"patternProperties":{"^x":{}},"additionalProperties":false}`, `{"x1":1}`, ""},
		{`{"definitions":{"n":{"minimum":1}},"properties":{"x":{"$ref":"#/definitions/n"}}}`, `{"x":0}`, "greater than or equal to 1"},
		{`{"$defs":{"n":{"minimum":1}},"properties":{"x":{"$ref":"#/$defs/n","minimum":5}}}`, `{"x":3}`, "greater than or equal to 5"},
		{`{"properties":{"$ref":{"type":"string"},"$id":{"type":"string"}}}`, `{"$ref":"a","$id":1}`, `"$id" type`},
		{tree, `{"child":{"child":{"n":1}}}`, ""},
		{tree, `{"child":{"child":{"n":"1"}}}`, "should be number"},
		{`{"$ref":"#"}`, `{}`, "not an accepted input"},
	} {
		err := Check([]byte(c.schema), []byte(c.input))
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) || errors.Is(err, ErrUnusable) {
			t.Errorf("%s on %s: got %v, want %q", c.schema, c.input, err, c.want)
		}
	}
}

func TestUnusableSchemasAreRefusedAndFetchNothing(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a reference was fetched") }))
	defer server.Close()
	doubling := `{"$ref":"#/$defs/d0","$defs":{`
	for i := range 14 {
		doubling += fmt.Sprintf(`"d%d":{"allOf":[{"$ref":"#/$defs/d%d"},{"$ref":"#/$defs/d%[2]d"}]},`, i, i+1)
	}
	for schema, want := range map[string]string{
		`{"$ref":"` + server.URL + `"}`: "does not point inside",
		`{"$ref":"#/missing"}`:          "does not point inside",
		field(`{"enum":[]}`):            "no values",
		field(`null`):                   "where a schema belongs",
		field(`{"type":"text"}`):        "type",
		doubling + `"d14":{}}}`:         "too large",
		strings.Repeat(`{"not":`, 16) + `{}` + strings.Repeat(`}`, 16): "nested more than 16",
		`{"description":"` + strings.Repeat("x", 64<<10) + `"}`:        "larger than 64 KiB",
		field(`{"pattern":"^(a+)+$"}`):                                 "too long",
	} {
		err := Check([]byte(schema), []byte(`{"x":"`+strings.Repeat("a", 60)+`!"}`))
		if !errors.Is(err, ErrUnusable) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %q", schema, err, want)
		}
	}
	if err := Check([]byte(`{"$recursiveRef":"`+server.URL+`"}`), []byte(`{}`)); err != nil {
		t.Errorf("an unknown keyword was not dropped: %v", err)
	}
}

func TestConcurrentUseWithIDs(t *testing.T) {
	var all sync.WaitGroup
	for i := range 16 {
		all.Go(func() {
			if Check(fmt.Appendf(nil, `{"$ID":"https://schemas.example/%d","required":["x"]}`, i), []byte(`{}`)) == nil {
				t.Error("a missing key was accepted")
			}
		})
	}
	all.Wait()
}

func TestCleanKeepsOrderAndWritesReferencesOut(t *testing.T) {
	got, err := Clean([]byte(`{"$id":"x","properties":{"z":{"$ref":"#/$defs/n","title":"Z"},"a":{}},"$defs":{"n":{"type":"number","title":"N"}}}`))
	if want := `{"properties":{"z":{"title":"Z","type":"number"},"a":{}}}`; string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}
