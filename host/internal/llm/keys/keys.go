// Package keys keeps each API key under the address that it was saved for.
package keys

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/zalando/go-keyring"

	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/config"
)

// Source says where a key comes from.
type Source string

// The sources, strongest first.
const (
	FromEnvironment Source = "environment"
	FromCommand     Source = "command"
	FromKeychain    Source = "keychain"
	FromFile        Source = "file"
)

const (
	version = 1
	service = "Plingside"
)

// Store is the system keychain, or an owner-only file where there is none. Processes may share it.
type Store struct{ path string }

// index lists every key, so that nothing opens the keychain for an address that has none.
type index struct {
	Version int              `json:"version"`
	Keys    map[string]entry `json:"keys"`
}

type entry struct {
	Source Source `json:"source"`
	Key    string `json:"key,omitempty"`
}

// NewStore touches nothing until it is used.
func NewStore(dataDir string) Store { return Store{filepath.Join(dataDir, "keys.json")} }

// Source says where the key for an address is, or "" if there is none.
func (s Store) Source(address string) (Source, error) {
	saved, err := s.read()
	return saved.Keys[address].Source, err
}

// Get gives the key for an address, or "" if there is none.
func (s Store) Get(ctx context.Context, address string) (string, error) {
	saved, err := s.read()
	if err != nil || saved.Keys[address].Source != FromKeychain {
		return saved.Keys[address].Key, err
	}
	key, err := askKeychain(ctx, func() (string, error) { return keyring.Get(service, s.account(address)) })
	if err != nil && ctx.Err() == nil {
		return "", problem.New("key_unavailable", "Unlock the keychain, or enter the key again in the model settings.",
			"The keychain did not give the key for %s: %v.", address, err)
	}
	return key, err
}

// Set saves the key for an address.
func (s Store) Set(ctx context.Context, address, key string) error {
	added := entry{Source: FromKeychain}
	if _, err := askKeychain(ctx, func() (string, error) { return "", keyring.Set(service, s.account(address), key) }); err != nil {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		added = entry{Source: FromFile, Key: key}
	}
	lock := flock.New(s.path + ".lock")
	if err := lock.Lock(); err != nil {
		return s.unusable(err)
	}
	defer lock.Unlock() //nolint:errcheck // The lock also ends with the process.
	saved, err := s.read()
	if err != nil {
		return err
	}
	saved.Keys[address] = added
	data, _ := json.Marshal(saved)
	if err := config.WritePrivate(s.path, data); err != nil {
		return s.unusable(err)
	}
	return nil
}

// account keeps apart the keys of two PLINGSIDE_HOME folders, which share one keychain.
func (s Store) account(address string) string { return address + " (" + filepath.Dir(s.path) + ")" }

func (s Store) read() (index, error) {
	saved := index{Version: version}
	data, err := os.ReadFile(s.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return index{}, s.unusable(err)
	case json.Unmarshal(data, &saved) != nil:
		return index{}, s.unusable(phrase.Errorf("it is damaged"))
	case saved.Version > version:
		return index{}, problem.New("key_unavailable", "Update Plingside.", "A newer release wrote %s.", s.path)
	}
	if saved.Keys == nil {
		saved.Keys = map[string]entry{}
	}
	return saved, nil
}

func (s Store) unusable(err error) error {
	return problem.New("key_unavailable", "Check its folder's permissions, or delete the file and enter the key again.",
		"Cannot use %s: %v.", s.path, err)
}
