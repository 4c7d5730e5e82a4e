package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"plingside/host/internal/base/problem"
)

const (
	version      = 1
	maxFileBytes = 1 << 20
	knownKeys    = "The settings are version, provider, base_url, model, managed, context_tokens, max_output_tokens, " +
		`temperature, stall_seconds and tool_calls, and under [servers."ADDRESS"] key_command, key_header and headers.`
)

// Choice names a model.
type Choice struct {
	Provider string `toml:"provider"`
	BaseURL  string `toml:"base_url"`
	Model    string `toml:"model"`
	// Managed means that the program starts the provider's local server when it is not running.
	Managed bool `toml:"managed"`
}

// Tuning changes a provider's defaults. A zero value keeps the default.
type Tuning struct {
	ContextTokens   int      `toml:"context_tokens"`
	MaxOutputTokens int      `toml:"max_output_tokens"`
	Temperature     *float64 `toml:"temperature"`
	StallSeconds    int      `toml:"stall_seconds"`
	// ToolCalls is "auto", "native", "prompted" or "guided".
	ToolCalls string `toml:"tool_calls"`
}

// Server holds what may be secret, and so belongs to one address.
type Server struct {
	KeyCommand string            `toml:"key_command"`
	KeyHeader  string            `toml:"key_header"`
	Headers    map[string]string `toml:"headers"`
}

// File is config.toml.
type File struct {
	Version int `toml:"version"`
	Choice
	Tuning
	// Servers is keyed by address.
	Servers map[string]Server `toml:"servers"`
}

// Read gives the settings as they are now. A missing file has none.
func Read(path string) (File, error) {
	text, err := readText(path)
	if err != nil {
		return File{}, err
	}
	return parse(path, text)
}

func readText(path string) (string, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(path + ".txt"); err == nil {
			return "", problem.New(problem.Usage, "Remove .txt from its name.", "The settings were saved as %s.txt.", path)
		}
		return "", nil
	}
	var text []byte
	if err == nil {
		defer file.Close()
		text, err = io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxFileBytes+1))
	}
	if err != nil {
		return "", problem.New(problem.Usage, "Make it a file that you can read.", "Cannot read the settings: %v.", err)
	}
	if len(text) > maxFileBytes {
		return "", problem.New(problem.Usage, "Shorten or remove it.", "%s is larger than 1 MiB.", path)
	}
	return string(text), nil
}

func parse(path, text string) (File, error) {
	var file File
	err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&file)
	if file.Version > version {
		return File{}, problem.New(problem.Usage, "Update Plingside.",
			"%s has version %d, and this release reads version %d.", path, file.Version, version)
	}
	if before, _, found := strings.Cut(text, "\u00a0"); err != nil && found {
		return File{}, problem.New(problem.Usage, "Type an ordinary space in its place.",
			"%s, line %d: there is a no-break space, as in text copied from a web page.", path, 1+strings.Count(before, "\n"))
	}
	if err != nil {
		return File{}, explain(path, err)
	}
	file.Provider, file.Model = strings.TrimSpace(file.Provider), strings.TrimSpace(file.Model)
	file.ToolCalls = strings.ToLower(strings.TrimSpace(file.ToolCalls))
	if rule := file.brokenRule(); rule != "" {
		return File{}, problem.New(problem.Usage, "Correct it, or remove the line to use the default.", "%s: %s.", path, rule)
	}
	return file, nil
}

// explain never quotes the line, which may hold a secret.
func explain(path string, err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := unknown.Errors[0]
		line, _ := first.Position()
		key, hint := strings.Join(first.Key(), "."), knownKeys
		if strings.HasSuffix(strings.ToLower(key), "key") {
			hint = "Keys are not kept in this file. Enter the key in the side panel, or set PLINGSIDE_API_KEY."
		}
		return problem.New(problem.Usage, hint, "%s, line %d: there is no setting %q.", path, line, key)
	}
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := malformed.Position()
		path = fmt.Sprintf("%s, line %d", path, line)
	}
	return problem.New(problem.Usage,
		`Save it as UTF-8, with text in straight quotes and numbers in none: model = "name". A Windows path needs 'single quotes'.`,
		"%s: %s.", path, goTypes.ReplaceAllString(strings.TrimPrefix(err.Error(), "toml: "), "this setting cannot be a TOML $1"))
}

var goTypes = regexp.MustCompile(`cannot decode TOML (\w+) into .*`)

func (t Tuning) brokenRule() string {
	switch {
	case t.ContextTokens != 0 && (t.ContextTokens < 2000 || t.ContextTokens > 10_000_000):
		return "context_tokens must be from 2000 to 10000000"
	case t.MaxOutputTokens < 0 || t.MaxOutputTokens > 1_000_000:
		return "max_output_tokens must be from 1 to 1000000"
	case t.StallSeconds < 0 || t.StallSeconds > 3600:
		return "stall_seconds must be from 1 to 3600"
	case t.Temperature != nil && !(*t.Temperature >= 0 && *t.Temperature <= 2):
		return "temperature must be from 0 to 2"
	case !slices.Contains([]string{"", "auto", "native", "prompted", "guided"}, t.ToolCalls):
		return `tool_calls must be "auto", "native", "prompted" or "guided"`
	}
	return ""
}
