package doctor

import (
	"slices"
	"strings"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/settings/policy"
	"plingside/install"
)

const managedLink = "Managed storage"

// checkPolicy shows each source. With no browser here, managed storage is what one last gave a host.
func checkPolicy(now policy.Policy, arrived policy.Arrived) (findings []install.Finding) {
	for _, source := range now.Sources {
		if source.Name != policy.ManagedName {
			findings = append(findings, ok("Policy", "%s sets %s", source.Name, source.Shown()))
			continue
		}
		findings = append(findings, ok(managedLink, "At %s, the extension %s was given %s",
			arrived.At.Local().Format(time.DateTime), arrived.Extension, source.Shown()))
	}
	if !arrived.At.IsZero() && jsontext.IsEmpty(arrived.Values) {
		findings = append(findings, ok(managedLink, "At %s, the extension %s was given no policy.",
			arrived.At.Local().Format(time.DateTime), arrived.Extension))
	}
	if dropped := droppedKeys(arrived); len(dropped) > 0 {
		findings = append(findings, warning(managedLink,
			"A browser drops a key that is misspelt or of the wrong type. `plingside bundle` writes them correctly. After a change, restart the browser.",
			"The browser's policy sets %s, which did not arrive.", strings.Join(dropped, ", ")))
	}
	if err := now.Stopped(); err != nil {
		findings = append(findings, failure("Policy", err))
	}
	return findings
}

func droppedKeys(arrived policy.Arrived) []string {
	return slices.DeleteFunc(install.System().ManagedKeys(arrived.Extension), func(key string) bool {
		return jsontext.Get(arrived.Values, key) != nil
	})
}
