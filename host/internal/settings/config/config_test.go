package config

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"plingside/host/internal/base/problem"
)

const sample = `# 公司网关
provider = "gateway"
base_url = "https://llm.example.com/v1"
model = "模型"
context_tokens = 9000 # measured

[servers."https://llm.example.com/v1"]
key_command = "print-token"
headers = { model = "kept" }
`

func write(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "config.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAFileAsNotepadSavesItIsReadAndSaved(t *testing.T) {
	crlf := strings.ReplaceAll(sample, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(crlf)
	cased := strings.NewReplacer("provider", "Provider", "base_url", "BASE_URL", "servers", "Servers").Replace(sample)
	for name, text := range map[string]string{"clean": sample, "mark": "\ufeff" + crlf, "UTF-16": little, "UTF-16 BE": big, "case": cased} {
		t.Run(name, func(t *testing.T) {
			path := write(t, text)
			expect := func(want Choice) {
				t.Helper()
				file, err := Read(path)
				server := file.Servers["https://llm.example.com/v1"]
				if file.Choice != want || file.ContextTokens != 9000 || server.KeyCommand != "print-token" || server.Headers["model"] != "kept" {
					t.Fatalf("got %+v, %v", file, err)
				}
			}
			expect(Choice{Provider: "gateway", BaseURL: "https://llm.example.com/v1", Model: "模型"})
			next := Choice{Provider: "ollama", Model: `it's "new"`, Managed: true}
			if err := Save(path, next); err != nil {
				t.Fatal(err)
			}
			expect(next)
			if saved, _ := os.ReadFile(path); !strings.Contains(string(saved), "# 公司网关") || !strings.HasPrefix(string(saved), "version = 1") {
				t.Errorf("saved %s", saved)
			}
		})
	}
}

func TestABadFileIsNamedAndLeftAlone(t *testing.T) {
	for text, want := range map[string]string{
		"\nmdoel = 'a'":            `line 2: there is no setting "mdoel"`,
		"api_key = 'sk-secret'":    "Keys are not kept in this file",
		"model = “a”":              "straight quotes",
		"context_tokens = 'many'":  "line 1: this setting cannot be a TOML string",
		"\nmodel =\u00a0'a'":       "line 2: there is a no-break space",
		"context_tokens = -1":      "context_tokens must be",
		"temperature = nan":        "temperature must be",
		"tool_calls = 'json'":      "tool_calls must be",
		"version = 2\nnew = true":  "Update Plingside",
		strings.Repeat("#", 2<<20): "larger than 1 MiB",
	} {
		path := write(t, text)
		_, err := Read(path)
		if !problem.Is(err, problem.Usage) {
			t.Fatalf("%.30s gave %v", text, err)
		}
		if shown := err.Error() + problem.From(err).Hint; !strings.Contains(shown, want) || strings.Contains(shown, "sk-secret") {
			t.Errorf("%.30s gave %s", text, shown)
		}
		err = Save(path, Choice{Model: "a"})
		if after, _ := os.ReadFile(path); err == nil || string(after) != text {
			t.Errorf("%.30s was overwritten", text)
		}
	}
}

func TestNotepadsHiddenExtensionIsNamed(t *testing.T) {
	path := write(t, sample)
	if err := os.Rename(path, path+".txt"); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(path); err == nil || !strings.Contains(err.Error(), "config.toml.txt") {
		t.Errorf("got %v", err)
	}
}

func TestTheEnvironmentIsNotMixedWithAnotherProvidersSettings(t *testing.T) {
	saved := Choice{Provider: "ollama", BaseURL: "http://saved", Model: "saved", Managed: true}
	for env, want := range map[Choice]Choice{
		{}:                                  saved,
		{Model: "m"}:                        {Provider: "ollama", BaseURL: "http://saved", Model: "m", Managed: true},
		{BaseURL: "http://new"}:             {Provider: "ollama", BaseURL: "http://new", Model: "saved"},
		{Provider: "gemini"}:                {Provider: "gemini"},
		{BaseURL: "http://new", Model: "m"}: {BaseURL: "http://new", Model: "m"},
	} {
		if got := (Environment{Choice: env}).Over(saved); got != want {
			t.Errorf("%+v gave %+v", env, got)
		}
	}
}

func TestHomeIsMadeForItsOwnerAlone(t *testing.T) {
	home := filepath.Join(t.TempDir(), "Büro 1")
	t.Setenv("PLINGSIDE_HOME", home)
	paths, err := Locate()
	if paths != (Paths{filepath.Join(home, "config.toml"), home}) {
		t.Fatalf("got %+v, %v", paths, err)
	}
	if info, _ := os.Stat(home); runtime.GOOS != "windows" && info.Mode().Perm() != 0o700 {
		t.Errorf("its mode is %v", info.Mode())
	}
}
