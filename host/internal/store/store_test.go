package store

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

func open(t *testing.T, dir string) *Store {
	s, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func TestHostsThatStartTogetherLoseNoWrite(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "Zoë's data #1 %20")
	var hosts sync.WaitGroup
	for range 4 {
		hosts.Go(func() {
			s := open(t, dir)
			for range 25 {
				if err := s.ChangePermissions(func(all *protocol.Permissions) { all.Sites = append(all.Sites, protocol.Site{}) }); err != nil {
					t.Error(err)
				}
			}
		})
	}
	hosts.Wait()
	if all, err := open(t, dir).Permissions(); len(all.Sites) != 100 {
		t.Errorf("%d of 100 writes: %v", len(all.Sites), err)
	}
}

func TestDataFromALaterReleaseIsNamedAndLeftAlone(t *testing.T) {
	dir := t.TempDir()
	if err := open(t, dir).exec("PRAGMA user_version = 99"); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(dir); !problem.Is(err, "store_newer") {
		t.Error(err)
	}
}

func TestSearchAndDelete(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	for i, text := range []string{"Order ÉCLAIRS", "100% done", "买牛奶"} {
		if err := s.SaveEntry(fmt.Sprint(i), protocol.Entry{Seq: 1, At: int64(i), Text: text}); err != nil {
			t.Fatal(err)
		}
	}
	for query, want := range map[string][]string{"": {"2", "1", "0"}, "éclairs order": {"0"}, "%": {"1"}, "牛奶": {"2"}, `" OR 1`: nil} {
		found, err := s.Conversations(protocol.SearchParams{Query: query})
		if err != nil || !slices.EqualFunc(found, want, func(info protocol.ConversationInfo, id string) bool { return info.ID == id }) {
			t.Errorf("%q: %+v, %v", query, found, err)
		}
	}
	if err := s.DeleteConversation("0"); err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob(filepath.Join(dir, "plingside.db*"))
	for _, file := range files {
		if content, _ := os.ReadFile(file); bytes.Contains(content, []byte("CLAIRS")) {
			t.Errorf("%s still holds the deleted text", file)
		}
	}
}

func TestASiteStoredWithoutTheAttachSwitchHasItOff(t *testing.T) {
	s := open(t, t.TempDir())
	if err := s.exec(`INSERT INTO permissions VALUES ('local', '{"mode":"ask","sites":[{"origin":"https://a.example","mode":"ask","always":["send"]}]}')`); err != nil {
		t.Fatal(err)
	}
	if all, err := s.Permissions(); err != nil || len(all.Sites) != 1 || all.Sites[0].Attach {
		t.Errorf("%+v, %v", all, err)
	}
}

func TestOnlyOlderConversationsExpire(t *testing.T) {
	s := open(t, t.TempDir())
	for id, at := range map[string]int64{"old": 999, "new": 1000} {
		if err := s.SaveEntry(id, protocol.Entry{Seq: 1, At: at}); err != nil {
			t.Fatal(err)
		}
	}
	if err := s.DeleteConversationsBefore(time.UnixMilli(1000)); err != nil {
		t.Fatal(err)
	}
	if left, err := s.Conversations(protocol.SearchParams{}); err != nil || len(left) != 1 || left[0].ID != "new" {
		t.Errorf("%+v, %v", left, err)
	}
}

func TestNoIntentIsTakenWhileTheAuditLogIsDamaged(t *testing.T) {
	for _, damage := range []string{
		`DROP TABLE audit`,
		`DELETE FROM audit_log`,
		`CREATE TRIGGER full BEFORE INSERT ON audit BEGIN SELECT raise(ABORT, 'full'); END`,
	} {
		data, err := Open(t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		defer data.Close()
		release, err := data.NoteIntent("sound", []byte(`{}`))
		if written, _ := data.AuditWritten(); err != nil || written != 0 {
			t.Fatalf("%d lines, %v", written, err)
		}
		release()
		if err := data.exec(damage); err != nil {
			t.Fatal(err)
		}
		if _, err := data.NoteIntent("damaged", []byte(`{}`)); err == nil {
			t.Errorf("an intent was taken after %s", damage)
		}
	}
}
