//go:build !windows

package policy

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
)

// MachineFile is the machine-wide policy. No flag or variable moves it.
func MachineFile() string {
	if runtime.GOOS == "darwin" {
		return "/Library/Application Support/Plingside/policy.json"
	}
	return "/etc/plingside/policy.json"
}

func onlyAdministratorWrites(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Sys().(*syscall.Stat_t).Uid == 0 && info.Mode().Perm()&0o022 == 0
}

// browserHasPolicyFor looks where browsers find the machine's policy for an extension.
func browserHasPolicyFor(extension string) bool {
	for _, pattern := range []string{
		"/etc/*/policies/*/*", "/etc/opt/*/policies/*/*",
		"/Library/Managed Preferences/*.extensions.*", "/Library/Managed Preferences/*/*.extensions.*",
	} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			if content, _ := readFile(path); bytes.Contains(append(content, path...), []byte(extension)) {
				return true
			}
		}
	}
	return false
}
