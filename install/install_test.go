//go:build !windows

package install

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
)

const organisationID = "abcdefghijklmnopabcdefghijklmnop"

// machine gives both scopes of a system under a scratch root. The user's name has a space and a non-ASCII letter.
func machine(t *testing.T, goos string) (user, system Scope) {
	root := t.TempDir()
	home := filepath.Join(root, "Zoë $B")
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", "")
	return Scope{dir: filepath.Join(home, "data"), goos: goos, root: root},
		Scope{dir: filepath.Join(root, systemDir(goos)), isSystem: true, goos: goos, root: root}
}

func put(t *testing.T, path, text string) {
	t.Helper()
	if err := replaceFile(path, []byte(text), 0o755, 0o644); err != nil {
		t.Fatal(err)
	}
}

func mustInstall(t *testing.T, scope Scope, file string, ids ...string) Installed {
	t.Helper()
	files := fstest.MapFS{file: {}}
	installed, err := scope.Install(Extensions{files, files}, ids)
	if err != nil {
		t.Fatal(err)
	}
	return installed
}

func filesUnder(root string) (paths []string) {
	_ = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return err
	})
	return paths
}

func TestTheExtensionIDFollowsFromTheManifestsKey(t *testing.T) {
	var manifest struct{ Key []byte }
	if err := readJSON(os.DirFS("../extension"), "manifest.json", &manifest); err != nil || idOf(manifest.Key) != ExtensionID {
		t.Errorf("the key gives %s, %v", idOf(manifest.Key), err)
	}
}

func TestInstallCanBeRepeatedAndUndone(t *testing.T) {
	for goos, want := range map[string]string{"linux": "Chrome Chromium Brave Firefox", "darwin": "Chrome Chromium Brave Arc Firefox"} {
		user, _ := machine(t, goos)
		put(t, user.path("$CONFIG/BraveSoftware/Brave-Browser/Local State"), "")
		put(t, user.path("$CONFIG/Arc/User Data/Local State"), "")
		put(t, user.path("$HOME/.mozilla/native-messaging-hosts/another.json"), "")
		put(t, filepath.Join(user.dir, "plingside.db"), "")
		before := filesUnder(user.root)

		mustInstall(t, user, "old.js")
		installed := mustInstall(t, user, "new.js")
		if got := strings.Join(installed.Browsers, " "); got != want || !slices.Equal(filesUnder(installed.Extension), []string{"new.js"}) {
			t.Errorf("%s: registered %s, and unpacked %v", goos, got, filesUnder(installed.Extension))
		}
		for _, profile := range []string{"BraveSoftware/Brave-Browser", "Arc/User Data"} {
			manifest, _ := readManifest(user.path("$CONFIG/" + profile + "/NativeMessagingHosts/plingside.host.json"))
			if isRegistered := manifest.Path == user.program(); isRegistered != (goos == "darwin" || profile != "Arc/User Data") {
				t.Errorf("%s: %s has %+v", goos, profile, manifest)
			}
		}
		for range 2 {
			if err := user.Uninstall(); err != nil || !slices.Equal(filesUnder(user.root), before) {
				t.Errorf("%s: left %v, %v", goos, filesUnder(user.root), err)
			}
		}
	}
}

func TestASystemInstallServesEveryoneAndKeepsTheOrganisationsID(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o077))
	_, system := machine(t, "linux")
	mustInstall(t, system, "old.js", organisationID)
	if installed := mustInstall(t, system, "new.js"); len(installed.Browsers) != 6 {
		t.Errorf("registered %v", installed.Browsers)
	}
	manifest, err := readManifest(system.path("/etc/opt/edge/native-messaging-hosts/plingside.host.json"))
	if !slices.Equal(manifest.extensionIDs(), []string{organisationID}) || !isSameFile(manifest.Path, system.path(commandLink)) {
		t.Errorf("%+v, %v", manifest, err)
	}
	for _, file := range filesUnder(system.root) {
		for path := file; path != "."; path = filepath.Dir(path) {
			if info, _ := os.Stat(filepath.Join(system.root, path)); info.Mode()&0o026 != 0o004 {
				t.Errorf("%s has the mode %v", path, info.Mode())
			}
		}
	}
	if err := system.Uninstall(); err != nil || len(filesUnder(system.root)) > 0 {
		t.Errorf("left %v, %v", filesUnder(system.root), err)
	}
}

func TestABrowserThatCannotBeRegisteredDoesNotStopTheOthers(t *testing.T) {
	user, _ := machine(t, "linux")
	put(t, user.path("$CONFIG/google-chrome"), "a file where its folder belongs")
	installed, err := user.Install(Extensions{fstest.MapFS{}, fstest.MapFS{}}, nil)
	if err == nil || !strings.HasPrefix(err.Error(), "Chrome: ") || !slices.Contains(installed.Browsers, "Chromium") {
		t.Errorf("%v, %v", installed.Browsers, err)
	}
}
