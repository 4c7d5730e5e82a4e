package install

import (
	"cmp"
	"crypto/rsa"
	"encoding/json"
	"encoding/xml"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

const (
	webFolder      = "plingside/"
	updateManifest = "update.xml"
)

// Fleet is what an organisation's bundle is made from.
type Fleet struct {
	Extensions Extensions
	Key        *rsa.PrivateKey
	// URL is where the organisation serves the bundle's web folder.
	URL string
	// Policy is a valid policy file, Managed its part for managed storage, and Schema the schema of that.
	Policy, Managed, Schema json.RawMessage
	// Packs holds the files of the policy's site packs, by their paths from its folder.
	Packs map[string][]byte
	// AllowUserHosts leaves the browsers' NativeMessagingUserLevelHosts alone.
	AllowUserHosts bool
}

// bundle is a Fleet on its way to files.
type bundle struct {
	Fleet
	id, release string
	schema      schema
	managed     map[string]any
	files       map[string][]byte
}

type schema struct {
	Type, Title, Description string
	Items                    *schema
	Properties               map[string]schema
}

// IsTextList is for the Group Policy templates, which have an editor for such a list.
func (s schema) IsTextList() bool { return s.Items != nil && s.Items.Type == "string" }

// Bundle gives the id of the organisation's extension, and the bundle's files by their paths.
func (f Fleet) Bundle() (id string, files map[string][]byte, err error) {
	f.URL = strings.TrimRight(f.URL, "/") + "/" + webFolder
	b := &bundle{Fleet: f, id: idOf(publicKeyOf(f.Key)), files: map[string][]byte{}}
	if err := cmp.Or(json.Unmarshal(f.Managed, &b.managed), json.Unmarshal(f.Schema, &b.schema), b.addExtensions()); err != nil {
		return "", nil, err
	}
	b.addUnixTree("linux", "linux", "/etc/plingside")
	b.addLinuxPolicies()
	b.addUnixTree("macos/files", "darwin", systemDir("darwin"))
	b.addMacOSProfile()
	b.addFirefoxPolicies()
	return b.id, b.files, b.addWindows()
}

// WriteBundle makes files that everyone can read, since a copy keeps their modes and users' browsers read it.
func WriteBundle(folder string, files map[string][]byte) error {
	defer makeNewFilesPublic()()
	for name, content := range files {
		if err := replaceFile(filepath.Join(folder, name), content, 0o755, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func readJSON(files fs.FS, name string, into any) error {
	text, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

func (b *bundle) addExtensions() error {
	var manifest map[string]any
	if err := readJSON(b.Extensions.Chromium, "manifest.json", &manifest); err != nil {
		return err
	}
	b.release, _ = manifest["version"].(string)
	// After the first install, a browser asks for updates where the manifest says.
	manifest["key"], manifest["update_url"] = publicKeyOf(b.Key), b.URL+updateManifest
	archive, err := zipOf(b.Extensions.Chromium, indented(manifest))
	if err != nil {
		return err
	}
	name := "plingside-" + b.release + ".crx"
	if b.files["web/"+webFolder+name], err = signCRX(archive, b.Key); err != nil {
		return err
	}
	b.files["web/"+webFolder+updateManifest] = []byte(xml.Header + `<gupdate xmlns="http://www.google.com/update2/response" protocol="2.0">
  <app appid="` + b.id + `">
    <updatecheck codebase="` + xmlText(b.URL+name) + `" version="` + b.release + `"/>
  </app>
</gupdate>
`)
	b.files["web/"+webFolder+b.addOnName()], err = zipOf(b.Extensions.Firefox, nil)
	return err
}

func (b *bundle) addOnName() string { return "plingside-firefox-" + b.release + ".xpi" }

func (b *bundle) forced() map[string]any {
	return map[string]any{"installation_mode": "force_installed", "update_url": b.URL + updateManifest}
}

// browserSettings forces the extension. A host that a user installs would come before the machine's, and could
// be any program, so those are turned off.
func (b *bundle) browserSettings() map[string]any {
	settings := map[string]any{"ExtensionSettings": map[string]any{b.id: b.forced()}}
	if !b.AllowUserHosts {
		settings["NativeMessagingUserLevelHosts"] = false
	}
	return settings
}

// addUnixTree adds the host manifests and the policy file, under their paths on the machine.
func (b *bundle) addUnixTree(folder, goos, policyFolder string) {
	for _, browser := range browsers {
		for _, place := range browser.on[goos].system {
			b.files[path.Join(folder, place, manifestName)] = manifestFor(browser, systemDir(goos)+"/bin/plingside", []string{b.id})
		}
	}
	b.addPolicy(path.Join(folder, policyFolder))
}

func (b *bundle) addPolicy(folder string) {
	b.files[path.Join(folder, "policy.json")] = indented(b.Policy)
	for name, content := range b.Packs {
		b.files[path.Join(folder, name)] = content
	}
}

func (b *bundle) addLinuxPolicies() {
	settings := b.browserSettings()
	settings["3rdparty"] = map[string]any{"extensions": map[string]any{b.id: b.managed}}
	for _, browser := range governable("linux") {
		b.files[path.Join("linux", browser.on["linux"].policy, "plingside.json")] = indented(settings)
	}
}

// addFirefoxPolicies stands apart, because Firefox reads one file, which the organisation may have already.
func (b *bundle) addFirefoxPolicies() {
	b.files["firefox/policies.json"] = indented(map[string]any{"policies": map[string]any{
		"ExtensionSettings": map[string]any{
			firefoxID: map[string]any{"installation_mode": "force_installed", "install_url": b.URL + b.addOnName()},
		},
		"3rdparty": map[string]any{"Extensions": map[string]any{firefoxID: b.managed}},
	}})
}

// governable lists the Chromium browsers whose place for policy is known.
func governable(goos string) (found []browser) {
	for _, b := range browsers {
		if b.on[goos].policy != "" {
			found = append(found, b)
		}
	}
	return found
}

func xmlText(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text))
	return escaped.String()
}
