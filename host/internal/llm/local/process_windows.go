package local

import (
	"os"
	"path/filepath"
	"syscall"
)

func installDirs() []string {
	return []string{filepath.Join(os.Getenv("LOCALAPPDATA"), "Programs", "Ollama")}
}

func attributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{HideWindow: true} }
