package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"plingside/host/internal/llm/model/modeltest"
	"plingside/host/internal/store"
	"plingside/protocol"
)

// "status" prints the exit status, which a script could otherwise only tell from zero.
func TestMain(m *testing.M) {
	launchWindow = launchFakeWindow
	testscript.Main(m, map[string]func(){"plingside": func() { os.Exit(Main()) }, "status": func() { println("status", Main()) }})
}

// The commands run with the whole host, on the pages of fakeWindow. "will" scripts the model, and "asked N" prints
// its Nth request. "holds OWNER" stores a conversation.
func TestTranscripts(t *testing.T) {
	modelOf := func(script *testscript.TestScript) *modeltest.Server {
		return script.Value("model").(*modeltest.Server)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			model := modeltest.Start()
			env.Defer(model.Close)
			env.Values["model"] = model
			for name, value := range model.Settings() {
				env.Setenv(name, value)
			}
			env.Setenv("PLINGSIDE_HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("GORACE", "atexit_sleep_ms=0 "+os.Getenv("GORACE"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"will": func(script *testscript.TestScript, _ bool, replies []string) { modelOf(script).Will(replies...) },
			"holds": func(script *testscript.TestScript, _ bool, args []string) {
				data, err := store.Open(script.Getenv("PLINGSIDE_HOME"))
				script.Check(err)
				defer data.Close()
				script.Check(data.Of(args[0]).SaveEntry("c", protocol.Entry{Seq: 1, Kind: protocol.EntryRequest, Text: "Of " + args[0]}))
			},
			"asked": func(script *testscript.TestScript, _ bool, args []string) {
				n, err := strconv.Atoi(args[0])
				script.Check(err)
				fmt.Fprintln(script.Stdout(), modelOf(script).Requests()[n-1])
			},
		},
	})
}
