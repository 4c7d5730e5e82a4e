package doctor

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheTrialSaysWhichStepFailed(t *testing.T) {
	const call = `{"choices":[{"message":{"tool_calls":[{"id":"1","function":{"name":"set_lamp","arguments":"{\"on\":true}"}}]}}]}`
	say := func(text string) string { return fmt.Sprintf(`{"choices":[{"message":{"content":%q}}]}`, text) }
	for _, c := range []struct{ mode, first, second, want string }{
		{"auto", call, say("It shows NUMBER."), "Chat Completions API, in native mode.*ok Step 1.*ok Step 2"},
		{"prompted", say(`{"calls":[{"name":"set_lamp","arguments":{"on":true}}]}`), say(`{"answer":"NUMBER"}`), "prompted mode.*ok Step 2"},
		{"guided", say(`{"on":true}`), say(`{"number":NUMBER}`), "guided mode.*ok Step 2"},
		{"guided", say("Yes."), "", "error Step 1.*schema.*response_format"},
		{"auto", say("I cannot."), "", "error Step 1.*without calling.*tool_calls"},
		{"auto", call, `{"error":{"message":"No such role"}}`, "ok Step 1.*error Step 2.*No such role.*Check the model settings"},
		{"auto", call, call, "error Step 2.*no answer"},
		{"auto", call, say("Done."), "warning Step 2.*without the number"},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			if shown := regexp.MustCompile(`shows the number (\d+)`).FindSubmatch(body); shown != nil {
				fmt.Fprint(w, strings.ReplaceAll(c.second, "NUMBER", string(shown[1])))
			} else {
				fmt.Fprint(w, c.first)
			}
		}))
		t.Cleanup(server.Close)
		home := t.TempDir()
		for name, value := range map[string]string{"HOME": home, "KEYCHAIN": "off", "PROVIDER": "openai", "BASE_URL": server.URL, "MODEL": "small", "API_KEY": ""} {
			t.Setenv("PLINGSIDE_"+name, value)
		}
		if err := os.WriteFile(filepath.Join(home, "config.toml"), fmt.Appendf(nil, "tool_calls = %q", c.mode), 0o600); err != nil {
			t.Fatal(err)
		}
		report := ""
		for _, finding := range TryModel(t.Context()) {
			report += fmt.Sprintf("%s %s: %s %s ", finding.Level, finding.Link, finding.Message, finding.Remedy)
		}
		if !regexp.MustCompile(c.want).MatchString(report) {
			t.Errorf("want %s, got %s", c.want, report)
		}
	}
}
