//go:build !windows

package install

import (
	"os"
	"os/exec"
	"path/filepath"
)

func (s Scope) browserPolicy(b browser) *browserPolicy {
	policy, place := new(browserPolicy), b.on[s.goos].policy
	if place == "" {
		return policy
	}
	if s.goos == "darwin" {
		text, _ := exec.Command("/usr/bin/plutil", "-convert", "json", "-o", "-", s.path("/Library/Managed Preferences/"+place+".plist")).Output()
		policy.add(text)
		return policy
	}
	files, _ := os.ReadDir(s.path(place))
	for _, file := range files {
		text, _ := os.ReadFile(filepath.Join(s.path(place), file.Name()))
		policy.add(text)
	}
	return policy
}
