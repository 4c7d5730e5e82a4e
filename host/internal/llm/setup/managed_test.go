package setup

import (
	"context"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/llm/model"
	"plingside/host/internal/settings/policy"
	"plingside/protocol"
)

func govern(m *Models, format string, args ...any) {
	m.policy = func(context.Context) policy.Policy { return policy.Files{}.Load(fmt.Appendf(nil, format, args...)) }
}

func refusedBy(t *testing.T, key string, err error) {
	t.Helper()
	if !problem.Is(err, policy.Refused) || !strings.Contains(err.Error(), key) {
		t.Errorf("want a refusal by %s, got %v", key, err)
	}
}

func reply(t *testing.T, m *Models) error {
	opened, err := m.Open(t.Context())
	if err == nil {
		_, err = opened.Reply(t.Context(), trial, nil)
	}
	return err
}

func TestAPolicyCanNameEveryProvider(t *testing.T) {
	if !slices.EqualFunc(model.Presets(), policy.Providers, func(preset model.Preset, id string) bool { return preset.ID == id }) {
		t.Error("the presets and policy.Providers differ")
	}
}

func TestAFixedGatewayOverridesTheUsersChoiceAndNeverGetsTheirKey(t *testing.T) {
	m, own, gateway := fresh(t), serve(t), serve(t)
	t.Setenv("PLINGSIDE_BASE_URL", own.BaseURL)
	t.Setenv("PLINGSIDE_MODEL", "mine")
	t.Setenv("PLINGSIDE_API_KEY", "my-key")
	govern(m, `{"baseUrl":%q,"allowedModels":["small","large"]}`, gateway.BaseURL)
	if err := reply(t, m); err != nil || gateway.heard.Load() != "" || own.heard.Load() != nil || m.Status().Model.Model != "small" {
		t.Errorf("%v; the gateway heard %q", err, gateway.heard.Load())
	}
	_, err := m.Test(t.Context(), own.ModelChoice)
	refusedBy(t, "baseUrl", err)
	_, err = m.Save(t.Context(), protocol.ModelChoice{Provider: "gateway", BaseURL: gateway.BaseURL, Model: "mine"})
	refusedBy(t, "allowedModels", err)
	_, err = m.LocalStart(t.Context(), "ollama", nil)
	refusedBy(t, "baseUrl", err)
}

func TestWithUserKeysOffOnlyThePolicysKeyIsSent(t *testing.T) {
	m, gateway := fresh(t), serve(t)
	gateway.APIKey = "my-key"
	if _, err := m.Save(t.Context(), gateway.ModelChoice); err != nil {
		t.Fatal(err)
	}
	for command, want := range map[string]string{"": "", `,"keyCommand":"echo fleet-key"`: "Bearer fleet-key"} {
		govern(m, `{"baseUrl":%q,"allowUserKeys":false%s}`, gateway.BaseURL, command)
		if err := reply(t, m); err != nil || gateway.heard.Load() != want {
			t.Errorf("%v; the gateway heard %q", err, gateway.heard.Load())
		}
		_, err := m.Save(t.Context(), gateway.ModelChoice)
		refusedBy(t, "allowUserKeys", err)
	}
}

func TestARunningTaskMeetsTheBudgetAndTheKillSwitch(t *testing.T) {
	m, gateway := fresh(t), serve(t)
	govern(m, `{"baseUrl":%q,"allowedModels":["small"],"dailyTokenBudget":10}`, gateway.BaseURL)
	opened, err := m.Open(t.Context())
	if err == nil {
		_, err = opened.Reply(t.Context(), trial, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	_, err = opened.Reply(t.Context(), trial, nil)
	refusedBy(t, "dailyTokenBudget", err)
	for key, value := range map[string]string{"disabled": "true", "allowedModels": `["large"]`, "provider": `"openai"`} {
		govern(m, `{%q:%s}`, key, value)
		_, err = opened.Reply(t.Context(), trial, nil)
		refusedBy(t, key, err)
	}
}

func TestAProxyAndAPrivateCA(t *testing.T) {
	answer := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"choices":[{"message":{"content":"Hello"}}]}`)
	})
	proxy, private := httptest.NewServer(answer), httptest.NewTLSServer(answer)
	defer proxy.Close()
	defer private.Close()
	ca := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(ca, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: private.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	m := fresh(t)
	for keys, works := range map[string]bool{
		fmt.Sprintf(`"baseUrl":"http://gateway.invalid/v1","proxy":%q`, proxy.URL): true,
		fmt.Sprintf(`"baseUrl":%q,"caFile":%q`, private.URL, ca):                   true,
		fmt.Sprintf(`"baseUrl":%q,"caFile":%q`, private.URL, ca+"x"):               false,
	} {
		govern(m, `{"allowedModels":["small"],%s}`, keys)
		if err := reply(t, m); (err == nil) != works {
			t.Errorf("%s: %v", keys, err)
		}
	}
}
