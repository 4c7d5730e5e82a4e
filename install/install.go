// Package install registers the host with browsers, checks that registration, and writes the files for a
// fleet. It serves the plingside program alone.
package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

const (
	extensionFolder = "extension"
	addOnFile       = "plingside-firefox.xpi"
	// copiedMark is absent where a package manager owns the program.
	copiedMark = "bin/.copied"
)

// Extensions holds the built extension, for each kind of browser.
type Extensions struct{ Chromium, Firefox fs.FS }

// Installed says what Install did.
type Installed struct {
	// Extension is the folder to load into a Chromium browser, and AddOn the file for Firefox.
	Extension, AddOn string
	Browsers         []string
}

// IsExtensionID reports whether id can name a Chromium extension.
func IsExtensionID(id string) bool { return extensionIDPattern.MatchString(id) }

// Install copies this program and the extension to where they outlast the checkout or the download, and
// registers the copy with the browsers. It can be repeated, also while a browser runs the host. ids are the
// Chromium extensions that may start the host; with none, an earlier choice stays.
func (s Scope) Install(extensions Extensions, ids []string) (Installed, error) {
	if s.isSystem {
		defer makeNewFilesPublic()()
	}
	installed := Installed{Extension: filepath.Join(s.dir, extensionFolder), AddOn: filepath.Join(s.dir, addOnFile)}
	if err := s.copyProgram(); err != nil {
		return installed, err
	}
	addOn, err := zipOf(extensions.Firefox, nil)
	if err != nil {
		return installed, err
	}
	if err := errors.Join(replaceFolder(installed.Extension, extensions.Chromium), s.write(installed.AddOn, addOn, 0o644)); err != nil {
		return installed, err
	}
	if len(ids) == 0 {
		ids = s.allowedIDs()
	}
	// An organisation may allow its own extension alone. A user's always allows the one that is unpacked here.
	if len(ids) == 0 || !s.isSystem && !slices.Contains(ids, ExtensionID) {
		ids = append(ids, ExtensionID)
	}
	var failures []error
	for _, b := range browsers {
		if !s.serves(b) {
			continue
		}
		// One browser's folder that cannot be written does not keep the host from the others.
		var failure error
		for _, place := range s.hostPlaces(b) {
			failure = errors.Join(failure, s.register(b, place, manifestFor(b, s.program(), ids)))
		}
		if failure != nil {
			failures = append(failures, fmt.Errorf("%s: %w", b.name, failure))
		} else {
			installed.Browsers = append(installed.Browsers, b.name)
		}
	}
	return installed, errors.Join(failures...)
}

// Uninstall undoes Install, and leaves the person's data and the administrator's policy.
func (s Scope) Uninstall() error {
	var failures []error
	for _, b := range browsers {
		for _, place := range s.hostPlaces(b) {
			if err := s.unregister(b, place); !errors.Is(err, fs.ErrNotExist) {
				failures = append(failures, err)
			}
		}
	}
	if exists(filepath.Join(s.dir, copiedMark)) {
		s.unlinkCommand()
		makeWayFor(s.program())
		failures = append(failures, os.RemoveAll(s.program()))
	}
	for _, name := range []string{extensionFolder, addOnFile, copiedMark} {
		failures = append(failures, os.RemoveAll(filepath.Join(s.dir, name)))
	}
	// These go only if nothing else is in them.
	_ = os.Remove(filepath.Join(s.dir, "bin"))
	_ = os.Remove(s.dir)
	return errors.Join(failures...)
}

// allowedIDs keeps an organisation's own extension working through an upgrade.
func (s Scope) allowedIDs() []string {
	for _, b := range browsers {
		for _, place := range s.hostPlaces(b) {
			manifest, _ := readManifest(s.registered(b, place))
			if ids := manifest.extensionIDs(); len(ids) > 0 {
				return ids
			}
		}
	}
	return nil
}

func (s Scope) copyProgram() error {
	source, err := os.Executable()
	if err != nil || isSameFile(source, s.program()) {
		return err
	}
	content, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	if err := s.write(s.program(), content, 0o755); err != nil {
		return err
	}
	s.linkCommand()
	return s.write(filepath.Join(s.dir, copiedMark), nil, 0o644)
}

func (s Scope) write(path string, content []byte, mode fs.FileMode) error {
	if s.isSystem {
		return replaceFile(path, content, 0o755, mode)
	}
	return replaceFile(path, content, 0o700, mode)
}
