package install

import (
	"archive/zip"
	"bytes"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"encoding/xml"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"
)

func newKey(t *testing.T, bits int) *rsa.PrivateKey {
	key, err := rsa.GenerateKey(rand.Reader, bits)
	if err != nil {
		t.Fatal(err)
	}
	return key
}

// That a browser takes the CRX and the Linux files is tested in tests/release.
func TestABundleKeepsAPolicysTextAsTextInEveryFormat(t *testing.T) {
	files := fstest.MapFS{"manifest.json": {Data: []byte(`{"version": "1.2.3", "key": "ours"}`)}}
	policy := json.RawMessage(`{"on": true, "most": 300, "sites": ["https://bücher.example/<a>&"], "none": [],
		"file": "C:\\a \"b\"", "lines": "a\n[HKEY]", "overrides": [{"on": false}]}`)
	id, bundle, err := Fleet{
		Extensions: Extensions{files, files}, Key: newKey(t, 2048), URL: "https://example.com/a&b/", Policy: policy, Managed: policy,
		Schema: json.RawMessage(`{"properties": {"on": {"type": "boolean", "title": "<On>"}, "most": {"type": "integer"},
			"sites": {"type": "array", "items": {"type": "string"}}, "overrides": {"type": "array", "items": {"type": "object"}}}}`),
	}.Bundle()
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range bundle {
		if ending := path.Ext(name); ending == ".json" && !json.Valid(content) ||
			slices.Contains([]string{".xml", ".admx", ".adml", ".mobileconfig"}, ending) && xml.Unmarshal(content, new(struct{})) != nil {
			t.Errorf("%s is malformed:\n%s", name, content)
		}
	}

	bundle["windows/plingside.reg"], _ = unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Bytes(bundle["windows/plingside.reg"])
	for name, parts := range map[string][]string{
		"windows/plingside.reg": {
			`[HKEY_LOCAL_MACHINE\Software\Policies\Microsoft\Edge\3rdparty\extensions\` + id + "\\policy]\r\n" + `"file"="C:\\a \"b\""`,
			`"lines"=hex(1):61,00,0a,00,5b,`, `"most"=dword:0000012c`, `"none"="[]"`, `"overrides"="[{\"on\":false}]"`, "bücher",
		},
		"macos/plingside.mobileconfig":                                               {"com.google.Chrome.extensions." + id, "/&lt;a&gt;&amp;</string>", "<integer>300</integer>"},
		"web/plingside/update.xml":                                                   {`appid="` + id, `"https://example.com/a&amp;b/plingside/plingside-1.2.3.crx" version="1.2.3"`},
		"linux/etc/opt/chrome/native-messaging-hosts/plingside.host.json":            {id, "/opt/plingside/bin/plingside"},
		"macos/files/Library/Google/Chrome/NativeMessagingHosts/plingside.host.json": {id, "/Library/Application Support/Plingside/bin"},
	} {
		for _, part := range parts {
			if !bytes.Contains(bundle[name], []byte(part)) {
				t.Errorf("%s lacks %s:\n%s", name, part, bundle[name])
			}
		}
	}

	// The Group Policy editor refuses a whole template over one name that its language file lacks.
	for _, use := range regexp.MustCompile(`\$\((\w+)\.(\w+)\)`).FindAllStringSubmatch(string(bundle["windows/plingside.admx"]), -1) {
		if !bytes.Contains(bundle["windows/en-US/plingside.adml"], []byte("<"+use[1]+` id="`+use[2]+`">`)) {
			t.Errorf("the language file lacks %s", use[0])
		}
	}

	var manifest struct{ Key []byte }
	crx := bundle["web/plingside/plingside-1.2.3.crx"]
	archive, err := zip.NewReader(bytes.NewReader(crx), int64(len(crx)))
	if err != nil || readJSON(archive, "manifest.json", &manifest) != nil || idOf(manifest.Key) != id {
		t.Errorf("the packed manifest gives the id %s, not %s: %v", idOf(manifest.Key), id, err)
	}
}

func TestParseKeyTakesOnlyAKeyThatCanSign(t *testing.T) {
	key := newKey(t, 2048)
	pkcs8, _ := x509.MarshalPKCS8PrivateKey(key)
	file := func(kind string, content []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: content}))
	}
	for text, cause := range map[string]string{
		file("RSA PRIVATE KEY", x509.MarshalPKCS1PrivateKey(key)):               "",
		"\ufeff" + strings.ReplaceAll(file("PRIVATE KEY", pkcs8), "\n", "\r\n"): "",
		"secret":                             "not a PEM file",
		file("ENCRYPTED PRIVATE KEY", nil):   "passphrase",
		file("PUBLIC KEY", publicKeyOf(key)): "not a private RSA key",
		file("RSA PRIVATE KEY", x509.MarshalPKCS1PrivateKey(newKey(t, 1024))): "2048 bits",
	} {
		if got, err := ParseKey([]byte(text)); cause == "" && !key.Equal(got) || cause != "" && (err == nil || !strings.Contains(err.Error(), cause)) {
			t.Errorf("%.40q gave %v, not %q", text, err, cause)
		}
	}
}
