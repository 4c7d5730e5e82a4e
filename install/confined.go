package install

// A confined browser looks for hosts inside its sandbox. One that was copied there could not read the
// machine's policy, so none is.
var confined = []struct{ name, kind, folder string }{
	{"Chromium", "Snap", "snap/chromium"},
	{"Brave", "Snap", "snap/brave"},
	{"Vivaldi", "Snap", "snap/vivaldi"},
	{firefox, "Snap", "snap/firefox"},
	{"Chrome", "Flatpak", ".var/app/com.google.Chrome"},
	{"Chromium", "Flatpak", ".var/app/org.chromium.Chromium"},
	{"Edge", "Flatpak", ".var/app/com.microsoft.Edge"},
	{"Brave", "Flatpak", ".var/app/com.brave.Browser"},
	{"Vivaldi", "Flatpak", ".var/app/com.vivaldi.Vivaldi"},
	{firefox, "Flatpak", ".var/app/org.mozilla.firefox"},
}

// Confined warns of the user's Snap and Flatpak browsers.
func (s Scope) Confined() (findings []Finding) {
	for _, b := range confined {
		if !exists(s.path("$HOME/" + b.folder)) {
			continue
		}
		message := "Its sandbox keeps it from starting the host."
		if b.name == firefox {
			message = "It can start the host only if your desktop has a portal for that, and you allow it."
		}
		findings = append(findings, Finding{b.name + " (" + b.kind + ")", Warning, message,
			"Use a browser that is installed from its maker's .deb or .rpm package."})
	}
	return findings
}
