package pack

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/policy"
	"plingside/host/internal/store"
	"plingside/protocol"
)

const site = "https://help.example.com"

func fileWith(rules string) protocol.File {
	text := `{"format": "plingside.pack/1", "name": "desk",` + "\n" + `"match": ["` + site + `/tickets*"], "declare": [` + rules + `]}`
	return protocol.File{Name: "desk.json", Content: []byte(text)}
}

func packWith(t *testing.T, rules string) protocol.ListedPack {
	t.Helper()
	listed, err := Parse(fileWith(rules))
	if err != nil {
		t.Fatal(err)
	}
	return listed
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const rule = `{"select": "a", "tool": "go", "kind": "danger", "confirm": "always", "label": {"from": "b"}}`
	clean := packWith(t, rule)
	saved, err := Parse(protocol.File{Content: []byte("\ufeff" + strings.ReplaceAll(clean.Text, "\n", "\r\n"))})
	if err != nil || saved.Hash != clean.Hash {
		t.Errorf("with a byte-order mark and CRLF: %v, %s", err, saved.Hash)
	}
	shouted := packWith(t, `{"Select": "a", "TOOL": "go", "Kind": " Danger", "confirm": "ALWAYS", "Label": {"From": "b"}}`)
	if got, want := jsontext.Of(shouted.Pack), jsontext.Of(clean.Pack); string(got) != string(want) {
		t.Errorf("in other letters: %s", got)
	}
}

func TestAMistakeIsNamedWithItsPlaceAndRemedy(t *testing.T) {
	for rules, want := range map[string]string{
		`{"select": "a",}`: "at line 2",
		`{"select": "a", "declare": [{"slect": "b"}]}`:         "at declare[0].declare[0].slect: there is no such key",
		`{"select": "a", "tool": "x", "Tool": "y"}`:            "given twice",
		`{"select": "a", "tool": 3}`:                           "at declare[0].tool: the value must",
		`{"select": "a", "tool": "x", "kind": null}`:           "at declare[0].kind",
		`{"select": "a", "tool": "x", "confirm": []}`:          "at declare[0].confirm",
		`{"select": "a", "record": {"attr": "id"}}`:            "at declare[0].record.attr",
		`{"select": "a", "record": {"pattern": "(?<=a)b"}}`:    "at declare[0].record.pattern",
		`{"select": "a", "record": {"pattern": "[a-z]{900}"}}`: "unfolds",
		`{"select": "a[href", "tool": "x"}`:                    "not a CSS selector",
		`{"select": "//a", "tool": "x"}`:                       "not a CSS selector",
		`{"select": "a:contains('Go')", "tool": "x"}`:          "not a CSS selector",
		`{"tool": "x"}`:                                 "at declare[0].select",
		`{"select": "a", "tool": "x@1"}`:                "cannot be an id",
		`{"select": "a", "kind": "read", "state": "s"}`: "keys of a tool",
		`{"select": "a", "param": "p"}`:                 "directly in a tool",
		`{"select": "a", "tool": "x", "declare": [{"select": "b", "param": "p"}]}`: "sends nothing",
		`{"select": "a", "field": "f"}`:                                            "in a record",
		`{"select": "a"}`:                                                          "declares nothing",
		`{"select": "a", "state": "s", "match": ["tickets"]}`:                      "at declare[0].match[0]",
		strings.Repeat(`{"select":"a","state":"s"},`, mostRules) + "{}":            "at most 2000 rules",
		strings.Repeat(`{"select":"a","declare":[`, 50) + strings.Repeat("]}", 50): "nested more than",
	} {
		if _, err := Parse(fileWith(rules)); err == nil || !strings.Contains(err.Error(), want) || problem.From(err).Hint == "" {
			t.Errorf("%.80s: %v", rules, err)
		}
	}
}

func TestRealSelectorsPass(t *testing.T) {
	for _, selector := range []string{`> td:nth-child(2n + 1)`, `a[href$="/x/"], a[title='it\'s (1]']`, `#a\:b .md\:w-1\/2`, `x-list >>> li:first-child`,
		`:is(a, b):not(:has(> [x]))`, `p:first-of-type ~ *`, `#\31 23`, `.注文`} {
		if err := checkSelector(selector, ""); err != nil {
			t.Error(err)
		}
	}
	if len(Shipped()) != 3 {
		t.Error("a shipped pack cannot be read")
	}
}

func TestADocumentGetsOnlyItsOriginsRules(t *testing.T) {
	listed := packWith(t, `{"select": "a", "tool": "secret", "match": ["https://other.example.com/*"]}, {"select": "b", "tool": "go", "match": ["*://*.example.com/new", "/#/edit"]}`)
	applied := On(site, listed, policy.Policy{}).Pack
	if applied.Declare[0].Tool != "" || !slices.Equal(applied.Match, []string{"/tickets*"}) || !slices.Equal(applied.Declare[1].Match, []string{"/new", "/#/edit"}) {
		t.Errorf("%s", jsontext.Of(applied))
	}
	if sites := Sites([]protocol.ListedPack{listed}); !slices.Equal(sites, []string{site + "/*"}) {
		t.Error(sites)
	}
}

func openLibrary(t *testing.T) *Library {
	data, err := store.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = data.Close() })
	return &Library{Store: data}
}

func TestAPackThatWasReplacedIsNoLongerInForce(t *testing.T) {
	library, none := openLibrary(t), policy.Policy{}
	old, now := packWith(t, `{"select": "a", "tool": "go"}`), packWith(t, `{"select": "b", "tool": "go"}`)
	_, _ = library.Add(none, old), library.Add(none, now)
	_, isOld := library.Vouch(none, site, old.Hash)
	if _, err := library.Vouch(none, site, now.Hash); err != nil || isOld == nil {
		t.Error(err, isOld)
	}
}

func policyOf(t *testing.T, text string) policy.Policy {
	file := filepath.Join(t.TempDir(), "policy.json")
	_ = os.WriteFile(file, []byte(text), 0o600)
	return policy.Files{Extra: file}.Load(nil)
}

func TestOtherPagesAreReadOnlyWhereThePolicyIsTheSameOnAll(t *testing.T) {
	listed := packWith(t, `{"select": "tr", "record": {}, "collection": {"id": "all"}}`)
	for text, want := range map[string]bool{
		`{"allowedSites": ["` + site + `/tick*"], "blockedSites": ["https://other.example.com/x"]}`: true,
		`{"allowedSites": ["` + site + `/tickets"]}`:                                                false,
		`{"blockedSites": ["*://*.example.com/tickets/hr*"]}`:                                       false,
		`{"siteOverrides": [{"sites": ["` + site + `/tickets/hr*"], "maxEffect": "read"}]}`:         false,
	} {
		if got := On(site, listed, policyOf(t, text)).Pack.Declare[0].Collection != nil; got != want {
			t.Error(text, got)
		}
	}
}

func TestOwnPacksCannotRenameWhatIsRedactedUnlessAllowed(t *testing.T) {
	listed := packWith(t, `{"select": "a", "state": "s"}`)
	if openLibrary(t).Add(policyOf(t, `{"redactFields": ["salary"]}`), listed) == nil {
		t.Error("it was added")
	}
	if err := openLibrary(t).Add(policyOf(t, `{"redactFields": ["salary"], "allowUserPacks": true}`), listed); err != nil {
		t.Error(err)
	}
}

func TestOnlyThePinnedFileIsTheAdministrators(t *testing.T) {
	library, folder := openLibrary(t), t.TempDir()
	pinned, own := packWith(t, `{"select": "a", "tool": "go"}`), packWith(t, `{"select": "b", "tool": "go"}`)
	_ = library.Add(policy.Policy{}, own)
	save := func(name, text string) string {
		_ = os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600)
		return filepath.Join(folder, name)
	}
	save("desk.json", pinned.Text)
	now := policy.Files{Extra: save("policy.json", `{"allowUserPacks": false, "packs": [{"file": "desk.json", "sha256": "`+strings.ToUpper(pinned.Hash)+`"}]}`)}.Load(nil)

	if ref, err := library.Vouch(now, site, pinned.Hash); err != nil || !ref.Managed {
		t.Errorf("the pinned pack: %v, %v", ref, err)
	}
	if _, err := library.Vouch(now, "https://other.example.com", pinned.Hash); err == nil {
		t.Error("it holds on another site")
	}
	if _, err := library.Vouch(now, site, own.Hash); !problem.Is(err, policy.Refused) {
		t.Errorf("the person's pack: %v", err)
	}
	save("desk.json", own.Text)
	if inForce, _ := library.InForce(now); len(inForce) > 0 {
		t.Errorf("a file that was changed is in force: %v", inForce[0].PackRef)
	}
}
