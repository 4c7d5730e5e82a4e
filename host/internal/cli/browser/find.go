package browser

import (
	"os"
	"os/exec"
	"runtime"

	"plingside/host/internal/base/problem"
)

var candidates = []string{
	"chromium", "google-chrome", "google-chrome-stable", "chromium-browser", "microsoft-edge", "brave-browser",
	"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	"/Applications/Chromium.app/Contents/MacOS/Chromium",
	"/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
	`C:\Program Files\Google\Chrome\Application\chrome.exe`,
	`C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe`,
}

// find gives the browser that was named, or else the first that is installed.
func find(named string) (string, error) {
	const hint = "Install Chromium or Chrome, or give a browser's path in PLINGSIDE_BROWSER."
	if named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return "", problem.New(problem.Usage, hint, "The browser %q cannot be run: %v", named, err)
		}
		return path, nil
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", problem.New(problem.Usage, hint, "No Chromium-based browser was found.")
}

// HasDisplay reports whether a window can be shown.
func HasDisplay() bool {
	return runtime.GOOS == "darwin" || runtime.GOOS == "windows" || os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}
