//go:build !linux && !windows

package local

import "syscall"

func installDirs() []string {
	return []string{"/opt/homebrew/bin", "/usr/local/bin", "/Applications/Ollama.app/Contents/Resources"}
}

func attributes() *syscall.SysProcAttr { return nil }
