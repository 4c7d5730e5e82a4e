package install

import (
	"path/filepath"

	"golang.org/x/sys/windows/registry"
)

const programName = "plingside.exe"

func (b browser) key() string { return `Software\` + b.windows + `\NativeMessagingHosts\` + hostName }

func (b browser) wanted() bool {
	key, err := registry.OpenKey(registry.CURRENT_USER, `Software\`+b.windows, registry.QUERY_VALUE)
	if err == nil {
		key.Close()
	}
	return b.always || err == nil
}

func (b browser) register(program string) error {
	manifest := filepath.Join(filepath.Dir(program), hostName+".json")
	if err := writeManifest(manifest, program); err != nil {
		return err
	}
	key, _, err := registry.CreateKey(registry.CURRENT_USER, b.key(), registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	return key.SetStringValue("", manifest)
}

func (b browser) unregister() error { return registry.DeleteKey(registry.CURRENT_USER, b.key()) }
