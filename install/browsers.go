package install

// browser says where one looks for hosts: in a folder under the user's configuration folder on Linux and
// macOS, and under a key of HKEY_CURRENT_USER\Software on Windows.
type browser struct {
	name, linux, macOS, windows string
	// always registers it before its first start, when it has no folder yet.
	always bool
}

var browsers = []browser{
	{"Chrome", "google-chrome", "Google/Chrome", `Google\Chrome`, true},
	{"Chromium", "chromium", "Chromium", `Chromium`, true},
	{"Edge", "microsoft-edge", "Microsoft Edge", `Microsoft\Edge`, false},
	{"Brave", "BraveSoftware/Brave-Browser", "BraveSoftware/Brave-Browser", `BraveSoftware\Brave-Browser`, false},
	{"Vivaldi", "vivaldi", "Vivaldi", `Vivaldi`, false},
}
