//go:build !windows

package install

import (
	"crypto/sha256"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
)

func TestTheExtensionIDFollowsFromTheManifestsKey(t *testing.T) {
	var manifest struct{ Key []byte }
	text, _ := os.ReadFile("../extension/manifest.json")
	if err := json.Unmarshal(text, &manifest); err != nil {
		t.Fatal(err)
	}
	var id []byte
	sum := sha256.Sum256(manifest.Key)
	for _, b := range sum[:16] {
		id = append(id, 'a'+b>>4, 'a'+b&15)
	}
	if string(id) != ExtensionID {
		t.Errorf("the key gives %s", id)
	}
}

func TestInstallCanBeRepeatedAndUndone(t *testing.T) {
	home := filepath.Join(t.TempDir(), "Zoë B")
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", "")
	dir := filepath.Join(home, "data")
	brave, _ := browsers[3].folder()
	if err := os.MkdirAll(brave, 0o700); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{"old.js", "new.js"} {
		installed, err := Install(dir, fstest.MapFS{file: {}})
		files, _ := os.ReadDir(installed.Extension)
		if err != nil || len(files) != 1 || !slices.Equal(installed.Browsers, []string{"Chrome", "Chromium", "Brave"}) {
			t.Fatalf("%+v, %v, %v", installed, files, err)
		}
	}
	var manifest struct{ Path string }
	text, _ := os.ReadFile(manifestIn(brave))
	_ = json.Unmarshal(text, &manifest)
	if info, err := os.Stat(manifest.Path); err != nil || info.Mode()&0o100 == 0 {
		t.Fatalf("the manifest points at %q: %v", manifest.Path, err)
	}

	_ = os.WriteFile(filepath.Join(dir, "plingside.db"), nil, 0o600)
	for range 2 {
		if err := Uninstall(dir); err != nil {
			t.Fatal(err)
		}
	}
	left, _ := os.ReadDir(dir)
	if _, err := os.Stat(manifestIn(brave)); err == nil || len(left) != 1 {
		t.Errorf("left %v", left)
	}
}
