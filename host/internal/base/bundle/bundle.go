// Package bundle holds the built extension and scripts, which `make build` copies in before it compiles the program.
package bundle

import (
	"embed"
	"io/fs"

	"plingside/host/internal/base/problem"
)

// Release is the program's release, and the version in the extension's manifest.
const Release = "0.1.0"

//go:embed all:built
var built embed.FS

// Extension gives the extension's files.
func Extension() (fs.FS, error) { return folder("built/extension") }

// Firefox gives them as Firefox needs them.
func Firefox() (fs.FS, error) { return folder("built/extension-firefox") }

// Scripts gives what the gateway serves to pages. It is empty in a program that was built without them.
func Scripts() fs.FS {
	scripts, _ := fs.Sub(built, "built/in-page")
	return scripts
}

func folder(name string) (fs.FS, error) {
	if _, err := fs.Stat(built, name+"/manifest.json"); err != nil {
		return nil, problem.New(problem.Usage, "Run `make build` in the repository, and use bin/plingside.",
			"This program was built without the extension.")
	}
	return fs.Sub(built, name)
}
