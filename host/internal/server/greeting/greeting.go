// Package greeting remembers what the extension last told a host, so that doctor can show it.
package greeting

import (
	"encoding/json"
	"os"
	"path/filepath"
	"time"

	"plingside/host/internal/settings/config"
	"plingside/protocol"
)

const (
	fileName = "extension.json"
	format   = "plingside.greeting/1"
)

// Greeting is only ever shown. Nothing is decided by it.
type Greeting struct {
	Format    string         `json:"format"`
	Time      time.Time      `json:"time"`
	Extension protocol.Hello `json:"extension"`
}

// Save replaces the last greeting. A failure costs only doctor's line about it.
func Save(dataDir string, greeting Greeting) {
	greeting.Format, greeting.Time = format, time.Now()
	text, _ := json.Marshal(greeting)
	_ = config.WritePrivate(filepath.Join(dataDir, fileName), text)
}

// Last gives the latest greeting, if there has been one.
func Last(dataDir string) (greeting Greeting, found bool) {
	text, _ := os.ReadFile(filepath.Join(dataDir, fileName))
	found = json.Unmarshal(text, &greeting) == nil && greeting.Format == format
	return greeting, found
}
