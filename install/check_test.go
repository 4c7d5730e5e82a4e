//go:build !windows

package install

import (
	"fmt"
	"os"
	"regexp"
	"testing"
)

func TestCheckNamesEachBrokenLinkAndItsRemedy(t *testing.T) {
	const (
		manifest = "$CONFIG/chromium/NativeMessagingHosts/plingside.host.json"
		policy   = "/etc/chromium/policies/managed/company.json"
		noUsers  = "\ufeff" + `{"NativeMessagingUserLevelHosts": false}`
		forced   = `{"ExtensionSettings": {"` + organisationID + `": {"update_url": "https://example.com/plingside/update.xml"}}}`
	)
	write := func(place, text string) func(user, system Scope) {
		return func(user, _ Scope) { put(t, user.path(place), text) }
	}
	for want, damage := range map[string]func(user, system Scope){
		`^$`: func(Scope, Scope) {},
		`^error Chromium: .*not registered: the file .*Zoë.* is missing.*plingside install`: func(user, _ Scope) { _ = os.Remove(user.path(manifest)) },
		`^error Brave: .*not registered.*plingside install`:                                 write("$CONFIG/BraveSoftware/Brave-Browser/Local State", ""),
		`^error Chromium: .*cannot be read.*plingside install`:                              write(manifest, "{"),
		`^error Chromium: .*needs the name`:                                                 write(manifest, "{}"),
		`^error Chromium: .*"/gone", which is not`:                                          write(manifest, string(manifestFor(browser{}, "/gone", nil))),
		`^error Chromium: .*"sh", which is not the whole path`:                              write(manifest, string(manifestFor(browser{}, "sh", nil))),
		`^error Chromium: .*does not allow the extension mpga`:                              write(manifest, string(manifestFor(browser{}, "/bin/sh", []string{organisationID}))),
		`^error Firefox: .*does not allow the extension assistant@plingside`:                write("$HOME/.mozilla/native-messaging-hosts/plingside.host.json", string(manifestFor(browser{}, "/bin/sh", nil))),
		`^error Chrome: .*a program that you can run`:                                       func(user, _ Scope) { _ = os.Chmod(user.program(), 0o644) },
		`^error Chromium: .*turns off hosts that a user installs.*install --system`:         write(policy, noUsers),
		`^error Chromium: .*Blocklist.*add plingside.host to NativeMessagingAllowlist`:      write(policy, `{"NativeMessagingBlocklist": ["*"]}`),
		`^error Chromium: .*--extension-id ` + organisationID:                               write(policy, forced),
		`^warning Chromium \(Snap\): .*sandbox.*\.deb`:                                      write("$HOME/snap/chromium/current", ""),
		`^warning Brave \(Flatpak\): .*sandbox.*\.deb`:                                      write("$HOME/.var/app/com.brave.Browser/config", ""),
		`\A\z`: func(user, system Scope) {
			write(policy, noUsers)(user, system)
			write(policy+".2", forced)(user, system)
			write(policy+".3", `{"NativeMessagingBlocklist": ["*"], "NativeMessagingAllowlist": ["plingside.host"]}`)(user, system)
			mustInstall(t, system, "main.js", organisationID)
		},
	} {
		user, system := machine(t, "linux")
		mustInstall(t, user, "main.js")
		damage(user, system)
		findings, _ := Check(user, system)
		got := ""
		for _, f := range findings {
			if f.Level != OK {
				got += fmt.Sprintf("%s %s: %s %s\n", f.Level, f.Link, f.Message, f.Remedy)
			}
		}
		if !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("wanted %s, got\n%s", want, got)
		}
	}
}
