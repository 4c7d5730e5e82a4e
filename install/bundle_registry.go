package install

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"text/template"

	"golang.org/x/text/encoding/unicode"
)

const policiesKey = `Software\Policies\`

//go:embed plingside.admx.tmpl plingside.adml.tmpl
var groupPolicyTemplates embed.FS

func (b *bundle) addWindows() (err error) {
	b.addPolicy("windows")
	b.files["windows/"+manifestName] = manifestFor(browser{}, `C:\Program Files\Plingside\bin\plingside.exe`, []string{b.id})
	// The registry editor takes other letters than ASCII only from UTF-16.
	b.files["windows/plingside.reg"], err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().
		Bytes([]byte(strings.ReplaceAll(b.registryFile(), "\n", "\r\n")))
	return cmp.Or(err, b.addGroupPolicy("windows/plingside.admx", "plingside.admx.tmpl"),
		b.addGroupPolicy("windows/en-US/plingside.adml", "plingside.adml.tmpl"))
}

func (b *bundle) registryFile() string {
	text := "Windows Registry Editor Version 5.00\n"
	for _, browser := range governable("windows") {
		root := `HKEY_LOCAL_MACHINE\` + policiesKey + browser.on["windows"].policy
		if !b.AllowUserHosts {
			text += registryKey(root, map[string]any{"NativeMessagingUserLevelHosts": false})
		}
		text += registryKey(root+`\ExtensionSettings\`+b.id, b.forced())
		// The key goes first, or a setting that the policy no longer has would stay.
		managed := root + `\3rdparty\extensions\` + b.id + `\policy`
		text += "\n[-" + managed + "]\n" + registryKey(managed, b.managed)
	}
	return text
}

func registryKey(key string, values map[string]any) string {
	text := "\n[" + key + "]\n"
	for _, name := range slices.Sorted(maps.Keys(values)) {
		text += registryValue(name) + "=" + registryValue(values[name]) + "\n"
	}
	return text
}

// registryValue gives a list or an object as JSON text, which a browser reads by the schema.
func registryValue(value any) string {
	switch value := value.(type) {
	case bool:
		if value {
			return "dword:00000001"
		}
		return "dword:00000000"
	case float64:
		if value >= 0 && value <= math.MaxInt32 {
			return fmt.Sprintf("dword:%08x", int(value))
		}
	case string:
		if !strings.ContainsAny(value, "\r\n\x00") {
			return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(value) + `"`
		}
		// A quoted value cannot hold a line break, so this is the same type, byte by byte.
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(value + "\x00")
		return "hex(1):" + strings.ReplaceAll(fmt.Sprintf("% x", wide), " ", ",")
	}
	text, _ := json.Marshal(value)
	return registryValue(string(text))
}

// addGroupPolicy offers every managed key for each browser, to edit in Group Policy or Intune.
func (b *bundle) addGroupPolicy(file, name string) error {
	keys := map[string]string{}
	for _, browser := range governable("windows") {
		keys[browser.name] = policiesKey + browser.on["windows"].policy
	}
	var text bytes.Buffer
	err := template.Must(template.New(name).Funcs(template.FuncMap{"xml": xmlText}).ParseFS(groupPolicyTemplates, name)).
		Execute(&text, map[string]any{"ID": b.id, "Browsers": keys, "Settings": b.schema.Properties, "Forced": b.forced()})
	b.files[file] = text.Bytes()
	return err
}
