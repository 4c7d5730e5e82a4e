package install

import (
	"os"
	"path/filepath"
	"runtime"
)

// Scope is whom an installation serves: one user, or everyone on the machine.
type Scope struct {
	// dir holds the program and the extension.
	dir      string
	isSystem bool
	// Tests lay out other systems than their own, under a root folder.
	goos, root string
}

// User installs into dir, the user's data folder.
func User(dir string) Scope { return Scope{dir: dir, goos: runtime.GOOS} }

// System installs for everyone.
func System() Scope { return Scope{dir: systemDir(runtime.GOOS), isSystem: true, goos: runtime.GOOS} }

func systemDir(goos string) string {
	switch goos {
	case "windows":
		return os.Getenv("ProgramFiles") + `\Plingside`
	case "darwin":
		return "/Library/Application Support/Plingside"
	}
	return "/opt/plingside"
}

func (s Scope) program() string { return filepath.Join(s.dir, "bin", programName) }

func (s Scope) hostPlaces(b browser) []string {
	if s.isSystem {
		return b.on[s.goos].system
	}
	return b.on[s.goos].user
}

// path fills in a place's variables.
func (s Scope) path(place string) string {
	if filepath.IsAbs(place) {
		return filepath.Join(s.root, place)
	}
	return filepath.Clean(os.Expand(place, func(name string) string {
		if name == "CONFIG" {
			config, _ := os.UserConfigDir()
			return config
		}
		return os.Getenv(name)
	}))
}

func (s Scope) hasProfile(b browser) bool {
	profile := b.on[s.goos].profile
	return profile != "" && exists(s.path(profile))
}

// serves leaves out, for a user, the browsers that they have never started, so as to make no folders for them.
func (s Scope) serves(b browser) bool {
	return len(s.hostPlaces(b)) > 0 && (s.isSystem || b.always || s.hasProfile(b))
}

// installCommand is the command that makes or repairs this installation.
func (s Scope) installCommand() string {
	if s.isSystem {
		return "`plingside install --system` as an administrator"
	}
	return "`plingside install`"
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
