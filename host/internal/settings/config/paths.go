// Package config finds the program's folders, and reads and writes config.toml.
package config

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/policy"
)

const homeHint = "Set PLINGSIDE_HOME to a folder that you can write to."

// Paths says where settings and data are kept.
type Paths struct {
	ConfigFile string
	DataDir    string
}

// Locate finds the folders, and makes those that are missing for their owner alone.
func Locate() (Paths, error) {
	configDir, dataDir, err := folders()
	if err != nil {
		return Paths{}, problem.New(problem.Usage, homeHint, "There is no folder for settings: %v.", err)
	}
	for _, dir := range []string{configDir, dataDir} {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return Paths{}, problem.New(problem.Usage, homeHint, "Cannot make a folder for settings and data: %v.", err)
		}
	}
	return Paths{ConfigFile: filepath.Join(configDir, "config.toml"), DataDir: dataDir}, nil
}

func folders() (configDir, dataDir string, err error) {
	if home := cmp.Or(policy.DataFolder(), os.Getenv("PLINGSIDE_HOME")); home != "" {
		home, err = filepath.Abs(home)
		return home, home, err
	}
	if configDir, err = os.UserConfigDir(); err != nil {
		return "", "", err
	}
	switch runtime.GOOS {
	case "darwin":
		dataDir = configDir
	case "windows":
		// Models and databases must not roam with the profile.
		dataDir = cmp.Or(os.Getenv("LOCALAPPDATA"), configDir)
	default:
		if dataDir = os.Getenv("XDG_DATA_HOME"); !filepath.IsAbs(dataDir) {
			dataDir, err = os.UserHomeDir()
			dataDir = filepath.Join(dataDir, ".local", "share")
		}
	}
	return filepath.Join(configDir, "plingside"), filepath.Join(dataDir, "plingside"), err
}

// WritePrivate replaces a file with one that only its owner can read. A reader sees the old or the new, whole.
func WritePrivate(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // Dotfile managers link to the real file.
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(data)
	if err = cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
