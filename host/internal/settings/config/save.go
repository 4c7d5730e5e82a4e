package config

import (
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"plingside/host/internal/base/problem"
)

var (
	choiceLine = regexp.MustCompile(`(?im)^[ \t]*["']?(version|provider|base_url|model|managed)["']?[ \t]*=.*\n?`)
	tableStart = regexp.MustCompile(`(?m)^[ \t]*\[`)
)

// Save replaces the choice of model, and keeps the file's other settings and comments as they were written.
func Save(path string, choice Choice) error {
	text, err := readText(path)
	if err != nil {
		return err
	}
	head, err := toml.Marshal(struct {
		Version  int    `toml:"version"`
		Provider string `toml:"provider"`
		BaseURL  string `toml:"base_url,omitempty"`
		Model    string `toml:"model"`
		Managed  bool   `toml:"managed,omitempty"`
	}{version, choice.Provider, choice.BaseURL, choice.Model, choice.Managed})
	if err != nil {
		return err
	}
	if _, err := parse(path, text); err != nil {
		return err
	}
	if strings.Contains(text, "\r\n") {
		head = []byte(strings.ReplaceAll(string(head), "\n", "\r\n"))
	}
	tables := len(text)
	if at := tableStart.FindStringIndex(text); at != nil {
		tables = at[0]
	}
	text = string(head) + choiceLine.ReplaceAllString(text[:tables], "") + text[tables:]
	if _, err := parse(path, text); err != nil {
		return problem.New(problem.Usage, "Put each setting on one line.", "Cannot change %s without damaging it.", path)
	}
	if err := WritePrivate(path, []byte(text)); err != nil {
		return problem.New(problem.Usage, homeHint, "Cannot save the settings: %v.", err)
	}
	return nil
}
