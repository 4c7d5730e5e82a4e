package server

import (
	"os"
	"path/filepath"

	"github.com/sirupsen/logrus"
)

const mostLogBytes = 5 << 20

// openLog appends to host.log, which several hosts may share, so it is rotated only at a start.
// Without the file the log goes to standard error, and so to the browser's.
func openLog(dir string) logrus.FieldLogger {
	log := logrus.New()
	path := filepath.Join(dir, "host.log")
	if info, err := os.Stat(path); err == nil && info.Size() > mostLogBytes {
		_ = os.Rename(path, path+".1")
	}
	if file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600); err == nil {
		log.SetOutput(file)
	}
	started := log.WithField("pid", os.Getpid())
	started.Info("host started")
	return started
}
