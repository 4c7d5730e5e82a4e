package install

import (
	"cmp"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Level says how much a finding matters.
type Level string

// Only a Failure keeps Plingside from working.
const (
	OK      Level = "ok"
	Warning Level = "warning"
	Failure Level = "error"
)

// Finding is the state of one link between a browser and the host.
type Finding struct {
	Link    string `json:"link"`
	Level   Level  `json:"severity"`
	Message string `json:"message"`
	Remedy  string `json:"hint,omitempty"`
}

// Check follows each browser's way to the host as the browser would. It also gives the programs that it
// arrives at.
func Check(user, system Scope) (findings []Finding, programs []string) {
	for _, b := range browsers {
		if !user.serves(b) {
			continue
		}
		finding, program := checkBrowser(b, user, system)
		findings = append(findings, finding)
		if program != "" && !slices.Contains(programs, program) {
			programs = append(programs, program)
		}
	}
	return append(findings, user.Confined()...), programs
}

func checkBrowser(b browser, user, system Scope) (finding Finding, program string) {
	policy := system.browserPolicy(b)
	fail := func(remedy, format string, args ...any) (Finding, string) {
		return Finding{b.name, Failure, fmt.Sprintf(format, args...), remedy}, ""
	}
	if policy.blocksHost() {
		return fail("Ask your administrator to add "+hostName+" to NativeMessagingAllowlist.", "The browser's policy NativeMessagingBlocklist blocks the host.")
	}

	// A user's own registration comes first, where the browser's policy lets it count.
	scope := user
	path, lacks := user.find(b)
	if shared, sharedLacks := system.find(b); !policy.allowsUserHosts() || path == "" && shared != "" {
		scope, path, lacks = system, shared, sharedLacks
	}
	again := "Run " + scope.installCommand() + "."
	if lacks != "" && !policy.allowsUserHosts() {
		return fail(again, "The browser's policy turns off hosts that a user installs, and %s is missing.", lacks)
	} else if lacks != "" {
		return fail(again, "The host is not registered: %s is missing.", lacks)
	}

	manifest, err := readManifest(path)
	if err != nil {
		return fail(again, "The manifest %s cannot be read: %v.", path, err)
	}
	if manifest.Name != hostName || manifest.Type != "stdio" || manifest.Description == "" {
		return fail(again, "The manifest %s needs the name %s, the type stdio and a description.", path, hostName)
	}
	if _, err := exec.LookPath(manifest.Path); err != nil || !filepath.IsAbs(manifest.Path) {
		return fail(again, "The manifest %s names %q, which is not the whole path of a program that you can run.", path, manifest.Path)
	}

	allowed, wanted := manifest.extensionIDs(), cmp.Or(policy.forcedExtension(), ExtensionID)
	if b.name == firefox {
		allowed, wanted = manifest.AddOns, firefoxID
	}
	if slices.Contains(allowed, wanted) {
		return Finding{Link: b.name, Level: OK, Message: "Registered in " + path}, manifest.Path
	}
	if b.name != firefox && (scope.isSystem || wanted != ExtensionID) {
		again = "Run " + scope.installCommand() + ", with --extension-id " + wanted + "."
	}
	if scope.isSystem && wanted == ExtensionID && len(allowed) > 0 {
		// It may be meant: an organisation's extension has an id of its own.
		return Finding{b.name, Warning, fmt.Sprintf("The manifest %s allows only the extension %s.", path, strings.Join(allowed, ", ")),
			"Is that the id on the browser's extensions page? If it shows " + wanted + ": " + again}, manifest.Path
	}
	return fail(again, "The manifest %s does not allow the extension %s.", path, wanted)
}

// find gives a browser's manifest, and names a place that has none.
func (s Scope) find(b browser) (path, lacks string) {
	for _, place := range s.hostPlaces(b) {
		found := s.registered(b, place)
		if path = cmp.Or(path, found); found == "" {
			lacks = cmp.Or(lacks, s.lacks(b, place))
		}
	}
	return path, lacks
}
