package install

// places says where one browser looks, on one system. $CONFIG is the user's folder for settings.
type places struct {
	// profile exists once the person has started the browser.
	profile string
	// user and system hold hosts: folders, or on Windows keys under Software.
	user, system []string
	// policy is a folder on Linux, a preference domain on macOS, and a key under Software\Policies on Windows.
	policy string
}

type browser struct {
	name string
	on   map[string]places
	// always registers it for a user before its first start.
	always bool
}

const (
	firefox = "Firefox"

	chromeOnLinux       = "/etc/opt/chrome/native-messaging-hosts"
	chromeOnMacOS       = "/Library/Google/Chrome/NativeMessagingHosts"
	chromeOnMacOSByUser = "$CONFIG/Google/Chrome/NativeMessagingHosts"
	chromeOnWindows     = `Google\Chrome`
)

// Several browsers read Chrome's places, and which do has changed between their releases, so they get both.
var browsers = []browser{
	{name: "Chrome", always: true, on: map[string]places{
		"linux":   unix("google-chrome", "/etc/opt/chrome/policies/managed", chromeOnLinux),
		"darwin":  unix("Google/Chrome", "com.google.Chrome", chromeOnMacOS),
		"windows": windows("Google/Chrome", `Google\Chrome`, chromeOnWindows),
	}},
	{name: "Chromium", always: true, on: map[string]places{
		"linux":   unix("chromium", "/etc/chromium/policies/managed", "/etc/chromium/native-messaging-hosts"),
		"darwin":  unix("Chromium", "org.chromium.Chromium", "/Library/Application Support/Chromium/NativeMessagingHosts"),
		"windows": windows("Chromium", "Chromium", "Chromium"),
	}},
	{name: "Edge", on: map[string]places{
		"linux":   unix("microsoft-edge", "/etc/opt/edge/policies/managed", "/etc/opt/edge/native-messaging-hosts"),
		"darwin":  unix("Microsoft Edge", "com.microsoft.Edge", "/Library/Microsoft/Edge/NativeMessagingHosts"),
		"windows": windows("Microsoft/Edge", `Microsoft\Edge`, `Microsoft\Edge`),
	}},
	{name: "Brave", on: map[string]places{
		"linux":   unix("BraveSoftware/Brave-Browser", "/etc/brave/policies/managed", chromeOnLinux),
		"darwin":  unix("BraveSoftware/Brave-Browser", "com.brave.Browser", chromeOnMacOS).and(chromeOnMacOSByUser),
		"windows": windows("BraveSoftware/Brave-Browser", `BraveSoftware\Brave`, `BraveSoftware\Brave-Browser`, chromeOnWindows),
	}},
	{name: "Vivaldi", on: map[string]places{
		"linux":   unix("vivaldi", "", "/etc/opt/vivaldi/native-messaging-hosts", chromeOnLinux),
		"darwin":  unix("Vivaldi", "", "/Library/Application Support/Vivaldi/NativeMessagingHosts", chromeOnMacOS),
		"windows": windows("Vivaldi", "", "Vivaldi", chromeOnWindows),
	}},
	{name: "Arc", on: map[string]places{
		"darwin":  unix("Arc/User Data", "company.thebrowser.Browser", chromeOnMacOS).and(chromeOnMacOSByUser),
		"windows": windows("Packages/TheBrowserCompany.Arc_ttt1ap7aakyb4/LocalCache/Local/Arc", "", chromeOnWindows),
	}},
	{name: firefox, always: true, on: map[string]places{
		"linux": {
			user:   []string{"$HOME/.mozilla/native-messaging-hosts"},
			system: []string{"/usr/lib/mozilla/native-messaging-hosts", "/usr/lib64/mozilla/native-messaging-hosts"},
		},
		"darwin": {
			user:   []string{"$CONFIG/Mozilla/NativeMessagingHosts"},
			system: []string{"/Library/Application Support/Mozilla/NativeMessagingHosts"},
		},
		"windows": {user: []string{"Mozilla"}, system: []string{"Mozilla"}},
	}},
}

func unix(profile, policy string, system ...string) places {
	return places{"$CONFIG/" + profile, []string{"$CONFIG/" + profile + "/NativeMessagingHosts"}, system, policy}
}

func windows(profile, policy string, keys ...string) places {
	return places{"$LOCALAPPDATA/" + profile + "/User Data", keys, keys, policy}
}

func (p places) and(user string) places {
	p.user = append(p.user, user)
	return p
}
