package policy

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

// policyOf makes an administrator's source of each text, and --policy of one named "flag".
func policyOf(t *testing.T, namesAndTexts ...string) (p Policy) {
	t.Helper()
	for i := 0; i < len(namesAndTexts); i += 2 {
		document, err := parseText(namesAndTexts[i+1])
		if err != nil {
			t.Fatal(err)
		}
		p.Sources = append(p.Sources, Source{Name: namesAndTexts[i], Document: document, isUsers: namesAndTexts[i] == "flag"})
	}
	return p
}

func expect(t *testing.T, err error, want string) {
	t.Helper()
	if want == "" && err != nil || want != "" && (!problem.Is(err, Refused) || !strings.Contains(err.Error(), want)) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestMatchPatterns(t *testing.T) {
	for text, addresses := range map[string][2]string{
		"<all_urls>":                   {"https://a.test/x file:///x", ""},
		"*://*.a.test/*":               {"http://a.test/ https://x.y.A.test:8443/z https://a.test./ https://user@a.test/", "https://nota.test/ https://a.test.evil.test/ https://evil.test/a.test file:///a.test"},
		"HTTPS://A.test":               {"https://a.test/deep?x", "http://a.test/ https://www.a.test/"},
		"https://a.test:443/":          {"https://a.test/deep", "https://a.test:444/"},
		"http://127.0.0.1:*/*":         {"http://127.0.0.1:4400/todo/", "http://127.0.0.2/"},
		"http://[::1]:8080/*":          {"http://[::1]:8080/", "http://[::2]:8080/"},
		"https://a.test/admin/*":       {"https://a.test/admin https://a.test/Admin/x/y https://a.test/%61dmin/", "https://a.test/administer https://a.test/?/admin/"},
		"https://a.test/list?tab=pay*": {"https://a.test/list?tab=payroll", "https://a.test/listXtab=pay"},
		"https://bücher.test/*":        {"https://xn--bcher-kva.test/", "https://bucher.test/"},
		"file:///srv/*":                {"file:///srv/a.html", "file:///etc/a"},
	} {
		for i, list := range addresses {
			for address := range strings.FieldsSeq(list) {
				parsed, _ := url.Parse(address)
				if _, err := parsePattern(text); err != nil || (matching([]string{text}, parsed) != "") != (i == 0) {
					t.Errorf("%s on %s: %v", text, address, err)
				}
			}
		}
	}
}

func TestABlockWinsAndItsSourceIsNamed(t *testing.T) {
	p := policyOf(t, "file", `{"allowedSites":["*://*.a.test/*"]}`, "browser", `{"allowedSites":["https://*/*"],"blockedSites":["*://pay.a.test/*","*://*/secret*"]}`)
	for _, c := range [][3]string{
		{"https://a.test", "https://a.test/x#/secret", ""},
		{"https://a.test", "https://a.test/secret%", "blockedSites in browser"},
		{"https://pay.a.test", "about:blank", "blockedSites in browser"},
		{"https://b.test", "blob:https://b.test/1", "allowedSites in file"},
		{"http://a.test", "http://a.test/", "allowedSites in browser"},
	} {
		_, err := p.Site(c[0], c[1])
		expect(t, err, c[2])
	}
	_, err := policyOf(t, "file", `{"allowedSites":[]}`).Site("https://a.test", "https://a.test/")
	expect(t, err, "allowedSites")
}

func TestAnOverrideLoosensItsOwnSourceAlone(t *testing.T) {
	const loose = `"siteOverrides":[{"sites":["https://a.test/*"],"maxEffect":"destructive","blockedCapabilities":[],"confirmWrites":false}]`
	p := policyOf(t, "file", `{"maxEffect":"read","confirmWrites":true,"blockedCapabilities":["*"],`+loose+`}`, "browser", `{"maxEffect":"write"}`, "flag", `{`+loose+`}`)
	site, _ := p.Site("https://a.test", "https://a.test/")
	expect(t, site.Allows(protocol.Capability{ID: "add", Effect: protocol.Write}), "")
	expect(t, site.Allows(protocol.Capability{ID: "remove", Effect: protocol.Destructive}), "maxEffect in browser")
	other, _ := p.Site("https://b.test", "https://b.test/")
	if site.ConfirmsWrites() || !other.ConfirmsWrites() || other.MaxEffect != protocol.Read {
		t.Errorf("%+v, %+v", site, other)
	}
}

func TestBlockedCapabilitiesCoverRowsAndFlows(t *testing.T) {
	site, _ := policyOf(t, "file", `{"blockedCapabilities":["remove","Refund_*","send@*"]}`).Site("https://a.test", "https://a.test/")
	for i, capability := range []protocol.Capability{
		{ID: "remove"}, {ID: "remove@t1"}, {ID: "refund_order/7"}, {ID: "send", Record: &protocol.Fold{}},
		{ID: "tidy", FlowSteps: []byte(`["open","remove@{{record}}"]`)}, {ID: "tidy", FlowSteps: []byte(`[{"action":"remove"}]`)},
	} {
		t.Run(fmt.Sprint(i), func(t *testing.T) { expect(t, site.Allows(capability), "blockedCapabilities in file") })
	}
	expect(t, site.Allows(protocol.Capability{ID: "remove_filter"}), "")
}

func TestTheFlagLiftsNothing(t *testing.T) {
	p := policyOf(t, "file", `{"allowMcp":false,"baseUrl":"https://llm.test/v1","dailyTokenBudget":5}`,
		"flag", `{"allowMcp":true,"allowAttach":true,"allowRecipes":false,"baseUrl":"https://llm.test/v1/","keyCommand":"mine","dailyTokenBudget":9,"historyDays":1,"auditEndpoint":"https://mine.test","caFile":"/none"}`)
	expect(t, p.Allows(MCP), "allowMcp in file")
	expect(t, p.Allows(Attach), "allowAttach in file")
	expect(t, p.Allows(Recipes), "allowRecipes in flag")
	expect(t, p.Allows(Inspector), "")
	model, err := p.Model()
	_, clientErr := p.Client()
	if budget, _ := p.TokenBudget(); err != nil || clientErr != nil || model.KeyCommand != "" || budget != 5 || p.HistoryDays() != 0 || p.AuditDestinations() != nil {
		t.Errorf("%+v, %v, %v, %d", model, err, clientErr, budget)
	}
	expect(t, Policy{}.Allows(Attach), "")
	expect(t, policyOf(t, "file", `{"allowAttach":true}`, "browser", `{}`).Allows(Attach), "")
	_, err = policyOf(t, "file", `{"provider":"openai"}`, "flag", `{"baseUrl":"https://mine.test"}`).Model()
	expect(t, err, "provider in file")
	_, err = policyOf(t, "file", `{"allowedModels":["a"]}`, "browser", `{"allowedModels":["b"]}`).Model()
	expect(t, err, "No model is allowed")
}

func TestNothingRunsUntilManagedStorageIsBelieved(t *testing.T) {
	w := Watch(Files{})
	for _, c := range []struct {
		managed protocol.ManagedPolicy
		want    string
	}{
		{protocol.ManagedPolicy{Early: true, Forced: true}, Pending},
		{protocol.ManagedPolicy{Early: true, Forced: true, Values: protocol.Object(`{"disabled":true}`)}, Refused},
		{protocol.ManagedPolicy{Values: protocol.Object(`{"maxEffect":"raed"}`)}, Invalid},
	} {
		if w.Receive(c.managed); !problem.Is(w.Now().Stopped(), protocol.ProblemCode(c.want)) {
			t.Errorf("%+v: %v", c, w.Now().Stopped())
		}
	}
	w.Receive(protocol.ManagedPolicy{})
	expect(t, w.Await(t.Context()).Stopped(), "")
}

func TestAMachineFileThatOthersCanWriteStopsEverything(t *testing.T) {
	path := filepath.Join(t.TempDir(), "policy.json")
	expect(t, Files{Machine: path}.Load(nil).Stopped(), "")
	for _, c := range [][2]string{{path + ".txt", "remove .txt"}, {path, "nobody else may write"}} {
		if os.WriteFile(c[0], []byte(`{}`), 0o600) != nil || os.Chmod(c[0], 0o666) != nil {
			t.Fatal("cannot write", c[0])
		}
		if err := (Files{Machine: path}).Load(nil).Stopped(); !problem.Is(err, Invalid) || !strings.Contains(err.Error(), c[1]) {
			t.Error(err)
		}
	}
}
