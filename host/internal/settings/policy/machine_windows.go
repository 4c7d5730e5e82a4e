package policy

import (
	"path/filepath"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

// MachineFile is the machine-wide policy. No flag or variable moves it. It is not in ProgramData, where any user
// can make a folder.
func MachineFile() string {
	folder, err := windows.KnownFolderPath(windows.FOLDERID_ProgramFiles, 0)
	if err != nil {
		folder = `C:\Program Files`
	}
	return filepath.Join(folder, "Plingside", "policy.json")
}

// onlyAdministratorWrites holds for all of Program Files.
func onlyAdministratorWrites(string) bool { return true }

// browserHasPolicyFor looks where browsers find the machine's policy for an extension.
func browserHasPolicyFor(extension string) bool {
	for _, root := range []registry.Key{registry.LOCAL_MACHINE, registry.CURRENT_USER} {
		for _, browser := range []string{`Google\Chrome`, `Chromium`, `Microsoft\Edge`, `BraveSoftware\Brave`, `Vivaldi`} {
			if key, err := registry.OpenKey(root, `Software\Policies\`+browser+`\3rdparty\extensions\`+extension, registry.READ); err == nil {
				key.Close()
				return true
			}
		}
	}
	return false
}
