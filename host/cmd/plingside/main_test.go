package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"plingside/host/internal/cli"
)

// "status" prints the exit status, which a script could otherwise only tell from zero.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"plingside": main, "status": func() { println("status", cli.Main()) }})
}

// These transcripts need no browser. The commands that do are tested in internal/cli and tests/main-job.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: func(env *testscript.Env) error {
		env.Setenv("PLINGSIDE_HOME", filepath.Join(env.WorkDir, "home"))
		env.Setenv("PLINGSIDE_BROWSER", "no-such-browser")
		env.Setenv("GORACE", "atexit_sleep_ms=0 "+os.Getenv("GORACE"))
		return nil
	}})
}
