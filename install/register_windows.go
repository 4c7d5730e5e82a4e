package install

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/windows/registry"
)

const programName = "plingside.exe"

func hostKey(place string) string { return `Software\` + place + `\NativeMessagingHosts\` + hostName }

func (s Scope) hive() (registry.Key, string) {
	if s.isSystem {
		return registry.LOCAL_MACHINE, "HKLM"
	}
	return registry.CURRENT_USER, "HKCU"
}

// manifestPath is where Install writes a place's manifest.
func (s Scope) manifestPath(b browser, _ string) string {
	if b.name == firefox {
		return filepath.Join(s.dir, "bin", hostName+".firefox.json")
	}
	return filepath.Join(s.dir, "bin", manifestName)
}

// registered gives the manifest that a browser would read from a place, if there is one.
func (s Scope) registered(_ browser, place string) string {
	hive, _ := s.hive()
	key, err := registry.OpenKey(hive, hostKey(place), registry.QUERY_VALUE)
	if err != nil {
		return ""
	}
	defer key.Close()
	path, _, _ := key.GetStringValue("")
	return path
}

// lacks names what is missing where nothing is registered.
func (s Scope) lacks(_ browser, place string) string {
	_, hive := s.hive()
	return `the registry key ` + hive + `\` + hostKey(place)
}

func (s Scope) register(b browser, place string, manifest []byte) error {
	if err := s.write(s.manifestPath(b, place), manifest, 0o644); err != nil {
		return err
	}
	hive, _ := s.hive()
	key, _, err := registry.CreateKey(hive, hostKey(place), registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	return key.SetStringValue("", s.manifestPath(b, place))
}

func (s Scope) unregister(b browser, place string) error {
	hive, _ := s.hive()
	return errors.Join(os.RemoveAll(s.manifestPath(b, place)), registry.DeleteKey(hive, hostKey(place)))
}

func (Scope) linkCommand()   {}
func (Scope) unlinkCommand() {}

func makeNewFilesPublic() (restore func()) { return func() {} }

// makeWayFor moves a program aside: one that is running can be renamed, but not replaced or removed.
// What could not be removed now goes at a later call.
func makeWayFor(path string) {
	if filepath.Base(path) != programName {
		return
	}
	folder := filepath.Dir(path)
	_ = os.Rename(path, filepath.Join(folder, fmt.Sprint(time.Now().UnixNano(), ".old")))
	files, _ := os.ReadDir(folder)
	for _, file := range files {
		if filepath.Ext(file.Name()) == ".old" {
			_ = os.Remove(filepath.Join(folder, file.Name()))
		}
	}
}
