package policy

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

func parseText(text string) (Document, error) {
	return parse(protocol.File{Name: "policy.json", Content: []byte(text)})
}

func TestEveryKeyIsInTheBrowsersSchemaWithItsType(t *testing.T) {
	var schema struct {
		Properties map[string]struct{ Type, Title, Description string }
	}
	if err := json.Unmarshal(Schema, &schema); err != nil {
		t.Fatal(err)
	}
	keys := slices.DeleteFunc(keysOf(reflect.TypeFor[Document]()), func(key string) bool {
		return slices.Contains(keysOf(reflect.TypeFor[MachineOnly]()), key)
	})
	if defined := slices.Sorted(maps.Keys(schema.Properties)); !slices.Equal(defined, slices.Sorted(slices.Values(keys))) {
		t.Errorf("the schema has %v, and a document %v", defined, keys)
	}
	for key, property := range schema.Properties {
		sample := map[string]string{"string": `"x"`, "integer": "1", "boolean": "true", "array": "[]"}[property.Type]
		if err := json.Unmarshal([]byte(`{"`+key+`":`+sample+`}`), &Document{}); err != nil || property.Title == "" || property.Description == "" {
			t.Errorf("%s: %+v, %v", key, property, err)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "{\n\"maxEffect\": \"write\",\n\"blockedSites\": [\"https://例子.example/*\"]\n}\n"
	want, _ := parseText(clean)
	powerShell, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
	for _, text := range []string{"\ufeff" + clean, powerShell, strings.NewReplacer("maxEffect", "MaxEffect", "write", " Write", `/*"`, `/* "`).Replace(clean)} {
		if got, err := parseText(text); err != nil || got.MaxEffect != protocol.Write || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: %+v, %v", text, got, err)
		}
	}
}

func TestAMistakeIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		``:                                    "line 1 is not JSON",
		"{\n\"disabled\": true,\n}":           "line 3 is not JSON",
		`[]`:                                  "one JSON object",
		`null`:                                "one JSON object",
		`{"blokedSites":[]}`:                  `no key "blokedSites"`,
		`{"disabled":true,"Disabled":false}`:  "disabled is given twice",
		`{"allowedSites":null}`:               "allowedSites has no value",
		`{"maxEffect":""}`:                    "maxEffect has no value",
		`{"confirmWrites":"true"}`:            "confirmWrites has a string where true or false",
		`{"blockedSites":"https://a.test/*"}`: "blockedSites has a string where a list",
		`{"blockedSites":[null]}`:             "blockedSites has an empty entry",
		`{"blockedSites":["a.test"]}`:         "must start with https://",
		`{"blockedSites":["https://a.*/*"]}`:  "* must come first",
		`{"blockedSites":["https://a.test/*, https://b.test/*"]}`: "a second address",
		`{"maxEffect":"danger"}`:                                  "read, write or destructive",
		`{"siteOverrides":[{"sites":["*://*/*"],"max":"read"}]}`:  `in siteOverrides[0], there is no key "max"`,
		`{"siteOverrides":[{"maxEffect":"read"}]}`:                "sites must list",
		`{"version":2,"later":true}`:                              "update Plingside",
		`{"provider":"gateway"}`:                                  "needs a baseUrl",
		`{"keyCommand":"token"}`:                                  "keyCommand needs",
		`{"proxy":"proxy:8080"}`:                                  "proxy must be an address",
		`{"dataFolder":"data"}`:                                   "full path",
		`{"dataFolder":"/data/${USER}"}`:                          "takes only",
		`{"historyDays":0}`:                                       "from 1 to",
		`{"auditEndpoint":"http://a","auditHeaders":["token"]}`:   "Name: value",
		strings.Repeat(" ", mostBytes+1):                          "larger than 1 MiB",
	} {
		if _, err := parseText(text); !problem.Is(err, Invalid) || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "policy.json") {
			t.Errorf("%.80s: %v", text, err)
		}
	}
}
