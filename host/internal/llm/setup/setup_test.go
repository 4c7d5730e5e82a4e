package setup

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sirupsen/logrus/hooks/test"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/config"
	"plingside/host/internal/settings/policy"
	"plingside/host/internal/store"
	"plingside/protocol"
)

func fresh(t *testing.T) *Models {
	for _, name := range []string{"PROVIDER", "BASE_URL", "MODEL", "API_KEY"} {
		t.Setenv("PLINGSIDE_"+name, "")
	}
	t.Setenv("PLINGSIDE_KEYCHAIN", "off")
	home := t.TempDir()
	log, _ := test.NewNullLogger()
	data, err := store.Open(home)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { data.Close() })
	models := New(config.Paths{ConfigFile: filepath.Join(home, "config.toml"), DataDir: home}, func(context.Context) policy.Policy { return policy.Policy{} }, data, log)
	t.Cleanup(models.Close)
	return models
}

type server struct {
	protocol.ModelChoice
	// heard is the credentials of the last request.
	heard atomic.Value
}

func serve(t *testing.T) *server {
	s := &server{}
	listening := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.heard.Store(r.Header.Get("Authorization") + r.Header.Get("X-Team"))
		fmt.Fprint(w, `{"status":"success","data":[{"id":"small"}],"choices":[{"message":{"tool_calls":[{"function":{"name":"set_lamp","arguments":"{}"}}]}}]}`)
	}))
	t.Cleanup(listening.Close)
	s.ModelChoice = protocol.ModelChoice{Provider: "gateway", BaseURL: listening.URL + "/v1", Model: "small"}
	return s
}

// hears sends a message to the model in use, which must be s.
func (s *server) hears(t *testing.T, models *Models, want string) {
	t.Helper()
	s.heard.Store("no request")
	opened, err := models.Open(t.Context())
	if err == nil {
		_, err = opened.Reply(t.Context(), trial, nil)
	}
	if err != nil || s.heard.Load() != want {
		t.Fatalf("the server heard %q, not %q: %v", s.heard.Load(), want, err)
	}
}

func save(t *testing.T, models *Models, choice protocol.ModelChoice, key string) protocol.Status {
	t.Helper()
	choice.APIKey = key
	status, err := models.Save(t.Context(), choice)
	if err != nil {
		t.Fatal(err)
	}
	return status
}

func configure(t *testing.T, models *Models, text string) {
	if err := os.WriteFile(models.paths.ConfigFile, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestFirstRun(t *testing.T) {
	models, s := fresh(t), serve(t)
	if _, err := models.Open(t.Context()); !problem.Is(err, "no_model") || models.Status().Model != nil || models.Status().Problem != nil {
		t.Fatalf("got %v and %+v", err, models.Status())
	}
	choice := s.ModelChoice
	choice.APIKey = " sk-1\r\n"
	names, _ := models.List(t.Context(), choice)
	if check, err := models.Test(t.Context(), choice); !slices.Equal(names, []string{"small"}) || !check.CallsTools {
		t.Fatalf("got %v, %+v, %v", names, check, err)
	}
	status := save(t, models, choice, choice.APIKey)
	shown, _ := json.Marshal(status)
	file, _ := os.ReadFile(models.paths.ConfigFile)
	if status.Model.KeySource != "file" || strings.Contains(string(shown)+string(file), "sk-1") {
		t.Errorf("got %s and %s", shown, file)
	}
	s.hears(t, New(models.paths, models.policy, models.meter, models.log), "Bearer sk-1")
}

func TestASavedKeyStaysWithItsAddress(t *testing.T) {
	models, first, second := fresh(t), serve(t), serve(t)
	save(t, models, first.ModelChoice, "sk-1")
	if _, err := models.Test(t.Context(), second.ModelChoice); err != nil || second.heard.Load() != "" {
		t.Errorf("the other server heard %q: %v", second.heard.Load(), err)
	}
	t.Setenv("PLINGSIDE_BASE_URL", second.BaseURL)
	if second.hears(t, models, ""); !models.Status().Model.Overridden {
		t.Error("the status hides the override")
	}
	t.Setenv("PLINGSIDE_BASE_URL", first.BaseURL+"/")
	first.hears(t, models, "Bearer sk-1")
}

func TestACommandAndHeadersStayWithTheirAddress(t *testing.T) {
	models, first, second := fresh(t), serve(t), serve(t)
	configure(t, models, fmt.Sprintf("[servers.%q]\nkey_command = 'echo token'\nheaders = { X-Team = '+desk' }", first.BaseURL+"/"))
	save(t, models, second.ModelChoice, "")
	second.hears(t, models, "")
	save(t, models, first.ModelChoice, "")
	first.hears(t, models, "Bearer token+desk")
}

func TestTheEnvironmentsKeyStaysWithTheAddressInUse(t *testing.T) {
	models, first, second := fresh(t), serve(t), serve(t)
	save(t, models, first.ModelChoice, "sk-saved")
	t.Setenv("PLINGSIDE_API_KEY", "sk-env")
	first.hears(t, models, "Bearer sk-env")
	if _, err := models.List(t.Context(), second.ModelChoice); err != nil || second.heard.Load() != "" {
		t.Errorf("the other server heard %q: %v", second.heard.Load(), err)
	}
	if _, err := models.Save(t.Context(), second.ModelChoice); !problem.Is(err, problem.Usage) {
		t.Errorf("got %v", err)
	}
}

func TestTheNextMessageWorksOnceTheSettingsAreMended(t *testing.T) {
	models, s := fresh(t), serve(t)
	address := fmt.Sprintf("base_url = %q\n", s.BaseURL)
	for text, code := range map[string]string{
		"mdoel = 'small'": problem.Usage, "model = 'small'": problem.Usage, address: problem.Usage,
		"provider = 'gemini'\nmodel = 'small'":                                          "model_auth",
		address + "model = 'small'\n[servers.gateway]":                                  problem.Usage,
		address + "model = 'small'\n[servers.'" + s.BaseURL + "']\nkey_header = 'a: b'": problem.Usage,
	} {
		configure(t, models, text)
		if fault := models.Status().Problem; fault == nil || fault.Code != code || fault.Hint == "" {
			t.Errorf("%s gave %+v", text, fault)
		}
	}
	configure(t, models, address+"model = 'small'")
	s.hears(t, models, "")
}

func TestABadChoiceSavesNothing(t *testing.T) {
	models, s := fresh(t), serve(t)
	for _, choice := range []protocol.ModelChoice{
		{Provider: "gateway", Model: "small"}, {Provider: "gateway", BaseURL: s.BaseURL}, {Provider: "olama", Model: "small"},
		{Provider: "gateway", BaseURL: s.BaseURL, Model: "small", APIKey: "sk-1\nX-Other: 1"},
	} {
		if _, err := models.Save(t.Context(), choice); !problem.Is(err, problem.Usage) || models.Status().Model != nil {
			t.Errorf("%+v gave %v", choice, err)
		}
	}
}

func TestLocalStartSavesTheModel(t *testing.T) {
	models, s := fresh(t), serve(t)
	t.Setenv("OLLAMA_HOST", strings.TrimSuffix(s.BaseURL, "/v1"))
	t.Setenv("PLINGSIDE_API_KEY", "sk-env")
	status, err := models.LocalStart(t.Context(), models.LocalOffer()[0].Engine, nil)
	if err != nil || status.Model.BaseURL != s.BaseURL {
		t.Fatalf("got %+v, %v", status, err)
	}
	s.hears(t, models, "")
}
