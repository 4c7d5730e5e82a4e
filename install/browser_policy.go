package install

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// browserPolicy is the part of a browser's own policy that decides whether the host starts.
type browserPolicy struct {
	NativeMessagingUserLevelHosts *bool
	NativeMessagingBlocklist      []string
	NativeMessagingAllowlist      []string
	ThirdParty                    struct{ Extensions map[string]map[string]any } `json:"3rdparty"`
	ExtensionSettings             map[string]extensionSetting
}

type extensionSetting struct {
	UpdateURL string `json:"update_url"`
}

// ManagedKeys lists the keys that the browsers' policies set for an extension, whether or not they arrive.
// On macOS it finds none.
func (s Scope) ManagedKeys(extension string) (keys []string) {
	for _, b := range browsers {
		keys = slices.AppendSeq(keys, maps.Keys(s.browserPolicy(b).ThirdParty.Extensions[extension]))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// add takes what fits from a JSON text, as a browser does.
func (p *browserPolicy) add(text []byte) { _ = json.Unmarshal(withoutBOM(text), p) }

func (p *browserPolicy) allowsUserHosts() bool {
	return p.NativeMessagingUserLevelHosts == nil || *p.NativeMessagingUserLevelHosts
}

func (p *browserPolicy) blocksHost() bool {
	return slices.Contains(p.NativeMessagingBlocklist, hostName) ||
		slices.Contains(p.NativeMessagingBlocklist, "*") && !slices.Contains(p.NativeMessagingAllowlist, hostName)
}

// forcedExtension knows a bundle's extension by the folder of its update manifest.
func (p *browserPolicy) forcedExtension() string {
	for id, setting := range p.ExtensionSettings {
		if strings.HasSuffix(setting.UpdateURL, "/"+webFolder+updateManifest) {
			return id
		}
	}
	return ""
}
