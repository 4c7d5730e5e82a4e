package install

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

const (
	// ExtensionID follows from the key in the extension's manifest.
	ExtensionID = "mpgaihkceimgmobmdljlcmboejkiakjh"

	firefoxID    = "assistant@plingside"
	hostName     = "plingside.host"
	manifestName = hostName + ".json"
	originPrefix = "chrome-extension://"
)

var extensionIDPattern = regexp.MustCompile(`^[a-p]{32}$`)

// hostManifest tells a browser which program is the host, and which extensions may start it.
type hostManifest struct {
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Path        string   `json:"path"`
	Type        string   `json:"type"`
	Origins     []string `json:"allowed_origins,omitempty"`
	AddOns      []string `json:"allowed_extensions,omitempty"`
}

// StartedByBrowser reports whether a browser gave these arguments. Chromium gives the extension's origin
// first, and Firefox the manifest's path and then the add-on's id.
func StartedByBrowser(args []string) bool {
	return len(args) > 0 && strings.HasPrefix(args[0], originPrefix) || len(args) == 2 && args[1] == firefoxID
}

// RegisterProfile registers this program with one profile. On Windows, browsers read only the registry.
func RegisterProfile(profile string) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	path := filepath.Join(profile, "NativeMessagingHosts", manifestName)
	return replaceFile(path, manifestFor(browser{}, program, []string{ExtensionID}), 0o700, 0o644)
}

func manifestFor(b browser, program string, ids []string) []byte {
	manifest := hostManifest{Name: hostName, Description: "The Plingside host", Path: program, Type: "stdio"}
	if b.name == firefox {
		manifest.AddOns = []string{firefoxID}
		return indented(manifest)
	}
	for _, id := range ids {
		manifest.Origins = append(manifest.Origins, originPrefix+id+"/")
	}
	return indented(manifest)
}

func readManifest(path string) (manifest hostManifest, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return manifest, err
	}
	return manifest, json.Unmarshal(withoutBOM(text), &manifest)
}

// extensionIDs lists the Chromium extensions that a manifest allows.
func (m hostManifest) extensionIDs() (ids []string) {
	for _, origin := range m.Origins {
		if id := strings.Trim(strings.TrimPrefix(origin, originPrefix), "/"); extensionIDPattern.MatchString(id) {
			ids = append(ids, id)
		}
	}
	return ids
}

func withoutBOM(text []byte) []byte { return bytes.TrimPrefix(text, []byte("\ufeff")) }

func indented(value any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value) // Only plain data is given.
	return text.Bytes()
}
