// Package install registers the host with the user's browsers. It serves the plingside program alone.
package install

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// ExtensionID follows from the key in the extension's manifest.
const ExtensionID = "mpgaihkceimgmobmdljlcmboejkiakjh"

const hostName = "plingside.host"

// Installed says what Install did.
type Installed struct {
	// Extension is the folder to load into the browser.
	Extension string
	Browsers  []string
}

// Install copies this program and the extension into dir, which then outlasts the checkout or the download,
// and registers the copy with every browser that the user has. It can be repeated.
func Install(dir string, extension fs.FS) (Installed, error) {
	installed := Installed{Extension: filepath.Join(dir, "extension")}
	program, err := copyProgram(filepath.Join(dir, "bin"))
	if err != nil {
		return installed, err
	}
	if err := os.RemoveAll(installed.Extension); err != nil {
		return installed, err
	}
	if err := os.CopyFS(installed.Extension, extension); err != nil {
		return installed, err
	}
	for _, browser := range browsers {
		if !browser.wanted() {
			continue
		}
		if err := browser.register(program); err != nil {
			return installed, err
		}
		installed.Browsers = append(installed.Browsers, browser.name)
	}
	return installed, nil
}

// Uninstall undoes Install, and leaves the person's data.
func Uninstall(dir string) error {
	var failures []error
	for _, browser := range browsers {
		if err := browser.unregister(); !errors.Is(err, fs.ErrNotExist) {
			failures = append(failures, err)
		}
	}
	for _, name := range []string{"bin/plingside", "bin/plingside.exe", "bin/" + hostName + ".json", "extension"} {
		failures = append(failures, os.RemoveAll(filepath.Join(dir, name)))
	}
	_ = os.Remove(filepath.Join(dir, "bin")) // Only if nothing of the user's is in it.
	return errors.Join(failures...)
}

// RegisterProfile registers this program with one profile. On Windows, browsers read only the registry.
func RegisterProfile(profile string) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	return writeManifest(manifestIn(profile), program)
}

func manifestIn(profile string) string {
	return filepath.Join(profile, "NativeMessagingHosts", hostName+".json")
}

func writeManifest(path, program string) error {
	manifest, _ := json.MarshalIndent(map[string]any{
		"name":            hostName,
		"description":     "The Plingside host",
		"path":            program,
		"type":            "stdio",
		"allowed_origins": []string{"chrome-extension://" + ExtensionID + "/"},
	}, "", "  ")
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, manifest, 0o644)
}

// copyProgram replaces the copy by renaming, since a browser may be running the old one.
func copyProgram(dir string) (string, error) {
	source, err := os.Executable()
	if err != nil {
		return "", err
	}
	content, err := os.ReadFile(source)
	if err != nil {
		return "", err
	}
	program, err := filepath.Abs(filepath.Join(dir, programName))
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	if err := os.WriteFile(program+".new", content, 0o755); err != nil {
		return "", err
	}
	return program, os.Rename(program+".new", program)
}
