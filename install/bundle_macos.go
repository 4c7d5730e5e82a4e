package install

import (
	"crypto/sha256"
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// addMacOSProfile gives each browser two payloads: its own settings, and the extension's managed storage.
func (b *bundle) addMacOSProfile() {
	var payloads []any
	for _, browser := range governable("darwin") {
		domain := browser.on["darwin"].policy
		payloads = append(payloads, b.payload(domain, b.browserSettings()), b.payload(domain+".extensions."+b.id, b.managed))
	}
	profile := b.payload("Configuration", map[string]any{
		"PayloadDisplayName": "Plingside", "PayloadScope": "System", "PayloadContent": payloads,
	})
	b.files["macos/plingside.mobileconfig"] = []byte(xml.Header +
		`<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">` +
		"\n<plist version=\"1.0\">\n" + plist(profile, "") + "</plist>\n")
}

// payload derives its identifiers from the extension's id, so that a later bundle replaces this one.
func (b *bundle) payload(kind string, content map[string]any) map[string]any {
	identifier := "plingside." + b.id + "." + kind
	sum := sha256.Sum256([]byte(identifier))
	payload := map[string]any{
		"PayloadType": kind, "PayloadVersion": 1.0, "PayloadIdentifier": identifier,
		"PayloadUUID": fmt.Sprintf("%X-%X-%X-%X-%X", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16]),
	}
	maps.Copy(payload, content)
	return payload
}

// plist spells a decoded JSON value. A policy's numbers are whole.
func plist(value any, indent string) string {
	var inner strings.Builder
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if value[key] != nil {
				inner.WriteString(indent + "  <key>" + xmlText(key) + "</key>\n" + plist(value[key], indent+"  "))
			}
		}
		return indent + "<dict>\n" + inner.String() + indent + "</dict>\n"
	case []any:
		for _, item := range value {
			inner.WriteString(plist(item, indent+"  "))
		}
		return indent + "<array>\n" + inner.String() + indent + "</array>\n"
	case bool:
		return fmt.Sprintf("%s<%t/>\n", indent, value)
	case float64:
		return fmt.Sprintf("%s<integer>%.0f</integer>\n", indent, value)
	default:
		return indent + "<string>" + xmlText(fmt.Sprint(value)) + "</string>\n"
	}
}
