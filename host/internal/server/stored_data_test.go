package server

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/store"
	"plingside/protocol"
)

// The release wrote this folder itself, as a person added a task, saved it as a recipe, ran that over two rows, chose
// to be asked before every change, and refused a deletion.
func (r *rig) useReleasedData() (file string) {
	r.must(os.CopyFS(r.home, os.DirFS("testdata/release-92e91e6")))
	return filepath.Join(r.home, "plingside.db")
}

func TestDataOfTheFirstReleaseOpensWhole(t *testing.T) {
	r := newRig(t)
	r.useReleasedData()
	e := r.start()

	permissions := call(e, protocol.PermissionList, none)
	if permissions.Mode != protocol.ModeAsk || len(permissions.Sites) != 1 {
		t.Fatalf("%+v", permissions)
	}
	e.open(permissions.Sites[0].Origin + "/todo/")
	var shapes []string
	for _, info := range call(e, protocol.ConversationList, protocol.SearchParams{}) {
		shape := info.Title + ":"
		for _, entry := range call(e, protocol.ConversationGet, protocol.ConversationRef{Conversation: info.ID}).Entries {
			shape += " " + string(entry.Kind)
		}
		shapes = append(shapes, shape)
	}
	const want = "Delete the milk: request question step answer summary; Shopping: request step row step row summary; Add bread: request question step answer summary"
	if got := strings.Join(shapes, "; "); got != want {
		t.Error(got)
	}

	found := call(e, protocol.ConversationList, protocol.SearchParams{Query: "add BREAD"})
	e.ask(in(found[0].ID, 1), "What did I ask?", "For bread.")
	if !strings.Contains(r.lastRequest(), "Add bread") {
		t.Error("the model's memory of the conversation is gone")
	}

	rows := &protocol.File{Name: "rows.csv", Content: []byte("item\nTea\n豆腐\n")}
	replayed := call(e, protocol.RecipeRun, protocol.ReplayParams{TabsParams: in("again", 1), Recipe: call(e, protocol.RecipeList, none)[0], CSV: rows})
	if len(replayed.Rows) != 2 || replayed.Rows[0].Status != protocol.RowSkipped || replayed.Rows[1].Status != protocol.RowSkipped {
		t.Errorf("%+v", replayed.Rows)
	}

	e.ask(in("new", 1), "Ship it", `ship{"record":"o1"}`, "Shipped.")
	e.quit()
	log := r.openHost().audit
	var fourth []byte
	for line := range log.Lines() {
		if bytes.Contains(line, []byte(`"seq":4,`)) {
			fourth = line
		}
	}
	if event, err := log.Verify(); err != nil || event.Seq != 5 || !bytes.Contains(fourth, []byte("6d1a871c0b6759e924787aec6d9f3bdc0aa3ab16c92fdc422c0a271c4003aea5")) {
		t.Errorf("%+v, %v, after %s", event, err, fourth)
	}
}

func TestADamagedDatabaseIsNamedKeptAndReplacedOnRequest(t *testing.T) {
	for name, damage := range map[string]func(whole []byte) []byte{
		"cut to nothing":   func([]byte) []byte { return nil },
		"cut to one byte":  func(whole []byte) []byte { return whole[:1] },
		"cut in half":      func(whole []byte) []byte { return whole[:len(whole)/2] },
		"another file":     func([]byte) []byte { return bytes.Repeat([]byte("Dear diary\n"), 999) },
		"overwritten":      func(whole []byte) []byte { return append(whole[:8192], make([]byte, len(whole)-8192)...) },
		"with garbled row": func(whole []byte) []byte { return bytes.ReplaceAll(whole, []byte(`{"mode":`), []byte(`?"mode":`)) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			file := r.useReleasedData()
			whole, err := os.ReadFile(file)
			r.must(err)
			r.must(os.WriteFile(file, damage(whole), 0o600))
			if _, err := store.Check(r.home); !problem.Is(err, protocol.CodeStoreDamaged) {
				t.Errorf("the check: %v", err)
			}
			before, err := os.ReadFile(file)
			r.must(err)

			e := r.start()
			call(e, protocol.HostHello, protocol.Hello{})
			if _, err := try(e, protocol.PermissionList, none); !problem.Is(err, protocol.CodeStoreDamaged) || !strings.Contains(err.Error(), file) {
				t.Fatal(err)
			}
			if kept, err := os.ReadFile(call(e, protocol.DataReset, none).Path); err != nil || !bytes.Equal(kept, before) {
				t.Errorf("the file was not kept as it was: %v", err)
			}
			e.quit()
			if outcome, _ := r.start().open(shop+"/").ask(in("c", 1), "Ship it", `ship{"record":"o1"}`, "Shipped."); outcome != protocol.OutcomeDone {
				t.Error(outcome)
			}
		})
	}
}

func TestASoundDatabaseIsNeverReset(t *testing.T) {
	r := newRig(t)
	r.useReleasedData()
	e := r.start()
	if _, err := try(e, protocol.DataReset, none); !problem.Is(err, problem.Usage) || len(call(e, protocol.RecipeList, none)) != 1 {
		t.Error(err)
	}
}
