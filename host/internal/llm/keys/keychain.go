package keys

import (
	"context"
	"errors"
	"os"
	"runtime"
	"strings"
	"time"
)

// keychainWait leaves a person time to unlock the keychain.
const keychainWait = time.Minute

// askKeychain bounds a call, which blocks for as long as the keychain shows its own dialog.
func askKeychain(ctx context.Context, call func() (string, error)) (string, error) {
	if strings.EqualFold(os.Getenv("PLINGSIDE_KEYCHAIN"), "off") {
		return "", errors.New("PLINGSIDE_KEYCHAIN is off")
	}
	// Without this, the D-Bus library starts a bus of its own, which outlives the program.
	if runtime.GOOS == "linux" && os.Getenv("DBUS_SESSION_BUS_ADDRESS") == "" {
		return "", errors.New("there is no desktop session")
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
		return "", errors.New("it stayed locked")
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
