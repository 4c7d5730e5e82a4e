package store

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"testing"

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

func TestAFolderMayHaveAnyName(t *testing.T) {
	if err := open(t, filepath.Join(t.TempDir(), "Zoë's data #1 %20")).Ping(); err != nil {
		t.Error(err)
	}
}

func TestANewDatabaseIsItsUsersAlone(t *testing.T) {
	dir := t.TempDir()
	open(t, dir)
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if info, err := os.Stat(filepath.Join(dir, fileName+suffix)); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Error(suffix, info, err)
		}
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

func TestDeletedTextLeavesTheFile(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	must(t, s.SaveEntry("0", protocol.Entry{Seq: 1, Text: "Order ÉCLAIRS"}))
	must(t, s.DeleteConversation("0"))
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

func TestNoIntentIsTakenWhileTheAuditLogIsDamaged(t *testing.T) {
	for _, damage := range []string{
		`DROP TABLE audit`,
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
