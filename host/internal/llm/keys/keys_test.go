//go:build !windows

package keys

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/zalando/go-keyring"

	"plingside/host/internal/base/problem"
)

const address = "https://llm.example.com/v1"

// mockKeychain replaces the system's, and fails with err if one is given.
func mockKeychain(t *testing.T, err error) {
	keyring.MockInitWithError(err)
	t.Setenv("PLINGSIDE_KEYCHAIN", "")
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "mock")
}

func TestAKeyGoesToTheKeychainOrElseAPrivateFile(t *testing.T) {
	for want, fault := range map[Source]error{FromKeychain: nil, FromFile: errors.New("no service")} {
		mockKeychain(t, fault)
		store := NewStore(t.TempDir())
		if err := store.Set(t.Context(), address, "sk-1"); err != nil {
			t.Fatal(err)
		}
		key, _ := store.Get(t.Context(), address)
		other, _ := store.Get(t.Context(), address+"/other")
		if source, _ := store.Source(address); key != "sk-1" || other != "" || source != want {
			t.Errorf("got %q and %q from %s", key, other, source)
		}
		data, _ := os.ReadFile(store.path)
		if info, _ := os.Stat(store.path); info.Mode().Perm() != 0o600 || strings.Contains(string(data), "sk-1") != (want == FromFile) {
			t.Errorf("the file is %v: %s", info.Mode(), data)
		}
	}
}

func TestALockedKeychainAndADamagedFileAreNamed(t *testing.T) {
	mockKeychain(t, nil)
	store := NewStore(t.TempDir())
	if err := store.Set(t.Context(), address, "sk-1"); err != nil {
		t.Fatal(err)
	}
	mockKeychain(t, errors.New("locked"))
	if _, err := store.Get(t.Context(), address); !problem.Is(err, "key_unavailable") {
		t.Errorf("got %v", err)
	}
	if err := os.WriteFile(store.path, []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := store.Set(t.Context(), address, "sk-2"); !problem.Is(err, "key_unavailable") {
		t.Errorf("got %v", err)
	}
}

func TestHostsThatSaveAtOnceLoseNoKey(t *testing.T) {
	t.Setenv("PLINGSIDE_KEYCHAIN", "off")
	dir := t.TempDir()
	var hosts sync.WaitGroup
	for i := range 8 {
		hosts.Go(func() {
			if err := NewStore(dir).Set(t.Context(), fmt.Sprint(address, i), "sk"); err != nil {
				t.Error(err)
			}
		})
	}
	hosts.Wait()
	if saved, err := NewStore(dir).read(); len(saved.Keys) != 8 {
		t.Errorf("got %v, %v", saved, err)
	}
}

func TestATokenIsKeptUntilItIsRefused(t *testing.T) {
	count := filepath.Join(t.TempDir(), "count")
	command := fmt.Sprintf(`printf x >> '%s'; cat '%s'; printf '\r\n'`, count, count)
	var tokens Tokens
	for i, want := range []string{"x", "x", "xx"} {
		if got, err := tokens.Get(t.Context(), command, i == 2); got != want {
			t.Errorf("call %d gave %q, %v", i, got, err)
		}
	}
}

func TestAFailedCommandIsNamedWithoutItsOutput(t *testing.T) {
	for _, command := range []string{"echo sk-1; echo sk-1 >&2; exit 3", "true", "echo token: sk-1", "yes sk-1"} {
		if _, err := new(Tokens).Get(t.Context(), command, false); !problem.Is(err, "key_command") || strings.Contains(err.Error(), "sk-1") {
			t.Errorf("%s gave %v", command, err)
		}
	}
}
