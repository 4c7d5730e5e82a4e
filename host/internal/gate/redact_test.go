package gate

import (
	"strings"
	"testing"

	"plingside/host/internal/settings/policy"
)

func TestRedactionReachesAddressesActivityAndControls(t *testing.T) {
	const seen = `{"result":{"context":{"state":{"email":"ann+x@secret.test","fullName":"Zoë Secret"}}}}`
	page := func(identity string) string { return `{"result":{"context":{"page":` + identity + `}}}` }
	ran := func(id, more string) string {
		return `{"result":{"result":{"action":{"id":"` + id + `"},` + more + `}}}`
	}
	for response, kept := range map[string]string{
		page(`{"path":"/users/ann+x@secret.test/edit"}`):                                         `/users/[redacted]/edit`,
		page(`{"path":"/100%/ann%2bx%40secret.test","hash":"#a%20b"}`):                           `/100%/[redacted]","hash":"#a%20b`,
		page(`{"path":"/","hash":"#/find/Zo%C3%AB+Secret/ann+x@secret%2Etest"}`):                 `#/find/[redacted]/[redacted]`,
		page(`{"path":"/back/%2Fu%2Fann%252Bx%2540secret.test"}`):                                `/back//u/[redacted]`,
		page(`{"path":"/","hash":"#/u?tab=2&email=b%40secret.test","title":"b@secret.test"}`):    `tab=2&email=[redacted]`,
		page(`{"path":"/u/c%40secret.test","params":{"email":"c@secret.test"}}`):                 `/u/[redacted]`,
		ran("open", `"changed":{"page":{"path":"/u/Zo%C3%AB%20Secret"}}`):                        `/u/[redacted]`,
		ran("set_full_name@u1", `"warning":"Holds Old Secret","control":{"value":"Old Secret"}`): `Holds [redacted]`,
		ran("pick", `"control":{"value":["Zoë Secret","Bob"],"holds":true}`):                     `["[redacted]","Bob"],"holds":true`,
		`{"result":{"error":"Zoë Secret is locked"}}`:                                            `[redacted] is locked`,
		`{"activity":{"prompts":[{"kind":"confirm","message":"Drop Zoë Secret?"}],"feedback":[{"message":"Zoë Secret"}],
			"arrival":{"data":{"email":"d@secret.test"}}}}`: `Drop [redacted]?`,
	} {
		var r redactor
		rules := policy.Site{RedactFields: []string{"email", "fullName"}}
		r.redact([]byte(seen), rules)
		if got := string(r.redact([]byte(response), rules)); strings.Contains(strings.ToLower(got), "secret") || !strings.Contains(got, kept) {
			t.Errorf("%s\nbecame %s", response, got)
		}
	}
}
