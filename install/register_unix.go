//go:build !windows

package install

import (
	"os"
	"path/filepath"
	"runtime"
)

const programName = "plingside"

func (b browser) folder() (string, error) {
	root, err := os.UserConfigDir()
	if runtime.GOOS == "darwin" {
		return filepath.Join(root, b.macOS), err
	}
	return filepath.Join(root, b.linux), err
}

func (b browser) wanted() bool {
	folder, _ := b.folder()
	_, err := os.Stat(folder)
	return b.always || err == nil
}

func (b browser) register(program string) error {
	folder, err := b.folder()
	if err != nil {
		return err
	}
	return writeManifest(manifestIn(folder), program)
}

func (b browser) unregister() error {
	folder, err := b.folder()
	if err != nil {
		return err
	}
	return os.Remove(manifestIn(folder))
}
