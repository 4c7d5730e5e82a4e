package policy

import (
	"net/url"
	"os"
	"path/filepath"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

// Arrived is what a browser last gave a host from its managed storage. It is kept for `doctor` and `policy explain`
// to show, and no host ever obeys it.
type Arrived struct {
	Version   int             `json:"version"`
	At        time.Time       `json:"at"`
	Extension string          `json:"extension"`
	Values    protocol.Object `json:"values"`
}

// ArrivedFile is where it is kept.
func ArrivedFile(dataDir string) string { return filepath.Join(dataDir, "managed-policy.json") }

// NoteOf gives the content of that file.
func NoteOf(managed protocol.ManagedPolicy) []byte {
	return jsontext.Of(Arrived{1, time.Now().Truncate(time.Second), managed.Extension, jsontext.From(managed.Values).Object()})
}

// LastArrived gives a zero time if no browser has started a host with this data folder.
func LastArrived(dataDir string) (arrived Arrived) {
	content, _ := os.ReadFile(ArrivedFile(dataDir))
	jsontext.Read(content, &arrived)
	return arrived
}

// Shown gives a document's keys for a person to read, without the values that may be secret.
func (d Document) Shown() protocol.Object {
	if d.AuditHeaders != nil {
		d.AuditHeaders = []string{"(not shown)"}
	}
	if proxy, err := url.Parse(d.Proxy); err == nil {
		d.Proxy = proxy.Redacted()
	}
	return protocol.Object(jsontext.Of(d))
}
