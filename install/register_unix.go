//go:build !windows

package install

import (
	"os"
	"path/filepath"
	"syscall"
)

const (
	programName = "plingside"
	commandLink = "/usr/local/bin/plingside"
)

// manifestPath is where Install writes a place's manifest.
func (s Scope) manifestPath(_ browser, place string) string {
	return filepath.Join(s.path(place), manifestName)
}

// registered gives the manifest that a browser would read from a place, if there is one.
func (s Scope) registered(b browser, place string) string {
	if _, err := os.Lstat(s.manifestPath(b, place)); os.IsNotExist(err) {
		return ""
	}
	return s.manifestPath(b, place)
}

// lacks names what is missing where nothing is registered.
func (s Scope) lacks(b browser, place string) string { return "the file " + s.manifestPath(b, place) }

func (s Scope) register(b browser, place string, manifest []byte) error {
	return s.write(s.manifestPath(b, place), manifest, 0o644)
}

func (s Scope) unregister(b browser, place string) error {
	if err := os.Remove(s.manifestPath(b, place)); err != nil {
		return err
	}
	_ = os.Remove(s.path(place)) // Only if no other program's host is in it.
	return nil
}

// linkCommand puts the program on everyone's PATH, unless something has its name there.
func (s Scope) linkCommand() {
	if s.isSystem {
		_ = os.MkdirAll(filepath.Dir(s.path(commandLink)), 0o755)
		_ = os.Symlink(s.program(), s.path(commandLink))
	}
}

func (s Scope) unlinkCommand() {
	if target, _ := os.Readlink(s.path(commandLink)); target == s.program() {
		_ = os.Remove(s.path(commandLink))
	}
}

// makeNewFilesPublic makes what is written readable by everyone, whatever the administrator's umask.
func makeNewFilesPublic() (restore func()) {
	before := syscall.Umask(0o022)
	return func() { syscall.Umask(before) }
}

// makeWayFor has nothing to do here, where a running program can be replaced.
func makeWayFor(string) {}
