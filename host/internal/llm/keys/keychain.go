package keys

import (
	"context"
	"os"
	"runtime"
	"strings"
	"time"

	"plingside/host/internal/base/phrase"
)

// keychainWait leaves a person time to unlock the keychain.
const keychainWait = time.Minute

// askKeychain bounds a call, which blocks for as long as the keychain shows its own dialog.
func askKeychain(ctx context.Context, call func() (string, error)) (string, error) {
	if strings.EqualFold(os.Getenv("PLINGSIDE_KEYCHAIN"), "off") {
		return "", phrase.Errorf("PLINGSIDE_KEYCHAIN is off")
	}
	// Without this, the D-Bus library starts a bus of its own, which outlives the program.
	if runtime.GOOS == "linux" && os.Getenv("DBUS_SESSION_BUS_ADDRESS") == "" {
		return "", phrase.Errorf("there is no desktop session")
	}
	type answer struct {
		key string
		err error
	}
	answered := make(chan answer, 1)
	go func() {
		key, err := call()
		answered <- answer{key, err}
	}()
	select {
	case got := <-answered:
		return got.key, got.err
	case <-time.After(keychainWait):
		return "", phrase.Errorf("it stayed locked")
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
